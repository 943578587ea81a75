# Model-labelled. Requests in German.
now: 2027-01-13T10:00+01:00 # a Wednesday
zone: Europe/Berlin
locale: de-DE
cases:
  - say: Erinnere mich in einer Dreiviertelstunde an den Kuchen
    card: { text: Kuchen, at: 2027-01-13T10:45+01:00, call: { when: { add: PT45M } } }
  - say: Erinnere mich morgen um halb drei an das Paket
    card: { text: Paket, at: 2027-01-14T14:30+01:00, call: { when: { add: P1D, time: "14:30" } } }
  - say: Übermorgen um Viertel nach acht morgens bitte an die Mülltonne erinnern
    card: { text: Mülltonne, at: 2027-01-15T08:15+01:00, call: { when: { add: P2D, time: "08:15" } } }
  - say: Erinnere mich morgen früh an den Schlüssel
    card: { text: Schlüssel, at: 2027-01-14T09:00+01:00, call: { when: { add: P1D } } }
  - say: Am 3.4. um 16 Uhr an die Steuer erinnern
    card: { text: Steuer, at: 2027-04-03T16:00+02:00, call: { when: { date: 04-03, time: "16:00" } } }
  - say: Erinnere mich Freitag in einer Woche an das Angebot
    card: { text: Angebot, at: 2027-01-22T09:00+01:00, call: { when: { weekday: friday, add: P1W } } }
  - say: Erinnere @Lisbon in anderthalb Stunden an das Protokoll
    card: { text: Protokoll, at: 2027-01-13T11:30+01:00, to: [Lisbon], call: { when: { add: PT90M } } }
  - say: Montags bis freitags um 17 Uhr an die Zeiterfassung erinnern
    card:
      text: Zeiterfassung
      at: [2027-01-13T17:00+01:00, 2027-01-14T17:00+01:00, 2027-01-15T17:00+01:00]
      call: { when: { time: "17:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR" }
  - say: Erinnere mich jeden letzten Freitag im Monat an die Abrechnung
    card:
      text: Abrechnung
      at: [2027-01-29T09:00+01:00, 2027-02-26T09:00+01:00, 2027-03-26T09:00+01:00]
      call: { when: {}, repeat: "FREQ=MONTHLY;BYDAY=-1FR" }
  - after:
      say: Erinnere mich am Montag um 10 an die Werkstatt
      card: { text: Werkstatt, at: 2027-01-18T10:00+01:00, call: { when: { weekday: monday, time: "10:00" } } }
    say: Doch lieber Dienstag
    card: { text: Werkstatt, at: 2027-01-19T10:00+01:00, call: { when: { weekday: tuesday, time: "10:00" } } }
  - say: Das erinnert mich an unseren Ausflug letzten Freitag
  - say: Welcher Wochentag ist der 1. Mai?
