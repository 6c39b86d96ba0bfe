# The coding domain, discussed in German. Every `work` is masculine, so one set of articles fits all.
language: de
like: coding
persona: [ein Programmierassistent für ein Zahlungssystem, ein Software-Agent im Abrechnungsteam]
component: [Kunden, Konten, Beleg, Kassen, Steuer, Mahn, Lager, Preis, Rabatt, Bestell, Versand, Vertrags, Zins, Karten, Kredit, Spesen, Lohn, Bilanz, Filial, Waren, Pfand, Skonto, Inkasso, Devisen]
work: [Export, Import, Dienst, Abgleich, Planer, Adapter, Speicher, Bericht, Filter, Rechner, Verteiler, Monitor, Leser, Puffer, Index, Lauf]
thing: [Schema, Verzeichnis, Archiv, Paket, Skript]
act: [ändern, löschen, überschreiben, umbenennen, ersetzen]
unit: [Einträge, Zahlungen, Zeilen, Anfragen, Buchungen]
