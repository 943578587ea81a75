# Model-labelled. Reminders that come again.
now: 2027-01-13T10:00+01:00 # a Wednesday
zone: Europe/Berlin
locale: en-GB
cases:
  - say: every day at 6pm remind me to feed the cat
    card:
      text: cat
      at: [2027-01-13T18:00+01:00, 2027-01-14T18:00+01:00, 2027-01-15T18:00+01:00]
      call: { when: { time: "18:00" }, repeat: "FREQ=DAILY" }
  - say: journal reminder each morning at 7
    card:
      text: journal
      at: [2027-01-14T07:00+01:00, 2027-01-15T07:00+01:00, 2027-01-16T07:00+01:00]
      call: { when: { time: "07:00" }, repeat: "FREQ=DAILY" }
  - say: weekdays at 9:15, remind me about standup
    card:
      text: standup
      at: [2027-01-14T09:15+01:00, 2027-01-15T09:15+01:00, 2027-01-18T09:15+01:00]
      call: { when: { time: "09:15" }, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR" }
  - say: on Saturdays and Sundays at 10am remind me to go jogging
    card:
      text: jog
      at: [2027-01-16T10:00+01:00, 2027-01-17T10:00+01:00, 2027-01-23T10:00+01:00]
      call: { when: { time: "10:00" }, repeat: "FREQ=WEEKLY;BYDAY=SA,SU" }
  - say: remind me on Mondays to plan the sprint
    card:
      text: sprint
      at: [2027-01-18T09:00+01:00, 2027-01-25T09:00+01:00, 2027-02-01T09:00+01:00]
      call: { when: {}, repeat: "FREQ=WEEKLY;BYDAY=MO" }
  - say: Tue and Thu at 5:30pm, climbing
    card:
      text: climbing
      at: [2027-01-14T17:30+01:00, 2027-01-19T17:30+01:00, 2027-01-21T17:30+01:00]
      call: { when: { time: "17:30" }, repeat: "FREQ=WEEKLY;BYDAY=TU,TH" }
  - say: every other Friday at 2pm, starting this Friday, remind me about the retro
    card:
      text: retro
      at: [2027-01-15T14:00+01:00, 2027-01-29T14:00+01:00, 2027-02-12T14:00+01:00]
      call: { when: { time: "14:00" }, repeat: "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR" }
  - say: every three weeks from 1 February, remind me to descale the kettle
    card:
      text: kettle
      at: [2027-02-01T09:00+01:00, 2027-02-22T09:00+01:00, 2027-03-15T09:00+01:00]
      call: { when: { date: 02-01 }, repeat: "FREQ=WEEKLY;INTERVAL=3" }
  - say: starting tomorrow, every third day at 8pm, remind me to water the basil
    card:
      text: basil
      at: [2027-01-14T20:00+01:00, 2027-01-17T20:00+01:00, 2027-01-20T20:00+01:00]
      call: { when: { add: P1D, time: "20:00" }, repeat: "FREQ=DAILY;INTERVAL=3" }
  - say: remind me on the 1st of each month to pay the rent
    card:
      text: rent
      at: [2027-02-01T09:00+01:00, 2027-03-01T09:00+01:00, 2027-04-01T09:00+02:00]
      call: { when: {}, repeat: "FREQ=MONTHLY;BYMONTHDAY=1" }
  - say: on the 10th and the 25th of every month remind me to run payroll
    card:
      text: payroll
      at: [2027-01-25T09:00+01:00, 2027-02-10T09:00+01:00, 2027-02-25T09:00+01:00]
      call: { when: {}, repeat: "FREQ=MONTHLY;BYMONTHDAY=10,25" }
  - say: last day of every month at 4pm, remind me to file expenses
    card:
      text: expenses
      at: [2027-01-31T16:00+01:00, 2027-02-28T16:00+01:00, 2027-03-31T16:00+02:00]
      call: { when: { time: "16:00" }, repeat: "FREQ=MONTHLY;BYMONTHDAY=-1" }
  - say: first Thursday of the month, every month, remind me about the newsletter
    card:
      text: newsletter
      at: [2027-02-04T09:00+01:00, 2027-03-04T09:00+01:00, 2027-04-01T09:00+02:00]
      call: { when: {}, repeat: "FREQ=MONTHLY;BYDAY=1TH" }
  - say: remind me on the last weekday of each month to send invoices
    card:
      text: invoices
      at: [2027-01-29T09:00+01:00, 2027-02-26T09:00+01:00, 2027-03-31T09:00+02:00]
      call: { when: {}, repeat: "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1" }
  - say: quarterly from 15 February, remind me to rotate the keys
    card:
      text: keys
      at: [2027-02-15T09:00+01:00, 2027-05-15T09:00+02:00, 2027-08-15T09:00+02:00]
      call: { when: { date: 02-15 }, repeat: "FREQ=MONTHLY;INTERVAL=3" }
  - say: every year on 9 November remind me about the insurance
    card:
      text: insurance
      at: [2027-11-09T09:00+01:00, 2028-11-09T09:00+01:00, 2029-11-09T09:00+01:00]
      call: { when: { date: 11-09 }, repeat: "FREQ=YEARLY" }
  - say: every 2 hours from now on, remind me to drink water
    card:
      text: water
      at: [2027-01-13T12:00+01:00, 2027-01-13T14:00+01:00, 2027-01-13T16:00+01:00]
      call: { when: {}, repeat: "FREQ=HOURLY;INTERVAL=2" }
  - say: remind me every 20 minutes to stir the stew, four times in all
    card:
      text: stew
      at: [2027-01-13T10:20+01:00, 2027-01-13T10:40+01:00, 2027-01-13T11:00+01:00]
      total: 4
      call: { when: {}, repeat: "FREQ=MINUTELY;INTERVAL=20;COUNT=4" }
  - say: daily at 7pm for ten days, starting today, remind me to practise scales
    card:
      text: scales
      at: [2027-01-13T19:00+01:00, 2027-01-14T19:00+01:00, 2027-01-15T19:00+01:00]
      total: 10
      call: { when: { time: "19:00" }, repeat: "FREQ=DAILY;COUNT=10" }
  - say: every Monday at 11 until the end of February, remind me to update the forecast
    card:
      text: forecast
      at: [2027-01-18T11:00+01:00, 2027-01-25T11:00+01:00, 2027-02-01T11:00+01:00]
      total: 6
      call: { when: { time: "11:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO;UNTIL=20270228" }
  - say: every day except Sunday at 6am remind me to open the shop
    now: 2027-01-15T10:00+01:00
    card:
      text: shop
      at: [2027-01-16T06:00+01:00, 2027-01-18T06:00+01:00, 2027-01-19T06:00+01:00]
      call: { when: { time: "06:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA" }
  - say: remind me daily at 8am to check the queue
    now: 2027-03-12T12:00-05:00
    zone: America/New_York
    card:
      text: queue
      at: [2027-03-13T08:00-05:00, 2027-03-14T08:00-04:00, 2027-03-15T08:00-04:00]
      call: { when: { time: "08:00" }, repeat: "FREQ=DAILY" }
  - say: every Tuesday at 5pm Tokyo time, remind me about the handover
    card:
      text: handover
      at: [2027-01-19T17:00+09:00, 2027-01-26T17:00+09:00, 2027-02-02T17:00+09:00]
      call: { when: { time: "17:00", timezone: Asia/Tokyo }, repeat: "FREQ=WEEKLY;BYDAY=TU" }
  - say: nag me daily at 3pm about the contract until I mark it done
    card:
      text: contract
      at: [2027-01-13T15:00+01:00, 2027-01-14T15:00+01:00, 2027-01-15T15:00+01:00]
      total: 20
      traits: [until_done]
      call: { when: { time: "15:00" }, repeat: "FREQ=DAILY" }
  - say: every Monday at 8am, write me a fresh haiku here
    card:
      text: haiku
      at: [2027-01-18T08:00+01:00, 2027-01-25T08:00+01:00, 2027-02-01T08:00+01:00]
      traits: [task]
      call: { when: { time: "08:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO" }
