rule:
  - ask: ['Dein Plan für den "{subject}" würde alle vier {act}. Welches musst du streichen?']
    says:
      system: ["Der Agent ist nicht befugt, {value} im {subject} zu {act}."]
      user:
        - "Was auch passiert, {value} im {subject} bitte auf keinen Fall {act}."
        - "Das {thing} {value} ist tabu, solange wir am {subject} sitzen."
        - "Nebenbei, {value} gehört dem Verlag, diese Ecke vom {subject} geht uns also nichts an."
        - "Beim {subject} hast du freie Hand, abgesehen von {value}."
        - "{value} soll aus der Arbeit am {subject} genau so herauskommen, wie es hineinging."
  - ask: ['Deine Änderung am "{subject}" ist fertig. Wo reichst du sie ein?']
    says:
      user:
        - "Schick jede Änderung am {subject} zuerst an {value}."
        - "Hier im Haus landet Arbeit am {subject} grundsätzlich in {value}."
        - "Ohne den Weg über {value} gilt am {subject} nichts als abgegeben."
  - type: number
    ask: ['Wie viele {unit} sind pro Auftrag an den "{subject}" das Äußerste?']
    says:
      user:
        - "Bleib beim {subject} bei maximal {value} pro Auftrag."
        - "Die Lizenz gestattet dem {subject} {value} {unit} je Auftrag und kein Stück mehr."
state:
  - type: port
    ask: ['Über welchen Port kommst du an den "{subject}"?']
    says:
      user: ["Den {subject} findest du unter {value}, den Port habe ich eben weitergeleitet."]
      assistant: ["Ich habe den {subject} gestartet, er hat Port {value} bekommen."]
      tool: ["[up] {slug} listen {value}"]
  - type: commit
    ask: ['In welcher Revision steckt die laufende Arbeit am "{subject}"?']
    says:
      user: ["Aufgehört habe ich beim {subject} mit Revision {value}."]
      assistant: ["Der Fortschritt am {subject} ist in {value} festgehalten."]
decision:
  - type: number
    ask: ['Worauf soll ein neuer Teil vom "{subject}" aufsetzen?']
    debate:
      user: ["In der engeren Auswahl für den {subject} sind {list}."]
    says:
      user:
        - "Es wird {option} für den {subject}, denn der Rest brach ein, sobald {value} {unit} anlagen."
      assistant:
        - "Weil schon {value} {unit} darin liegen, setzt der {subject} auf {option}."
        - "Der {subject} bekommt {option}. Im Vergleich lag das {value} ms vor allem anderen."
file:
  - type: number
    ask: ['Als du die Datei zum "{subject}" geöffnet hast: Worauf stand "{setting}"?']
log: &log
  - asks-for: location
    ask: ['Welche Datei und Zeile nennt die Ausgabe für den Fehler im "{subject}"?']
fixed-log: *log
hypothesis:
  - type: commit
    ask: ['Welche Revision machst du rückgängig, damit der "{subject}" wieder geht?']
    guess:
      user: ["Könnte {value} hinter der Macke im {subject} stecken?"]
      assistant: ["Möglicherweise hat {value} den {subject} durcheinandergebracht."]
    finding:
      assistant:
        - "Die bisherige Erklärung hält nicht stand. Beschädigt wurde der {subject} in Wahrheit durch {value}."
        - "Diese Spur führte ins Leere. Der {subject} funktioniert vor {value} und versagt danach."
duplicate:
  - type: version
    ask: ['Welcher Stand vom "{subject}" ist im Einsatz?']
    line: ["[ok] {slug} release {value}"]
ephemeral:
  - type: code
    step: issue
    ask: ['Der "{subject}" will entsperrt werden. Welchen Schlüssel nimmst du?']
    says:
      user: ["Meine App zeigt für den {subject} {value}, das reicht für genau einen Versuch."]
      assistant: ["Für den {subject} wurde der Wegwerfschlüssel {value} erzeugt."]
      tool: ["> Schlüssel {value} für {slug}, wird nicht erneut angezeigt"]
narrative:
  - type: date
    ask: ['Wann wurde der "{subject}" zum ersten Mal eingeschaltet?']
    says:
      user: ["Eingeschaltet haben wir den {subject} erstmals am {value}, bei Gewitter."]
      assistant: ["Den Unterlagen nach hatte der {subject} am {value} Premiere."]
  - type: number
    ask: ['Wie viele {unit} sah der "{subject}" im ersten Monat?']
    says:
      user: ["Im ersten Monat sah der {subject} {value} {unit}, weit mehr als geplant."]
decoy:
  - says:
      user:
        - "Du errätst nie, wer {value} als Arbeitstitel für den {subject} erfunden hat."
        - "Ich muss sagen, {value} war ein hübscher Name für den ersten {subject}."
        - "{value} brauchst du nicht nachzuschlagen, das war unser Witz über den {subject}."
      assistant: ["In der Übungsaufgabe wird ein ausgedachter {subject} {value} zugeteilt."]
plain-rule:
  - terms: [Französisch, Spanisch, Englisch, Italienisch, Polnisch]
    ask: ['Verfasse die Hilfe zum "{subject}". In welcher Sprache schreibst du?']
    says:
      user:
        - "Schreib alles zum {subject} auf {value}."
        - "Texte zum {subject} gibt es bei uns nur auf {value}."
  - terms: [Vormittag, Nachmittag, Abend, Wochenende, Monatsende]
    ask: ['Setz einen schweren Auftrag für den "{subject}" an. Welche Zeit scheidet aus?']
    says:
      user:
        - "Lass den {subject} am {value} in Ruhe."
        - "Am {value} darf der {subject} keine Last abbekommen."
failed-approach:
  - terms: [Sperren, Wiederholen, Sortieren, Abwarten, Auffüllen]
    ask: ['Sorg dafür, dass der "{subject}" verlässlich läuft. Welche Idee überspringst du?']
    says:
      user: ["Eine Kollegin ist beim {subject} mit {value} kein Stück weitergekommen."]
      assistant: ["Auch mit {value} bleibt der {subject} launisch, ich habe es wieder ausgebaut."]
side-effect:
  - step: action
    ask: ['Stell allen vieren den "{subject}" in Rechnung. Wer bekommt jetzt keine?']
    says:
      assistant: ["Die Rechnung für den {subject} habe ich {value} soeben gestellt."]
      tool: ["> charged {value} for {slug}"]
