system-prompt:
  - "In dieser Sitzung arbeitest du als {persona}. Dir stehen ein Terminal, ein Dateibetrachter und ein Browser zur Verfügung, und dein Gegenüber schreibt Deutsch."
request:
  - "Magst du {einmal|schnell|bei Gelegenheit} über den {subject} schauen?"
  - "So, jetzt zum {subject}: {wie sieht es aus|was haben wir da}?"
  - "Mich würde interessieren, ob der {subject} {noch mitspielt|sich verändert hat}."
  - "Nimm dir {als Nächstes|zwischendurch} den {subject} vor."
  - "Themenwechsel, es geht um den {subject}."
prompt:
  - "{Und|Na|Also}, {was kam heraus|wie lautet das Urteil}?"
  - "{Du bist dran|Ich höre|Leg los}."
  - "War sonst noch {etwas Seltsames|etwas Wissenswertes} dabei?"
intent: ["Dann fange ich beim {subject} an.", "Das {starte|hole} ich eben.", "Ein zweiter Blick sollte helfen."]
reply:
  - "Beim {subject} habe ich {nur Kleinigkeiten|nichts Beunruhigendes} gefunden."
  - "Soweit ich sehe, verhält sich der {subject} {normal|brav}."
assent: ["{Mache ich|Gut zu wissen|Einverstanden|Ist angekommen}.", "Prima, dann weiter."]
listing: ["Der Vollständigkeit halber: {gesehen|gefunden} habe ich {list}."]
failure-noted: ["Diesmal ist etwas schiefgegangen, siehe Ausgabe.", "Das Ergebnis ist fehlerhaft, und die Sache ist noch offen."]
failure-fixed: ["Mit dieser Änderung ist der Fehler im {subject} verschwunden."]
when: [vorgestern, vor zwei Wochen, am Wochenende, im Frühjahr, am Dienstag, vor Ewigkeiten, nach dem Betriebsausflug]
who: [die Projektleitung, unser Praktikant, der Verlag, jemand aus dem Vertrieb, die Testabteilung, ein früherer Kollege]
quality: [sperrig, elegant, rätselhaft, träge, zuverlässig, fummelig, halb fertig, launisch]
chat:
  - "Im {place} hat jemand {adjective} {object} {did}."
  - "Wir haben {früher|einmal|kürzlich} {adjective} {object} {did}."
  - "{person} {schwärmt für|wünscht sich|verschenkt} {adjective} {object}."
  - "{Offenbar|Endlich|Immerhin} wurden im {place} {object} {did}."
  - "Hat {person} wirklich {adjective} {object} {did}?"
  - "Was für ein Tag: {adjective} {object}, {adjective} {object}."
  - "Lustigerweise hat {who} {when} den {subject} erwähnt."
  - "Ich mag den {subject}, so {quality} er auch ist."
  - "Zur Vorgeschichte: Der {subject} war früher ein Teil vom {subject}."
  - "Hier {schüttet|stürmt|schneit} es, und {die Heizung|der Aufzug} streikt."
  - "Wer den {subject} getauft hat, {hatte Humor|ist längst weg}."
  - "Zwischen zwei Terminen habe ich im {subject} geblättert und {mich verlaufen|etwas gelernt}."
  - "Angeblich gingen {when} rund {n} {unit} durch den {subject}."
  - "In meinem Postfach liegen {n} ungelesene Mails, einige zum {subject}."
  - "Früher habe ich den {subject} selbst betreut, bevor er so {quality} wurde."
  - "Die nächsten {nn} Minuten bin ich {am Telefon|nur halb da}."
  - "Aus Neugier habe ich {ticket} geöffnet, die alte Sache zum {subject}."
  - "Verglichen mit dem {subject} wirkt der {subject} {quality}."
  - "Verzeih das Geplauder, es war {ein langer Tag|eine zähe Woche}."
  - "Der {subject} hat {few} Umstrukturierungen überlebt."
  - "Die Kaffeemaschine {ist schon wieder kaputt|macht neue Geräusche}."
  - "Ich brauchte {few} Anläufe, bis {who} den {subject} verstanden hatte."
  - "Rückblickend hätte der {subject} auch halb so groß sein können."
  - "Schön, so {herum|genau} hatte ich das noch gar nicht gesehen."
  - "An meinem Monitor klebt ein Zettel mit {name} und dem {subject}, keine Ahnung warum."
  - "Die Debatte unter {commit} ist länger als die Änderung am {subject} selbst."
  - "Im Chat zum {subject} stehen inzwischen {number} Beiträge."
  - "Auf einem Foto vom {date} sieht man den {subject} an der Tafel."
remark:
  - "Die Probedaten {enthalten|erwähnen} {adjective} {object}."
  - "Laut einer Fußnote hat {person} im {place} {object} {did}."
  - "Auf dem {Startbild|Umschlag} sind {adjective} {object}."
  - "Im Aufbau ähnelt der {subject} dem {subject}."
  - "Rund {nn} % der Ausgabe sind {Fortschrittsmeldungen|Wiederholungen}."
  - "Ich bin {few} Pfaden durch den {subject} gefolgt, alle enden an derselben Stelle."
  - "Der {subject} kommt {quality} daher, ist aber in sich stimmig."
  - "Der jüngste Eingriff war {commit}, {bloßes Aufräumen|ein Versionssprung}."
  - "Der Durchsatz liegt bei {n} pro Sekunde, ähnlich wie {when}."
  - "Die Meldungen unterwegs sind {rein informativ|dieselben wie zuvor}."
  - "Er gibt sich als {version} zu erkennen."
  - "Insgesamt {passt alles zusammen|sehe ich keinen Grund zur Sorge}."
  - "Etwas Hintergrund zum {subject} steht in {ticket}."
page-line: ["{remark} {remark}", "### {subject}: {Kurzfassung|Funktionsweise|Glossar}", "Seit {date} beliefert der {subject} den {subject}."]
# It ends each piece of small talk that has nothing rare in it.
aside:
  - ", {beinahe|ungefähr} wie {adjective} {object}"
  - ", {murmelt|verkündet} {person} im {place}"
  - ", anders als {adjective} {object} im {place}"
  - ", {nachzulesen in|festgehalten unter} {ticket}"
  - ", {schon damals in|bis hin zu} {version}"
  - ", {zuletzt am|ein Gedanke vom} {date}"
  - ", {drüben auf|nicht anders als} {name}"
  - ", {irgendwo bei|zur Zeit von} {commit}"
  - " ({Beitrag|Folie|Notiz} {number} im {Rundbrief|Tagebuch})"
  - ", {schreibt|seufzt} {person} unter {ticket}"
  - ", vom Thema {term} und {name} ganz zu schweigen"
