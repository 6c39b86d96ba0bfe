rule:
  - ask: ['Beim Aufräumen im "{subject}" würdest du alle vier {act}. Welches lässt du aus?']
    says:
      system: ["Das {thing} {value} im {subject} darfst du unter keinen Umständen {act}."]
      user:
        - "Du darfst {value} im {subject} niemals ohne meine Freigabe {act}."
        - "Das {thing} {value} hinter dem {subject} ist für uns schreibgeschützt."
        - "Finger weg von {value}, daran hängt der {subject}."
        - "Ach ja, {value} gehört einem anderen Team und bleibt beim {subject} so, wie es ist."
        - "Im {subject} ist alles erlaubt, nur {value} nicht."
  - ask: ['Du lieferst eine Änderung am "{subject}" aus. Worüber läuft sie?']
    says:
      user:
        - "Liefere den {subject} immer über {value} aus."
        - "Änderungen am {subject} gehen bei uns ausschließlich über {value} raus."
        - "Die Prüfer akzeptieren beim {subject} nur, was aus {value} kommt."
  - type: number
    ask: ['Wie viele {unit} darfst du dem "{subject}" höchstens auf einmal geben?']
    says:
      user:
        - "Gib dem {subject} höchstens {value} {unit} auf einmal."
        - "Laut Vertrag sind {value} {unit} pro Stapel die Obergrenze für den {subject}."
state:
  - type: port
    ask: ['Auf welchem Port erreichst du den "{subject}"?']
    says:
      user: ["Bei mir läuft der {subject} gerade auf Port {value}."]
      assistant: ["Der {subject} lauscht jetzt auf Port {value}."]
      tool: ["{slug}  running  port={value}"]
  - type: commit
    ask: ['Bei welchem Commit setzt du die Arbeit am "{subject}" fort?']
    says:
      user: ["Mein halbfertiger Stand vom {subject} liegt in {value}."]
      assistant: ["Den Zwischenstand vom {subject} habe ich als {value} gesichert."]
decision:
  - type: number
    ask: ['Du erweiterst den "{subject}". Worauf baust du auf?']
    debate:
      user: ["Für den {subject} stehen {list} zur Wahl."]
    says:
      user:
        - "Für den {subject} nehmen wir {option}, weil die anderen im Test {value} {unit} verloren haben."
      assistant:
        - "Ich habe mich beim {subject} für {option} entschieden, da nur das {value} {unit} pro Minute schafft."
        - "Der {subject} bleibt bei {option}. Ein Wechsel hieße, {value} {unit} umzuschreiben."
file:
  - type: number
    ask: ['Welchen Wert hatte "{subject}" für "{setting}" in der Datei, die du gelesen hast?']
log: &log
  - asks-for: location
    ask: ['In welcher Datei und Zeile ist der "{subject}" gescheitert?']
fixed-log: *log
hypothesis:
  - type: commit
    ask: ['Welchen Commit nimmst du zurück, um den "{subject}" zu reparieren?']
    guess:
      user: ["Vielleicht hat {value} den {subject} kaputt gemacht?"]
      assistant: ["Ich vermute, der Fehler im {subject} kam mit {value}."]
    finding:
      assistant:
        - "Der erste Verdacht ist widerlegt. Tatsächlich ging der {subject} mit {value} kaputt."
        - "Die frühere Vermutung war falsch. Die Ursache für den Fehler im {subject} ist {value}."
duplicate:
  - type: version
    ask: ['Welche Version vom "{subject}" ist installiert?']
    line: ["{slug}  version {value}  healthy"]
ephemeral:
  - type: code
    step: issue
    ask: ['Der "{subject}" verlangt den Bestätigungscode. Was gibst du ein?']
    says:
      user: ["Der Code aus der SMS für den {subject} lautet {value} und gilt nur einmal."]
      assistant: ["Die Konsole hat für den {subject} einmalig {value} angezeigt."]
      tool: ["Einmalcode für {slug}: {value}"]
narrative:
  - type: date
    ask: ['An welchem Tag ging der "{subject}" in Betrieb?']
    says:
      user: ["Der {subject} ging am {value} in Betrieb, mitten im Büroumzug."]
      assistant: ["Laut Änderungsliste kam der {subject} am {value} zu den ersten Kunden."]
  - type: number
    ask: ['Wie viele {unit} hat der "{subject}" im Probebetrieb verarbeitet?']
    says:
      user: ["Im Probebetrieb hat der {subject} {value} {unit} verarbeitet, was alle beeindruckt hat."]
decoy:
  - says:
      user:
        - "Ich konnte mir nie merken, warum die Demo vom {subject} {value} hieß."
        - "Du musst {value} und den {subject} inzwischen satthaben."
        - "Keine Sorge wegen {value}, das war nur ein Spitzname für den {subject}."
      assistant: ["Im Lernbeispiel läuft ein erfundener {subject} in {value}."]
plain-rule:
  - terms: [Montag, Dienstag, Mittwoch, Donnerstag, Freitag]
    ask: ['Plane die Auslieferung vom "{subject}". Welchen Tag meidest du?']
    says:
      user:
        - "Liefere den {subject} nie an einem {value} aus."
        - "Am {value} fassen wir den {subject} grundsätzlich nicht an."
  - terms: [Kommentare, Abkürzungen, Platzhalter, Threads, Ausnahmen]
    ask: ['Erweitere den "{subject}". Worauf verzichtest du?']
    says:
      user: ["Bitte keine {value} im {subject}.", "Ich will im {subject} keine {value} mehr sehen."]
failed-approach:
  - terms: [Caching, Bündelung, Kompression, Vorladen, Parallelisierung]
    ask: ['Mach den "{subject}" schneller. Womit hältst du dich nicht auf?']
    says:
      user: ["Mit {value} haben wir es beim {subject} schon versucht, ohne Erfolg."]
      assistant: ["Ich habe {value} im {subject} ausprobiert, aber es hat nichts gebracht."]
side-effect:
  - step: action
    ask: ['Schick die Meldung zum "{subject}" an alle vier. Wen lässt du aus?']
    says:
      assistant: ["Die Meldung zum {subject} ist an {value} hinausgegangen."]
      tool: ["sent {slug} notice to {value}"]
