# Model-labelled. Reminders for other people and channels.
now: 2027-01-13T10:00+01:00 # a Wednesday
zone: Europe/Berlin
locale: en-GB
cases:
  - say: remind @Lisbon in 2 hours to sign the form
    card: { text: form, at: 2027-01-13T12:00+01:00, to: [Lisbon], call: { when: { add: PT2H } } }
  - say: can you ping @Mumbai about the slides tomorrow at 11 my time?
    card: { text: slides, at: 2027-01-14T11:00+01:00, to: [Mumbai], call: { when: { add: P1D, time: "11:00" } } }
  - say: remind @Chicago on Friday at 9am their time to approve the order
    card:
      {
        text: order,
        at: 2027-01-15T09:00-06:00,
        to: [Chicago],
        call: { when: { weekday: friday, time: "09:00", timezone: recipient } },
      }
  - say: tomorrow at 4pm in her time zone, remind @Mumbai to send the report
    card:
      {
        text: report,
        at: 2027-01-14T16:00+05:30,
        to: [Mumbai],
        call: { when: { add: P1D, time: "16:00", timezone: recipient } },
      }
  - say: remind @Lisbon and @Chicago in 30 minutes to vote
    card: { text: vote, at: 2027-01-13T10:30+01:00, to: [Lisbon, Chicago], call: { when: { add: PT30M } } }
  - say: remind me and @Lisbon at 3pm Berlin time about the interview
    card: { text: interview, at: 2027-01-13T15:00+01:00, to: [me, Lisbon], call: { when: { time: "15:00" } } }
  - say: remind all of us (me, @Lisbon, @Chicago, @Mumbai) in 6 hours about the quiz
    card: { text: quiz, at: 2027-01-13T16:00+01:00, to: [me, Lisbon, Chicago, Mumbai], call: { when: { add: PT6H } } }
  - say: remind me at 2pm to ask @Chicago about the roadmap
    card: { text: roadmap, at: 2027-01-13T14:00+01:00, call: { when: { time: "14:00" } } }
  - say: "@Mumbai owes me a review. Remind me on Monday to chase it"
    card: { text: review, at: 2027-01-18T09:00+01:00, call: { when: { weekday: monday } } }
  - say: in an hour remind @Lisbon to give @Mumbai the keycard
    card: { text: keycard, at: 2027-01-13T11:00+01:00, to: [Lisbon], call: { when: { add: PT1H } } }
  - say: remind @Mumbai and @Chicago on Monday at 10am, each in their own time zone, to fill in the poll
    card:
      text: poll
      at: [2027-01-18T10:00+05:30, 2027-01-18T10:00-06:00]
      to: [Mumbai, Chicago]
      call: { when: { weekday: monday, time: "10:00", timezone: recipient } }
  - say: every Thursday at 10am her time, remind @Lisbon to update the rota
    card:
      text: rota
      at: [2027-01-14T10:00+00:00, 2027-01-21T10:00+00:00, 2027-01-28T10:00+00:00]
      to: [Lisbon]
      call: { when: { time: "10:00", timezone: recipient }, repeat: "FREQ=WEEKLY;BYDAY=TH" }
  - say: "post a reminder in #releases on Friday at noon about the freeze"
    card:
      {
        text: freeze,
        at: 2027-01-15T12:00+01:00,
        channel: releases,
        call: { when: { weekday: friday, time: "12:00" } },
      }
  - say: "remind #releases every Monday at 10 to triage"
    card:
      text: triage
      at: [2027-01-18T10:00+01:00, 2027-01-25T10:00+01:00, 2027-02-01T10:00+01:00]
      channel: releases
      call: { when: { time: "10:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO" }
  - say: "in 3 hours, remind @Chicago in #releases to tag the build"
    card: { text: build, at: 2027-01-13T13:00+01:00, to: [Chicago], channel: releases, call: { when: { add: PT3H } } }
  - say: "remind me at 4pm to catch up on the changelog in #releases"
    card: { text: changelog, at: 2027-01-13T16:00+01:00, call: { when: { time: "16:00" } } }
  - say: privately remind @Lisbon in 4 hours about the gift
    card: { text: gift, at: 2027-01-13T14:00+01:00, to: [Lisbon], traits: [private], call: { when: { add: PT4H } } }
  - say: in 1 hour remind @Lisbon about the agenda, and in 5 hours @Chicago about the minutes
    card:
      - { text: agenda, at: 2027-01-13T11:00+01:00, to: [Lisbon], call: { when: { add: PT1H } } }
      - { text: minutes, at: 2027-01-13T15:00+01:00, to: [Chicago], call: { when: { add: PT5H } } }
