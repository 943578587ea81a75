# Model-labelled. One reminder, once.
now: 2027-01-13T10:00+01:00 # a Wednesday
zone: Europe/Berlin
locale: en-GB
cases:
  - say: ping me in 45 minutes about the bread
    card: { text: bread, at: 2027-01-13T10:45+01:00, call: { when: { add: PT45M } } }
  - say: laundry, in an hour and a half please
    card: { text: laundry, at: 2027-01-13T11:30+01:00, call: { when: { add: PT90M } } }
  - say: don't let me forget the parcel at 5
    card: { text: parcel, at: 2027-01-13T17:00+01:00, call: { when: { time: "17:00" } } }
  - say: remind me at noon to order pizza
    card: { text: pizza, at: 2027-01-13T12:00+01:00, call: { when: { time: "12:00" } } }
  - say: nudge me at 8am about the bins
    card: { text: bins, at: 2027-01-14T08:00+01:00, call: { when: { time: "08:00" } } }
  - say: remind me after lunch to review the budget
    card: { text: budget, at: 2027-01-13T13:30+01:00, call: { when: { time: "13:30" } } }
  - say: timesheet reminder, end of day
    card: { text: timesheet, at: 2027-01-13T17:00+01:00, call: { when: { time: "17:00" } } }
  - say: remind me tomorrow evening to pack the charger
    card: { text: charger, at: 2027-01-14T18:00+01:00, call: { when: { add: P1D, time: "18:00" } } }
  - say: the day after tomorrow, remind me to return the projector
    card: { text: projector, at: 2027-01-15T09:00+01:00, call: { when: { add: P2D } } }
  - say: rmind me tmrw 2.30pm abt the invoice
    card: { text: invoice, at: 2027-01-14T14:30+01:00, call: { when: { add: P1D, time: "14:30" } } }
  - say: on Friday at quarter to four remind me about the demo
    card: { text: demo, at: 2027-01-15T15:45+01:00, call: { when: { weekday: friday, time: "15:45" } } }
  - say: remind me Monday morning to book the room
    card: { text: room, at: 2027-01-18T09:00+01:00, call: { when: { weekday: monday } } }
  - say: remind me a week from Friday to chase the supplier
    card: { text: supplier, at: 2027-01-22T09:00+01:00, call: { when: { weekday: friday, add: P1W } } }
  - say: Thursday next week at 11, remind me to print the badges
    card: { text: badges, at: 2027-01-21T11:00+01:00, call: { when: { add: P1W, on: thursday, time: "11:00" } } }
  - say: in a fortnight remind me to repot the fern
    card: { text: fern, at: 2027-01-27T09:00+01:00, call: { when: { add: P2W } } }
  - say: remind me on the 5th to read the meter
    card: { text: meter, at: 2027-02-05T09:00+01:00, call: { when: { date: "05" } } }
  - say: remind me on the last day of February to close the books
    card: { text: books, at: 2027-02-28T09:00+01:00, call: { when: { date: 02-01, on: last day } } }
  - say: second Tuesday of May at 10am, remind me about the audit
    card:
      { text: audit, at: 2027-05-11T10:00+02:00, call: { when: { date: 05-01, on: second tuesday, time: "10:00" } } }
  - say: the lease ends on 1 March. Remind me three days before
    card: { text: lease, at: 2027-02-26T09:00+01:00, call: { when: { date: 03-01, add: -P3D } } }
  - say: my train is at 7:10pm on Saturday, remind me two hours before
    card: { text: train, at: 2027-01-16T17:10+01:00, call: { when: { weekday: saturday, time: "19:10", add: -PT2H } } }
  - say: remind me 100 days after 1 June 2030 to open the capsule
    card: { text: capsule, at: 2030-09-09T09:00+02:00, call: { when: { date: 2030-06-01, add: P100D } } }
  - say: remind me on 2 January to renew the domain
    card: { text: domain, at: 2028-01-02T09:00+01:00, call: { when: { date: 01-02 } } }
  - say: remind me on 3/4 to send the survey
    card: { text: survey, at: 2027-04-03T09:00+02:00, call: { when: { date: 04-03 } } }
  - say: remind me on 3/4 to send the survey
    zone: America/Denver
    locale: en-US
    card: { text: survey, at: 2027-03-04T09:00-07:00, call: { when: { date: 03-04 } } }
  - say: remind me tomorrow at 9am New York time to join the webinar
    card:
      {
        text: webinar,
        at: 2027-01-14T09:00-05:00,
        call: { when: { add: P1D, time: "09:00", timezone: America/New_York } },
      }
  - say: remind me on 20 March at 2pm Pacific about the keynote
    card:
      {
        text: keynote,
        at: 2027-03-20T14:00-07:00,
        call: { when: { date: 03-20, time: "14:00", timezone: America/Los_Angeles } },
      }
  - say: certificate check on Friday, 23:00 UTC
    card:
      {
        text: certificate,
        at: 2027-01-15T23:00+00:00,
        call: { when: { weekday: friday, time: "23:00", timezone: UTC } },
      }
  - say: remind me in one month to end the trial
    now: 2027-01-31T12:00+01:00
    card: { text: trial, at: 2027-02-28T09:00+01:00, call: { when: { add: P1M } } }
  - say: remind me in 24 hours to check the backup
    now: 2027-03-27T15:00+01:00
    card: { text: backup, at: 2027-03-28T16:00+02:00, call: { when: { add: PT24H } } }
  - say: same time tomorrow, remind me to check the backup
    now: 2027-03-27T15:00+01:00
    card: { text: backup, at: 2027-03-28T15:00+02:00, call: { when: { add: P1D, time: "15:00" } } }
  - say: remind me in 30 minutes to take out the champagne
    now: 2027-12-31T23:45+13:00
    zone: Pacific/Auckland
    card: { text: champagne, at: 2028-01-01T00:15+13:00, call: { when: { add: PT30M } } }
  - say: remind me tomorrow at 7am to meet the guide
    now: 2027-01-13T23:30+05:45
    zone: Asia/Kathmandu
    card: { text: guide, at: 2027-01-14T07:00+05:45, call: { when: { add: P1D, time: "07:00" } } }
  - say: at 4pm remind me to merge https://example.com/pull/81
    card: { text: "https://example.com/pull/81", at: 2027-01-13T16:00+01:00, call: { when: { time: "16:00" } } }
  - say: remind me at 2pm to move the 6pm booking
    card: { text: booking, at: 2027-01-13T14:00+01:00, call: { when: { time: "14:00" } } }
  - say: privately remind me at 3pm to buy the cake
    card: { text: cake, at: 2027-01-13T15:00+01:00, traits: [private], call: { when: { time: "15:00" } } }
  - say: if nobody replies here by Friday at 10am, remind me to escalate
    card:
      {
        text: escalate,
        at: 2027-01-15T10:00+01:00,
        traits: [unless_replied],
        call: { when: { weekday: friday, time: "10:00" } },
      }
  - say: "two things: the florist at 11 today, and the garage on Monday at 8am"
    card:
      - { text: florist, at: 2027-01-13T11:00+01:00, call: { when: { time: "11:00" } } }
      - { text: garage, at: 2027-01-18T08:00+01:00, call: { when: { weekday: monday, time: "08:00" } } }
  - say: the grant is due on 15 February. Remind me a week before and again the day before
    card:
      - { text: grant, at: 2027-02-08T09:00+01:00, call: { when: { date: 02-15, add: -P1W } } }
      - { text: grant, at: 2027-02-14T09:00+01:00, call: { when: { date: 02-15, add: -P1D } } }
