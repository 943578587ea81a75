# Model-labelled. Several turns in one thread.
now: 2027-01-13T10:00+01:00 # a Wednesday
zone: Europe/Berlin
locale: en-GB
cases:
  - after: &plumber
      say: remind me tomorrow at 3pm to call the plumber
      card: { text: plumber, at: 2027-01-14T15:00+01:00, call: { when: { add: P1D, time: "15:00" } } }
    say: make it 4pm
    card: { text: plumber, at: 2027-01-14T16:00+01:00, call: { when: { add: P1D, time: "16:00" } } }
  - after: *plumber
    say: sorry, I meant Friday
    card: { text: plumber, at: 2027-01-15T15:00+01:00, call: { when: { weekday: friday, time: "15:00" } } }
  - after: *plumber
    say: half an hour earlier
    card: { text: plumber, at: 2027-01-14T14:30+01:00, call: { when: { add: P1D, time: "14:30" } } }
  - after: *plumber
    say: not the plumber, the electrician
    card: { text: electrician, at: 2027-01-14T15:00+01:00, call: { when: { add: P1D, time: "15:00" } } }
  - after: *plumber
    say: that's 3pm London time
    card:
      {
        text: plumber,
        at: 2027-01-14T15:00+00:00,
        call: { when: { add: P1D, time: "15:00", timezone: Europe/London } },
      }
  - after: *plumber
    say: send it to @Lisbon instead of me, at the same moment
    card: { text: plumber, at: 2027-01-14T15:00+01:00, to: [Lisbon], call: { when: { add: P1D, time: "15:00" } } }
  - after: *plumber
    say: add @Chicago too
    card: { text: plumber, at: 2027-01-14T15:00+01:00, to: [me, Chicago], call: { when: { add: P1D, time: "15:00" } } }
  - after: *plumber
    say: and make it weekly
    card:
      text: plumber
      at: [2027-01-14T15:00+01:00, 2027-01-21T15:00+01:00, 2027-01-28T15:00+01:00]
      call: { when: { add: P1D, time: "15:00" }, repeat: FREQ=WEEKLY }
  - after: *plumber
    say: yes, go ahead
    card: { text: plumber, at: 2027-01-14T15:00+01:00 }
  - after:
      - *plumber
      - say: no, Monday
        card: { text: plumber, at: 2027-01-18T15:00+01:00, call: { when: { weekday: monday, time: "15:00" } } }
    say: and 10 in the morning
    card: { text: plumber, at: 2027-01-18T10:00+01:00, call: { when: { weekday: monday, time: "10:00" } } }
  - after: { say: remind me to renew the parking permit }
    say: Saturday at 11
    card: { text: permit, at: 2027-01-16T11:00+01:00, call: { when: { weekday: saturday, time: "11:00" } } }
  - after: { say: set a reminder for 6pm }
    say: to defrost the salmon
    card: { text: salmon, at: 2027-01-13T18:00+01:00, call: { when: { time: "18:00" } } }
  - after: { say: "what day of the week is the conference, 9 March?" }
    say: remind me about it the evening before
    card: { text: conference, at: 2027-03-08T18:00+01:00, call: { when: { date: 03-09, add: -P1D, time: "18:00" } } }
  - after: &tyres
      say: remind me on Friday at 2pm to collect the tyres
      card: { text: tyres, at: 2027-01-15T14:00+01:00, call: { when: { weekday: friday, time: "14:00" } } }
      confirm: true
    say: move that to 5pm
    card: { kind: update, text: tyres, at: 2027-01-15T17:00+01:00, call: { when: { time: "17:00" } } }
  - after: *tyres
    say: push it to Monday
    card: { kind: update, text: tyres, at: 2027-01-18T14:00+01:00, call: { when: { weekday: monday } } }
  - after: *tyres
    say: change its text to "collect the wheels"
    card: { kind: update, text: wheels, at: 2027-01-15T14:00+01:00, call: { content: collect the wheels } }
  - after: *tyres
    say: never mind, I have them already. Drop it
    card: { kind: cancel, text: tyres, call: {} }
  - after: *tyres
    say: also one an hour before that, to get cash
    card: { text: cash, at: 2027-01-15T13:00+01:00, call: { when: { weekday: friday, time: "13:00" } } }
  - after: &dashboard
      say: every Tuesday at 10am remind me to check the dashboard
      card:
        text: dashboard
        at: [2027-01-19T10:00+01:00, 2027-01-26T10:00+01:00, 2027-02-02T10:00+01:00]
        call: { when: { time: "10:00" }, repeat: "FREQ=WEEKLY;BYDAY=TU" }
      confirm: true
    say: skip the one on the 26th
    card:
      kind: update
      text: dashboard
      at: [2027-01-19T10:00+01:00, 2027-02-02T10:00+01:00, 2027-02-09T10:00+01:00]
      call: { skip: { from: 01-26 } }
  - after: *dashboard
    say: pause it, I'm away from 18 January to 5 February
    card:
      kind: update
      text: dashboard
      at: [2027-02-09T10:00+01:00, 2027-02-16T10:00+01:00, 2027-02-23T10:00+01:00]
      call: { skip: { from: 01-18, to: 02-05 } }
  - after: *dashboard
    say: Mondays instead
    card:
      kind: update
      text: dashboard
      at: [2027-01-18T10:00+01:00, 2027-01-25T10:00+01:00, 2027-02-01T10:00+01:00]
      call: { repeat: "FREQ=WEEKLY;BYDAY=MO" }
  - after: *dashboard
    say: I've moved to Singapore. Keep it at 10am there
    card:
      kind: update
      text: dashboard
      at: [2027-01-19T10:00+08:00, 2027-01-26T10:00+08:00, 2027-02-02T10:00+08:00]
      call: { move_to_timezone: Asia/Singapore }
  - after: *dashboard
    say: stop reminding me about this
    card: { kind: cancel, text: dashboard, call: {} }
