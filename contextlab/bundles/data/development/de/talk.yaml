system-prompt:
  - "Du bist {persona}. Über die Werkzeuge erreichst du eine Shell, die Dateien des Projekts und das Wiki. Nach jedem Schritt berichtest du kurz auf Deutsch."
request:
  - "{Kannst|Könntest} du dir {als Nächstes|kurz|mal} den {subject} ansehen?"
  - "Weiter geht es mit dem {subject}."
  - "Wie steht es {gerade|eigentlich|heute} um den {subject}?"
  - "{Schau|Sieh} {bitte|doch} nach, ob der {subject} {noch sauber läuft|aktuell ist}."
  - "Ich hätte gern {einen Überblick über|deine Einschätzung für} den {subject}."
prompt:
  - "{Wo stehen wir|Wie läuft es|Gibt es Neues}?"
  - "{Erzähl mal|Mach ruhig weiter|Bring mich auf den Stand}."
  - "Ist dir {etwas|irgendetwas|sonst noch etwas} aufgefallen?"
intent: ["Ich {sehe|schaue} mir den {subject} an.", "{Einen Moment|Augenblick}, ich prüfe das.", "Zuerst die aktuelle Ausgabe."]
reply:
  - "Den {subject} bin ich durchgegangen, {ohne Befund|alles wie erwartet|nichts Auffälliges}."
  - "Der {subject} {wirkt|scheint} {in Ordnung|unauffällig|stabil}."
assent: ["{Verstanden|Alles klar|Notiert|Gut|Danke}.", "In Ordnung, ich mache weiter."]
listing: ["Im Bestand {stehen außerdem|finden sich auch} {list}."]
failure-noted: ["Der Durchgang war nicht sauber, die Einzelheiten stehen oben.", "Da ist noch etwas rot; behoben habe ich es bisher nicht."]
failure-fixed: ["Der Fehler im {subject} ist behoben, und der Test geht jetzt durch."]
when: [heute früh, gestern, letzte Woche, am Montag, vor den Ferien, neulich, beim Mittagessen]
who: [der Support, meine Chefin, die neue Kollegin, die Buchhaltung, ein Kunde, das Plattformteam]
quality: [langsam, verworren, empfindlich, aufgeräumt, geschwätzig, altmodisch, erstaunlich klein, gut getestet]
chat:
  - "{person} hat im {place} {adjective} {object} {did}."
  - "Ich habe {gestern|heute|neulich} {adjective} {object} {did}."
  - "Im {place} {fehlen|stehen|liegen} {adjective} {object}."
  - "{Angeblich|Leider|Zum Glück} hat {person} {object} {did}."
  - "Wer hat {draußen|oben|unten} {adjective} {object} {did}?"
  - "{person} {mag|sucht|sammelt} {adjective} {object} und {adjective} {object}."
  - "Übrigens hat {who} {when} wieder nach dem {subject} gefragt."
  - "Ehrlich gesagt fand ich den {subject} schon immer {quality}."
  - "Entschuldige die Pause, ich saß {in einer Besprechung|im Zug|beim Zahnarzt}."
  - "Wir haben {when} {einen halben Tag|Stunden} mit dem {subject} verbracht."
  - "Der {subject} entstand in großer Eile, als wir erst {few} Kunden hatten."
  - "Irgendwann wäre es schön, den {subject} mit dem {subject} zusammenzulegen."
  - "Mein {Laptop|Headset|Bildschirm} spinnt seit {dem Update|dem Umzug}."
  - "Den {subject} und den {subject} verwechsle ich ständig."
  - "Soweit ich weiß, schafft der {subject} an ruhigen Tagen etwa {n} {unit}."
  - "Die {Demo|Retro|Planung} {lief gut|wurde verschoben|zog sich}, und {who} wirkte {zufrieden|skeptisch}."
  - "Ich habe {when} {ticket} zum {subject} angelegt, eher als Gedächtnisstütze."
  - "Diese Woche fehlen {few} Leute, deshalb ist es recht still."
  - "In meiner alten Firma gab es etwas wie den {subject}, und das war auch {quality}."
  - "Die Kurve vom {subject} hat {when} kurz {gewackelt|ausgeschlagen}, sich aber wieder gefangen."
  - "Danke, die letzte Erklärung war {hilfreich|klarer als das Wiki}."
  - "Ganz verstanden habe ich nie, wie der {subject} mit dem {subject} spricht."
  - "Jemand hat {Kuchen|Brezeln|einen Hund} mitgebracht, die Konzentration leidet."
  - "Unsere Notizen zum {subject} {brechen mittendrin ab|bestehen vor allem aus Links}."
  - "Früher gab es eine Testkiste namens {name}, der alle die Macken vom {subject} zuschoben."
  - "In der Geschichte vom {subject} bin ich auf {commit} gestoßen, mit der Nachricht 'hoppla'."
  - "Jemand hat mal nachgezählt, dass der {subject} {number} Zeilen hat."
  - "Zuletzt offen hatte ich den {subject} wohl am {date}."
remark:
  - "Ein Beispiel {nennt|beschreibt} {adjective} {object} im {place}."
  - "Im Mustertext hat {person} {adjective} {object} {did}."
  - "Das {Logo|Titelbild} zeigt {adjective} {object}."
  - "Der {subject} teilt sich {eine Hilfsfunktion|die Einstellungen} mit dem {subject}."
  - "Etwa {nn} % der Zeit gehen für {das Einlesen|das Netz|den Start} drauf."
  - "Ich habe {nn} Aufrufe vom {subject} gezählt, verteilt auf {few} Dateien."
  - "Der Code rund um den {subject} ist {quality}, tut aber seinen Dienst."
  - "Zuletzt geändert wurde das in {commit}, {eine Umbenennung|reine Formatierung}."
  - "Ein üblicher Durchgang schafft {n} {unit} in {nn} Sekunden."
  - "Die Warnungen sind {die üblichen|alt und harmlos}."
  - "Der {subject} meldet {version}, genau wie {when}."
  - "Bei Bedarf gehe ich beim {subject} gern tiefer."
  - "Zum {subject} gibt es mit {ticket} eine ältere Notiz."
page-line: ["{remark} {remark}", "## {Hintergrund|Überblick|Geschichte}: {subject}", "Der {subject} entlastet seit {date} den {subject}."]
# It ends each piece of small talk that has nothing rare in it.
aside:
  - ", {fast|ganz} wie {adjective} {object}"
  - ", {scherzt|findet} {person} im {place}"
  - ", ähnlich wie {adjective} {object} im {place}"
  - ", {laut|siehe|vergleiche} {ticket}"
  - ", {jedenfalls seit|ähnlich wie in} {version}"
  - ", {Stand|so notiert am} {date}"
  - ", {ganz wie bei|abgesehen von} {name}"
  - ", {ungefähr seit|trotz} {commit}"
  - " ({Seite|Eintrag|Zeile} {number} im {Protokoll|Archiv})"
  - ", {meint|witzelt} {person} in {ticket}"
  - ", Stichwort {term} bei {name}"
