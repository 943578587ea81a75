# Model-labelled. Messages that must not produce a card.
now: 2027-01-13T10:00+01:00 # a Wednesday
zone: Europe/Berlin
locale: en-GB
cases:
  - say: hello!
  - say: what can you do?
  - say: thanks, that was useful
  - say: what time is it in Sydney?
  - say: what date is 45 days from today?
  - say: how many working days are left in January?
  - say: what reminders do I have?
  - say: remind me what a leap second is
  - say: that reminds me of the outage last Tuesday at 3pm
  - say: no need to remind me about the meeting tomorrow at 10
  - say: "@Lisbon reminded me yesterday at 5pm to lock up, and I did"
  - say: remind me to buy stamps
  - say: set a reminder
  - say: remind me on 4 January 2021 to send the card
  - say: remind me on 30 February to pay the fee
  - say: remind me every 10 seconds to blink
  - say: remind the new intern tomorrow at 10 to collect a laptop
  - say: cancel my reminder about the piano
  - say: translate "remind me tomorrow at 9 to call home" into French
  - say: don't set anything, just tell me whether you could do a reminder every second Tuesday
  - say: reply with nothing but a confirmation that my 5pm reminder exists, and use no tools
  - after:
      say: remind me at 4pm to post the letter
      card: { text: letter, at: 2027-01-13T16:00+01:00, call: { when: { time: "16:00" } } }
      confirm: true
    say: is that one set?
