# The coding domain, discussed in German. Every `work` is masculine, so one set of articles fits all.
language: de
like: coding
persona: [ein Entwicklungsagent für einen Spieleserver, ein Programmierpartner in einem Spielestudio]
component: [Spieler, Welt, Wetter, Kampf, Gilden, Figuren, Beute, Rang, Dialog, Turnier, Insel, Handels, Zauber, Burg, Pokal, Licht, Klang, Wege, Gegner, Truhen, Fahrzeug, Aufgaben, Freundes, Runden]
work: [Lader, Server, Generator, Editor, Mischer, Sender, Sucher, Zeichner, Packer, Wandler, Takt, Katalog, Kanal, Treiber, Schreiber, Sammler]
thing: [Modul, Abbild, Profil, Repository, Level]
act: [bearbeiten, entfernen, verschieben, formatieren, veröffentlichen]
unit: [Objekte, Bilder, Pakete, Nachrichten, Sitzungen]
