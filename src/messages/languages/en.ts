// Every word that Nudge shows in Slack, as ICU messages. The other files in this folder translate this one.
//
// - Keep every value that a message prints. One that it only selects on, such as {weekday}, may be left out.
// - Keep what is in `backticks`: commands and plain phrases are read only in English.
// - Slack shows *bold* and _italics_ only with a space or the line's edge outside each mark, in Chinese and Japanese
//   too. A {time} on a card brings bold of its own: see `card.from`.
// - Write ’ for an apostrophe before a brace, where ICU reads ' as an escape.
// - Values can't be declined. {length} is "2 days" in its dictionary form, {time} is "Thu 14 Jan, 09:00 Berlin time",
//   {names} is "A, B and C", and {content} is a reminder's text. Nothing says what gender a {name} has.
// - A message with no full stop is a label, or one of several on a line.
//
// A repeat is a reminder that recurs, and an occurrence is one of its times. Its owner set it, and its recipients get
// it. To ping is to notify. A chase pings again until Done. A rotation goes to one person each time, whose turn it is.
// An announcement is a post for a whole channel. A warning comes ahead of an occurrence.

const WEEKS = "{interval, plural, =1 {Every week} =2 {Every other week} other {Every # weeks}}";
const MONTHS = "{interval, plural, =1 {Every month} =2 {Every other month} other {Every # months}}";
const YEARS = "{interval, plural, =1 {Every year} =2 {Every other year} other {Every # years}}";
const DAYS = "{interval, plural, =1 {Every day} =2 {Every other day} other {Every # days}}";
const THE_DATES = "{dateCount, plural, other {the {dates}}}";
const OF_MONTHS = "{month, plural, other {of {months}}}";
const ORDINAL = "one {#st} two {#nd} few {#rd} other {#th}";
const TO_LAST = "one {#st-to-last} two {#nd-to-last} few {#rd-to-last} other {#th-to-last}";

export default {
  // Punctuation and joins
  /** Words that are someone else's, or were stored as words. */
  text: "{text}",
  quoted: "“{text}”",
  /** A date and its year or holiday, or a country and its code. */
  withAside: "{text} ({aside})",
  labelled: "{label}: {value}",
  /** Two names of zones, with no "and". */
  "join.items": "{first}, {second}",
  /** Two whole sentences, each with its own full stop. */
  "join.sentences": "{first} {second}",
  /** The last item of a list of names: "A, B and 30 more". */
  "names.more": "{count} more",

  // Buttons
  // Up to 30 characters. Other messages name some of them, so use the same word there.
  /** Drops a card. */
  "button.cancel": "Cancel",
  /** Ends a reminder for good, in a list. */
  "button.cancelReminder": "Cancel",
  "button.confirm": "Confirm",
  /** Refuses someone else's one-off. Leave does the same for a repeat. */
  "button.decline": "Decline",
  "button.delete": "Delete",
  "button.done": "Done",
  "button.download": "Download",
  "button.edit": "Edit",
  /** The "no" of every are-you-sure dialog. */
  "button.keep": "Keep it",
  "button.leave": "Leave",
  /** The next page. */
  "button.next": "Next",
  "button.previous": "Previous",
  /** Takes one row off a card. */
  "button.remove": "Remove",
  /** Also submits a form: up to 24 characters. */
  "button.snooze": "Snooze",
  "button.snoozeUntil": "Snooze…",
  "button.stopRepeating": "Stop repeating",
  "button.takeOver": "Take over",
  "button.undo": "Undo",
  /** Reminds again those who aren't done. */
  "button.nudge": "Nudge the rest",
  "button.pause": "Pause",
  "button.resume": "Resume",
  "button.skipNext": "Skip next",
  /** Opens all the rows of a long card. */
  "button.review": "Review",
  "button.tryAgain": "Try again",

  // Cards
  // A card shows what will happen, above Confirm, Edit and Cancel.
  /** {details} is what a change replaces, adds or removes. */
  "card.before": "Before: {details}",
  "card.cancelled": "Cancelled.",
  "card.cantShow": "Slack couldn't show that card, so nothing was set. Please ask for less at once.",
  "card.clickClosed": "That card is already closed, so this click changed nothing.",
  "card.clickConfirmed": "That card is already confirmed, so this click changed nothing.",
  "card.clickExpired": "That card has expired, so nothing changed. Ask me again.",
  "card.clickStale": "That card had just changed, so this click did nothing. Check it and try again.",
  "card.confirmedMany": "{count, plural, one {# change} other {# changes}} confirmed",
  "card.expired": "This card expired after 24 hours.",
  /** The first time of a repeat. {time} is "*Thursday, 14 January 2027 at 09:00* Berlin time". */
  "card.from": "From {time}",
  /** A button for another reading. {time} is a day, a time of day or both, so add as little as you can. */
  "card.instead": "{time} instead",
  "card.nextOnDevice": "Next, on your device: {times}",
  "card.noAlternative": "That has no other reading to switch to.",
  "card.notYours": "Only the person who asked can use this card.",
  "card.nothingChanged": "Nothing changed.",
  "card.nothingDone": "Nothing was set or changed.",
  /** {times} is `time.tokenFormat`. */
  "card.onDevice": "On your device: {times}",
  /** The same moment in other people's zones. */
  "card.otherClocks": "That is {times}",
  "card.ownZones": "Each person gets it in their own zone",
  "card.questionMany": "Confirm {count, plural, one {# change} other {# changes}}?",
  "card.replaced": "Replaced by a correction.",
  "card.rowClosed": "That part of the card is no longer open.",
  /** Under a row that was taken off the card. */
  "card.rowRemoved": "Not set",
  "card.staysAsItWas": "Nothing changed. Everything stays as it was.",
  /** Follows a mention: "@Sam your card…". */
  "card.stillWaiting": "your card here is still waiting. Nothing on it happens until you click Confirm.",
  /** {line} gives a day, for which no time of day was named. */
  "card.timeAssumed": "{line} _(time assumed)_",
  "card.tooOld": "That card is too old to use. Ask me again.",
  "card.next": "Next on {time}",
  /** This and the next are buttons. */
  "card.channelInstead": "Post in the channel instead",
  "card.threadInstead": "Keep it in this thread",
  "card.gained": "New: {details}",
  "card.lost": "No longer: {details}",
  /** These three count a long card's rows. */
  "summary.more": "…and {count, number} more. Review shows them all.",
  "summary.removed": "{count, plural, one {# was} other {# were}} removed.",
  "summary.failed": "{count, plural, one {# could} other {# could}} not be done. Review says why.",
  /** A modal's title: up to 24 characters. */
  "summary.title": "On this card",
  /** `moving` is for a pasted list of Slack's own reminders. */
  "moving.deleteOriginals":
    "After you confirm, delete the originals in Slack's /remind list, or you will get each of them twice.",
  "moving.leftOut":
    "{count, plural, one {# row is} other {# rows are}} left out, being past or unreadable:\n{rows}\nAfter you confirm, delete the other originals in Slack's /remind list, or you will get each of them twice.",
  "moving.noneRead": "I couldn't read any row of that list as a reminder that is still to come.",
  "moving.tooMany": "That list has {count, number} reminders, and a card holds {most, number}. Paste it in parts.",
  "zoneMove.offer": "Your Slack time zone is now {zone}. Move your repeats with you?",
  /** `since` replaces a confirmed card's heading once it is out of date. */
  "since.changed": "Changed since. Nudge's Home tab shows it as it is now.",
  "since.cancelled": "Cancelled since. It won't come again.",
  "since.declined": "Declined since by {name}, who no longer gets it.",
  "since.done": "Marked done since by {name}, who no longer gets it.",
  "since.endedItself": "Ended since, because its job was done.",

  // Each kind of card
  // A `question` heads an open card, and `confirmed` follows a tick once it is done.
  // A `title`, `text` and `yes` make an are-you-sure dialog: up to 100, 215 and 30 characters.
  // The rest are small print, notices by DM, and refusals.
  "set.question": "Set this reminder?",
  "set.confirmed": "Reminder set",
  "set.questionMany": "Confirm {count, plural, one {# reminder} other {# reminders}}?",
  "set.confirmedMany": "{count, plural, one {# reminder} other {# reminders}} confirmed",
  "set.nothing": "No reminder was set.",
  "update.question": "Change this reminder?",
  "update.confirmed": "Reminder changed",
  "update.ends": "Takes {names} off it, along with anything that is waiting or snoozed for them",
  "update.setsAgain": "Replaces what is waiting or snoozed for you",
  "update.handsOver": "{name} becomes its owner",
  "takeOver.question": "Take over this reminder?",
  "takeOver.confirmed": "This reminder is now yours",
  "cancel.question": "Stop this reminder for good?",
  "cancel.confirmed": "Reminder cancelled",
  "cancel.ends": "Anything that is waiting or snoozed ends too, for everyone",
  "cancel.title": "Cancel this reminder?",
  "cancel.text": "It won't come again, for you or for anyone else, even if it is snoozed.",
  "cancel.yes": "Cancel it",
  "cancel.notice": "{name} cancelled your reminder “{content}”.",
  "stop.title": "Stop this reminder?",
  "stop.text": "It won't repeat again, and anything that is waiting or snoozed ends too.",
  "stop.yes": "Stop",
  /** Also a dialog's title, as is `decline.question`. `leave.warning` is the text of both. */
  "leave.question": "Leave this reminder?",
  "leave.confirmed": "You left this reminder",
  "leave.ends": "Anything that is waiting or snoozed for you ends too",
  "leave.warning": "You won't get it again, even if it is snoozed, and whoever set it will be told.",
  "leave.already": "You have already left that reminder.",
  "leave.notice": "{name} declined your reminder “{content}”, and won't get it again.",
  "decline.question": "Decline this reminder?",
  "snooze.question": "Snooze this reminder?",
  "snooze.confirmed": "Snoozed",
  "snooze.again": "Again on {time}",
  "snooze.onlyYou": "Only this occurrence, only for you",
  "snooze.already": "You have already snoozed it until then.",
  "snooze.nothingYet": "That reminder hasn't gone off for you yet, so there is nothing to snooze.",
  "snooze.damaged": "A reminder that you snoozed is due, but its stored text is damaged.",
  /** These four are options of the Snooze menu. Tomorrow is also a button. */
  "snooze.20minutes": "20 minutes",
  "snooze.1hour": "1 hour",
  "snooze.tomorrow": "Tomorrow",
  "snooze.pick": "Pick a time…",
  "nudge.question": "Nudge those who aren't done?",
  "nudge.confirmed": "They will be nudged",
  "nudge.once": "One more ping, in each person's working hours",
  "nudge.nobody": "Nobody else is waiting on that reminder, apart from any who have snoozed it.",
  "nudge.tooSoon": "They were nudged less than an hour ago. Try again later.",
  "swap.question": "Swap these turns?",
  "swap.confirmed": "Turns swapped",
  /** {first} and {second} are people's names. */
  "swap.trade": "{first} and {second} trade their next turns",
  "swap.othersStay": "Every other turn stays as it is",
  "swap.notice": "{first} and {second} have traded their next turns in “{content}”.",
  "swap.needsRotation": "That reminder isn't a rotation, so it has no turns to swap.",
  "swap.needsTwo": "A swap needs two different people who are both in the rotation.",
  "swap.unavailable": "One of those two isn't available for the other's turn. Choose someone else.",
  "swap.notYours": "Only the two who swap, or its owner, {owner}, can swap those turns.",

  // Who gets it, and what else it does
  // Small print on cards and in lists, joined by " · ". The subject is the reminder.
  /** An item of {names} in the four messages that start with "For", so it takes their case. {first} is true if it leads. */
  "audience.you": "{first, select, other {you}}",
  "audience.byDm": "For {names} by DM",
  "audience.here": "For {names} in this thread",
  "audience.inThread": "For {names} in a thread in {channel}",
  "audience.inChannel": "For {names} as a post in {channel}",
  "audience.announcement": "A post in {channel} that pings nobody. Anyone there can mark it done",
  "audience.membersOutside": "Members outside the channel get it by DM",
  "trait.private": "Private",
  "trait.task": "Runs Claude each time (at most hourly) and posts the answer",
  "trait.endsItself": "May end itself once its job is done",
  "trait.tools": "{count, plural, =0 {Uses no outside tools} other {May use {tools}}}",
  "trait.untilDone": "Stops at Done",
  "trait.unlessReplied": "Only if nobody else has replied in the thread",
  /** {path} is a file whose text comes with the reminder. */
  "trait.note": "Shows {path} as it is then",
  "trait.quietMentions": "Mentions in the text ping nobody",
  "trait.skipsHolidays": "Skips weekends and holidays",
  "trait.skipsWeekends": "Skips weekends, but not holidays",
  "trait.group": "Goes to whoever is in the group at the time ({count} now)",
  "trait.groupRotates": "Whoever joins the group goes last",
  "trait.chase": "Chases until done, {length} apart, in each person's working hours",
  "trait.untilEachDone": "Done takes that person off the whole series",
  "trait.rotates": "One person each time, in turn",
  "trait.rotatesWithNotice": "One person each time, in turn, with a day's notice by DM",
  "trait.warning": "Warns {length} before",
  "trait.waitsFor": "Only if there is no reply in the thread from {names}",
  "trait.coOwners": "Also looked after by {names}",
  "trait.skipsOwnDaysOff": "Skips each person's own days off and holidays",
  /** {dates} lists holidays. */
  "trait.nextHolidays": "Next skipped: {dates}",

  // A reminder as it arrives
  // Small print under its text, then refusals and notices about it.
  "reminder.cancelled": "That reminder has been cancelled.",
  "reminder.changedMeanwhile": "That reminder has changed in the meantime. Please ask again.",
  "reminder.damaged": "This reminder is due, but its stored schedule is damaged, so it won't come again: {content}",
  "reminder.notVisible": "That reminder is cancelled, or isn't one that can be seen from here.",
  "reminder.timePassed": "Its last time has already passed.",
  "reminder.tooMany": "One person can have up to {most, number} active reminders. Cancel some on the Home tab first.",
  /** {name} set it. */
  "reminder.from": "From {name}",
  /** Here and in `warning.left`, {time} can be a Slack date such as "today at 12:00". */
  "reminder.late": "Sorry, this is late. It was due {time}",
  /** Follows its text in a notification, as does `warning.tag`. */
  "reminder.lateTag": "(late)",
  "reminder.unchecked": "I couldn't check the thread for replies",
  "reminder.viewMessage": "View the message",
  "reminder.youSnoozed": "You snoozed this",
  "reminder.stillWaiting": "This isn't marked done yet",
  "delivery.damaged": "A reminder came due, but its stored message is damaged: {content}",
  /** `redirect` is on a copy that went by DM, because its own place is gone. */
  "redirect.notDelivered": "I couldn't deliver this to {names}",
  "redirect.threadGone": "Its thread is gone",
  "redirect.thread": "I couldn't post this in its thread in {channel}",
  "redirect.channel": "I couldn't post this in {channel}",
  "redirect.missed": "It didn't reach {names}",
  "answer.done": "Done",
  "answer.doneBy": "Done by {name}",
  /** {time} is `time.tokenFormat`. */
  "answer.snoozed": "Snoozed until {time}",
  "answer.snoozedBy": "Snoozed by {name} until {time}",
  /** It needs no answer any more. Stopped is for a reminder that was cancelled. */
  "answer.closed": "Closed",
  "answer.closedFor": "Closed for {name}",
  "answer.stopped": "Stopped",
  /** An early copy. {length} is the time until it is due. */
  "warning.left": "*{length} left.* It is due {time}",
  "warning.tag": "({length} left)",
  "warning.badLength": "A warning needs a length from a minute to a year, such as P1W or PT1H, and “{text}” isn't one.",
  "warning.tooMany": "A reminder can have up to {most} warnings.",
  "warning.notMonths":
    "For a repeat that comes several times a day, give a warning in weeks, days or hours, not in months.",
  "warning.passed": "The time for one of those warnings has already passed. Choose a shorter one, or leave it out.",
  "note.deleted": "{path} has been deleted",
  "note.empty": "{path} is empty",
  "note.missing": "There is no file {path} in this conversation.",
  "note.shortened": "shortened: `/nudge files` has all of it",
  "note.wouldLeak": "A note can be shown only in the conversation that it belongs to, or to you by DM.",
  /** Counts people. */
  "progress.count": "{done} of {total} done",
  "progress.waiting": "Waiting for {names}",

  // Chases, rotations and owners
  // Notices by DM, and refusals.
  "chase.badLength": "A chase needs a length from 5 minutes to a year, such as PT2H, and “{text}” isn't one.",
  "chase.fromNext": "The new chase starts with the next one",
  "chase.notUntilDone": "A reminder that stops at Done can't be chased too. Choose one.",
  /** {total} counts people. */
  "chase.allDone": "{total, plural, one {It is done} other {All # are done}}: “{content}”",
  "chase.ended": "The chase for “{content}” has ended with {done} of {total} done. Still waiting: {names}",
  "rotate.needsRepeat": "A rotation needs a repeat, such as every Monday.",
  "rotate.needsTwo": "A rotation needs at least two people.",
  "rotate.oneZone": "A rotation changes hands at one time for everyone, so it needs one time zone.",
  "rotate.notUntilDone": "A rotation can't stop at Done. To follow up on each turn, chase it.",
  /** Stands for a name, where everyone is away. */
  "rotation.nobody": "nobody",
  /** Whose turn it is. */
  "rotation.now": "Now: {name}",
  "rotation.then": "Next: {names}",
  "rotation.notice": "Your turn is coming, on {time}: “{content}”",
  "rotation.withdrawn": "Your turn on {time} no longer stands: “{content}”",
  "recipient.accountClosed": "{name}'s account has been deactivated, so “{content}” no longer reaches them.",
  "rotation.allAway": "Nobody got “{content}” on {time}, because everyone in its rotation is away or on holiday.",
  "owner.notice": "{name}'s reminder “{content}” is now yours. It is on your Home tab.",
  "owner.notInChannel": "{name} isn't in the channel where that reminder posts, so they can't look after it.",
  "coOwner.notice": "You can now change or cancel {name}'s reminder “{content}”. It is on your Home tab.",
  "formerOwner.notice": "A co-owner has handed your reminder “{content}” over to {name}.",

  // Lists and the Home tab
  // A `section` is a heading. A `notice` follows a tick at the top of a list, and says what a click did.
  "section.overdue": "Overdue",
  "section.snoozed": "Snoozed",
  "section.upcoming": "Upcoming",
  "section.repeating": "Repeating",
  "section.done": "Recently done",
  "section.waiting": "Waiting for others",
  "list.title": "Your reminders",
  "list.channelTitle": "This channel's reminders",
  /** English examples follow. */
  "list.empty": "You have no reminders. Send me a DM, or mention me, with something like:",
  "list.emptyChannel": "No reminders are set in this channel. Mention me with something like:",
  /** Follows a rule: "Every day at 09:00 · next Tue 5 Jan, 09:00". */
  "list.next": "next {time}",
  "list.page": "Page {page} of {pages}",
  "list.setBy": "Set by {name}",
  "list.setByLeaver": "Set by {name}, who has left",
  "list.setByYou": "Set by you",
  "notice.done": "Done: “{content}”",
  "notice.reopened": "No longer done: “{content}”",
  "notice.changed": "Reminder changed: “{content}”",
  "notice.cancelled": "Reminder cancelled: “{content}”",
  "notice.left": "You won't get this reminder again: “{content}”",
  "notice.takenOver": "This reminder is now yours: “{content}”",
  "notice.nudged": "Those who aren't done will be nudged, in their working hours: “{content}”",
  "notice.paused": "Paused: “{content}”",
  "notice.resumed": "Resumed: “{content}”",
  "notice.skippedForYou": "Skipped {time} for you: “{content}”",
  "notice.skippedForAll": "Skipped {time} for everyone: “{content}”",
  "notice.unskipped": "The next one is back: “{content}”",
  /** These five are buttons. The first two also title modals: up to 24 characters. */
  "home.new": "New reminder",
  "home.settings": "Settings",
  "home.files": "Files",
  "home.export": "Export calendar",
  "home.erase": "Erase my data",
  "home.zone": "Times are in {zone} unless marked.",
  "home.noZone": "Slack has no time zone for you.",
  /** A dialog: up to 100, 300 and 30 characters. */
  "erase.title": "Erase your data?",
  "erase.text":
    "This deletes your reminders, files, settings and conversations with Nudge, and takes you off other people's reminders. Those affected are told. It can't be undone.",
  "erase.yes": "Erase",
  "erase.done": "Your data has been erased.",
  "erase.notice": "{name} erased their data from Nudge, so the reminders that they set for you have ended.",
  "export.empty": "You have no upcoming reminders to export.",
  "export.sent": "Your calendar file is on its way by DM.",
  "help.export": "`/nudge export` sends you a calendar file",
  "help.files": "`/nudge files` shows this conversation's files",
  "help.list": "`/nudge list` shows yours",
  "help.listHere": "`/nudge list here` shows this channel's",
  /** A heading, as is `help.set`. */
  "help.manage": "Manage them",
  "help.ownWords": "Or mention me or DM me, in your own words.",
  "help.set": "Set a reminder",
  "help.title": "How to use /nudge",

  // Forms
  // A `quick` is a button, up to 30 characters. A `ruleChoice` is an option of the Repeat menu, up to 75.
  /** A modal's title or button, up to 24 characters. So are close, edit, save, set, snoozeUntil and updateCard. */
  "form.aboutThis": "Remind me about this",
  "form.close": "Close",
  "form.comesByDm": "It will come by DM.",
  /** The label of its text. */
  "form.content": "Reminder",
  "form.date": "Date",
  "form.edit": "Edit reminder",
  "form.hasArrived": "This one has already arrived. When should it come again?",
  "form.oneClick": "Set it with one click:",
  "form.orPick": "Or pick a time:",
  "form.ownZones": "In each person's own time zone",
  "form.repeat": "Repeat",
  "form.save": "Save",
  "form.set": "Set reminder",
  "form.snoozeUntil": "Snooze until",
  /** The text of a reminder about a message that has none. */
  "form.thisMessage": "This message",
  "form.time": "Time",
  "form.updateCard": "Update card",
  /** Under the time of a reminder that runs in another zone. */
  "form.onYourClock": "{zone}. As it stands, that is {time} for you.",
  "form.until": "Repeat until",
  "form.people": "People",
  "form.peopleHint": "With nobody here it is for you, or for the whole channel if you choose one.",
  "form.alsoFor": "It also goes to {names}.",
  "form.channel": "Channel",
  "form.channelHint": "It is a new post there each time.",
  "form.rotation": "Rotation",
  "form.rotate": "One person each time, in turn",
  "form.chase": "Chase until done",
  "form.noChase": "Don't chase",
  /** An option: how long after the last ping. */
  "form.chaseEvery": "After {length}",
  "form.stillSaving": "This is taking a moment. There is no need to send it again.",
  "form.savedLate": "That is saved.",
  "quick.20minutes": "In 20 minutes",
  "quick.1hour": "In 1 hour",
  "quick.3hours": "In 3 hours",
  "quick.nextWeek": "Next week",
  "ruleChoice.none": "Doesn't repeat",
  "ruleChoice.daily": "Every day",
  "ruleChoice.weekdays": "Every weekday",
  "ruleChoice.weekly": "Every week",
  "ruleChoice.fortnightly": "Every other week",
  "ruleChoice.monthly": "Every month",
  "ruleChoice.yearly": "Every year",
  "ruleChoice.workingDays": "Every working day (skips holidays)",

  // Settings
  // Labels, hints and options (up to 75 characters) of the form. The labels also head lines on a card.
  /** An option, above the languages' own names. */
  "settings.languageAuto": "As in Slack",
  "settings.clock": "Clock",
  "settings.clockAuto": "As in my Slack language",
  "settings.clock12": "12-hour (3:00 PM)",
  "settings.clock24": "24-hour (15:00)",
  "settings.defaultTime": "Default time",
  "settings.defaultTimeHint": "For a reminder that names a day but no time.",
  "settings.start": "Working hours start",
  "settings.end": "Working hours end",
  "settings.hoursHint": "Chases, and repeats that keep to working hours, come only between these.",
  "settings.hoursOrder": "Working hours must end after they start, on the same day.",
  "settings.saved": "Settings saved.",
  "settings.question": "Change your settings?",
  "settings.confirmed": "Settings changed",
  "settings.yours": "These apply to you alone.",
  "settings.nothing": "Name at least one setting to change.",
  "settings.away": "Time off",
  /** Follows "Time off: ". */
  "settings.notAway": "none",
  "settings.awayFrom": "Time off from",
  "settings.awayTo": "Time off until",
  "settings.awayHint":
    "Both days are included. You are excused from repeats, and chases wait. One-off reminders still arrive.",
  "settings.alsoAway": "You are also away {dates}.",
  "settings.holidays": "Public holidays",
  "settings.noHolidays": "None",
  /** An option: the holidays that the workspace has by default. */
  "settings.workspaceHolidays": "The workspace's",
  /** This and the next head groups of countries. */
  "settings.suggested": "Suggested for you",
  "settings.otherCountries": "Other countries",
  "settings.days": "Working days",
  "settings.hours": "Working hours",
  "settings.language": "Language",
  "language.unknown": "I don't speak “{text}”. Choose one of these: {languages}",
  "awayFrom.missing": "Time off needs a first day.",
  "days.none": "Choose at least one working day.",

  // Conversation
  // Replies in a thread, in Markdown. A `step` is a line of progress while Claude works.
  // `keyless` and `phrases` are for when there is no Claude. Only English is read then, which a translation should say.
  /** Slack puts "Nudge " before it. */
  "status.thinking": "is thinking…",
  "turn.working": "Working on it…",
  "turn.tooMany":
    "You've reached the limit of requests to Claude for this hour. Saved reminders still arrive, and plain requests like `remind me at 4pm to stretch` still work.",
  "turn.budgetSpent":
    "This workspace has used today's budget for Claude, which renews at midnight UTC. Saved reminders still arrive, and plain requests like `remind me at 4pm to stretch` still work.",
  "turn.swamped":
    "I'm answering too many people right now, so please send that again in a minute. Saved reminders still arrive, and plain requests like `remind me at 4pm to stretch` still work.",
  "turn.gaveUp": "Sorry, something went wrong on my side and I couldn't finish that, so please send it again.",
  "turn.privateCard": "I've sent you the card by DM, to keep it private.",
  "turn.nothingSet": "No reminder was set or changed by this message.",
  "turn.noAnswer": "I have no answer to that, so please try putting it another way.",
  /** The person stopped the answer. */
  "turn.stopped": "Stopped.",
  "turn.shareSpent":
    "You've used your share of today's budget for Claude, which renews at midnight UTC. Saved reminders still arrive, and plain requests like `remind me at 4pm to stretch` still work.",
  "turn.notAllowed":
    "Whoever runs Nudge hasn't given you access to Claude. Saved reminders still arrive, and plain requests like `remind me at 4pm to stretch` still work.",
  "turn.leftOffCard": "“{text}” is not on the card, because I couldn't set it up.",
  "turn.someLeftOffCard":
    "{count, plural, one {# thing that you asked for is} other {# things that you asked for are}} not on the card, because I couldn't set that up.",
  "ending.outOfSteps": "I ran out of steps before I could finish. Ask me to go on if you need more.",
  "ending.cutOff": "That was too long to finish, so please ask for less at once.",
  "ending.refused": "Sorry, I can't help with that.",
  "ending.unusable": "Sorry, I got an answer that I couldn't use, so please send that again.",
  "ending.deadline": "Sorry, that took too long and I had to stop, so please ask again or ask for less at once.",
  "ending.unreachable": "Sorry, I can't reach Claude right now, so please send that again in a minute.",
  "ending.rejected": "Sorry, Claude couldn't process that, so please try again in other words.",
  "ending.credentials":
    "Sorry, I can't use Claude until whoever runs Nudge checks its API key and model with `nudge doctor`.",
  "ending.credit": "Sorry, I can't use Claude until whoever runs Nudge adds credit to its Anthropic account.",
  "ending.partlyDone":
    "Sorry, I had to stop before I had finished. What you see above stands, so ask only for what is missing.",
  "ending.tooLong": "That is more than I can read at once, so please ask about a smaller part of it.",
  /** The answer to thanks. */
  "keyless.welcome": "Any time.",
  "keyless.greeting":
    "I set reminders. Try one of these:\n- `remind me in 20 minutes to check the build`\n- `remind me to call the bank tomorrow at 3pm`\n- `remind me every weekday at 9am to post my status`",
  "keyless.listed": "`/nudge list` and my Home tab show your reminders, with buttons to edit or cancel them.",
  "keyless.useButtons": "I can't do that from a message, so please use the buttons.",
  "keyless.unread":
    "I couldn't read that. One-line requests like these work:\n- `remind me in 20 minutes to check the build`\n- `remind me to call the bank tomorrow at 3pm`\n- `remind me every weekday at 9am to post my status`",
  "keyless.needsKey": "For anything else, whoever runs Nudge needs to set `ANTHROPIC_API_KEY`.",
  "phrases.noText": "I read the time, but not what to remind you of. Try `remind me tomorrow at 3pm to call the bank`.",
  "phrases.noTime":
    "I couldn't find a time in that. Add one such as `in 20 minutes`, `tomorrow at 3pm` or `every Monday`.",
  "phrases.unreadTime":
    "I couldn't read “{words}” as a time. Try one such as `in 20 minutes`, `tomorrow at 3pm` or `every Monday`. If it is part of the reminder, put the reminder's text in quotation marks.",
  "phrases.unreadOpening": "I couldn't read “{words}”. Start with `remind me`, and put the time and the text after it.",
  "phrases.unknownRecipient":
    "I couldn't tell who to remind from “{words}”. Pick people, a group or one channel from the list that Slack shows when you type @ or #.",
  "phrases.recipientsFirst": "I couldn't tell who to remind. Put the people or the channel before the time.",
  "phrases.several": "That looks like more than one reminder. Send each in a message of its own.",
  "phrases.privacy": "I couldn't tell whether that should be private. If so, start with `remind me privately`.",
  "phrases.tooLong": "That is too long for a reminder, which holds up to 2,000 characters.",
  "step.cancel": "Preparing to cancel",
  "step.date": "Working out the date",
  "step.list": "Looking up reminders",
  "step.read": "Reading {path}",
  "step.search": "Searching the web",
  "step.searchFor": "Searching the web for {query}",
  "step.set": "Preparing a reminder",
  "step.time": "Checking the time",
  "step.update": "Preparing a change",
  "step.write": "Writing {path}",
  "step.open": "Opening a file",

  // Scheduled tasks and outside tools
  // A task is a reminder that runs Claude and posts its answer. {task} is its text, and {tool} a tool's name.
  /** Markdown, so two stars make bold. */
  "task.heading": "**Scheduled task:** {task}",
  "task.ownerLeft":
    "This didn't run, because its owner's account is deactivated. `/nudge list here` can cancel it or take it over.",
  "task.ownerOnly": "A scheduled task runs for its owner alone, and has no Done button.",
  "task.tooOften": "A scheduled task can run at most once an hour.",
  "task.cantHandOver": "A scheduled task runs with its owner's files and rights, so it can't be handed over.",
  "task.lacksTools":
    "Your scheduled task can't use {tools} at present, so it may miss things: {task}\nAsk whoever runs Nudge, or replace the task with a new one.",
  "task.ended": "This task has done its job, and won't run again.",
  "task.lateMinutes":
    "Sorry, this is late. It was due {minutes, plural, =0 {less than a minute} one {# minute} other {# minutes}} ago.",
  "task.lateHours": "Sorry, this is late. It was due {hours, plural, one {# hour} other {# hours}} ago.",
  /** {reason} is a `task.why`. */
  "task.notRun": "Your scheduled task didn't run: {task}\n{reason}",
  "task.why.unreachable": "I tried for a day, and couldn't reach Claude.",
  "task.why.limit": "It waited for a day, and the limits on using Claude left no room for it.",
  "task.why.notAllowed": "You aren't among the people who may use Claude here. Whoever runs Nudge can change that.",
  "task.why.deadline": "It took too long, and I had to stop. Asking for less at once may help.",
  "task.why.rejected": "Claude couldn't carry it out. Other words may help.",
  "task.why.fault": "Something went wrong on my side.",
  /** A button. */
  "task.tryAgain": "Try again",
  "task.tryingAgain": "I'm running it again now.",
  "task.triedAlready": "That has been tried again already.",
  "task.retryOwnerOnly": "Only the task's owner can run it again.",
  "outside.question": "Run this?",
  "outside.questionMany": "Run {count, plural, one {# action} other {# actions}}?",
  "outside.confirmedMany": "{count, plural, one {# action} other {# actions}} confirmed",
  "outside.nothingRun": "Nothing was run.",
  "outside.tool": "Tool: `{tool}`",
  "outside.preparing": "Preparing {tool}",
  "outside.using": "Using {tool}",
  "outside.gone": "{tool} is no longer set up.",
  "outside.guest": "Guests can't use outside tools.",
  "outside.notForYou": "Whoever runs Nudge has limited {tool} to other people.",
  "outside.notHere": "Whoever runs Nudge has limited {tool} to other channels.",
  "execution.running": "⏳ Running…",
  "execution.done": "✅ Done",
  "execution.failed": "❌ Failed",
  "execution.uncertain": "⚠️ This may have run: no answer came back. Check before you try again.",
  "execution.damaged":
    "The record of an action that you confirmed is damaged. It may have run, so check before you ask again.",
  "result.unread":
    "The card shows how that went, so don't ask for it again. I couldn't carry on with Claude: anything else that you asked for is not done. I have sent you the result privately.",
  "result.raw": "This is what came back from `{tool}`:",

  // Files
  // {name} and {path} are a file's.
  /** {reason} is one of the `attachment` sentences that say "it". */
  "attachment.leftOut": "I left out {name}. {reason}",
  "attachment.tooLarge": "I can read that kind of file up to {megabytes, number} MB, and this one is too large.",
  "attachment.unknownKind": "I can read only text, images and PDFs.",
  "attachment.notText": "Its text is in another encoding, so save it as UTF-8 and send it again.",
  "attachment.noTranscript": "I can't listen to it, and Slack has no transcript of it.",
  "attachment.tooMuch": "The files are over 20 MB together.",
  "attachment.notInSlack": "I can read only files that are uploaded to Slack.",
  "attachment.unavailable": "Slack wouldn't let me download it.",
  "attachment.rejected":
    "Claude couldn't read it, or a file sent with it: one may be damaged, encrypted, or too large in pages or pixels.",
  "attachment.dropped":
    "I no longer have {name} in front of me in this thread. Ask me to open it again if you need it.",
  "edit.created": "*Created* {path}",
  "edit.edited": "*Edited* {path}",
  "edit.undone": "Undone",
  "edit.rewritten": "Too much changed to compare, so this is how the file now begins.",
  "edit.cantApply":
    "You have already confirmed that reminder, and I can't make this change from an edit. Change it on my Home tab or with `/nudge list`.",
  "undo.already": "That edit has been undone already.",
  "undo.changedSince": "{path} has changed since that edit, so nothing was undone. Undo the later edits first.",
  "undo.tooOld": "That edit can't be undone: it is too old, or its file has been deleted.",
  "file.deleted": "That file has been deleted.",
  "file.needsName": "A file needs a name, such as /notes.md.",
  "file.pathTooLong": "A path can have up to {most} characters, on one line.",
  "file.tooLarge": "A file can hold up to 1 MB of text.",
  "file.tooMany": "A conversation can have up to {most} files. Delete some with /nudge files first.",
  "files.bytes": "{bytes, plural, one {# byte} other {# bytes}}",
  "files.kilobytes": "{size, number} KB",
  /** A dialog's title and text: up to 100 and 215 characters. */
  "files.deleteTitle": "Delete this file?",
  "files.deleteText": "Its text and its edits are deleted for good.",
  "files.deleted": "{path} is deleted.",
  "files.empty": "You have no files. Ask me to keep a note, or send me a text file.",
  "files.emptyChannel": "This channel has no files. Ask me to keep a note, or send me a text file.",
  "files.sent": "{path} is on its way by DM.",
  /** A modal's title: up to 24 characters. */
  "files.yours": "Your files",
  "files.uploadFailed": "Slack wouldn't take the file {name}, so it isn't coming. Please ask for it again.",

  // Other refusals
  // Each is a whole answer to the person who asked.
  "broadcast.needsChannel": "@here and @channel need a channel to post in. Name one, or ask there.",
  "broadcast.tooPersonal":
    "An announcement, or a reminder for @here or @channel, can't be private, chased, rotated or in each person's own zone. Name the people or a group instead.",
  "change.noTimeLeft": "That would leave the reminder with no time to come. Give it a new one.",
  "channel.archived": "#{name} is archived. Choose another channel.",
  "channel.invite": "Nudge isn't in #{name}. Type /invite @Nudge there, then ask again.",
  "channel.isDm": "That is a person or a DM, not a channel. Name them as a recipient instead.",
  "channel.left":
    "That reminder needs a channel that you or Nudge are no longer in. Join it first, or cancel the reminder.",
  "channel.notPrivate": "A reminder can be private or for a channel, not both.",
  "channel.notShared":
    "Nudge can post only in a channel that you and it are both in. Join it, type /invite @Nudge there, then ask again.",
  "click.damaged": "What I had stored for that is damaged, so I can't do it. Please set it up again.",
  "click.failed": "Sorry, that didn't work. Please try again in a moment.",
  "click.savedNotShown": "That is saved, but I couldn't show you the result. Open it again to see it.",
  "content.empty": "A reminder needs some text.",
  "content.tooLong": "A reminder's text can have up to {most, number} characters.",
  "group.needsScope":
    "Groups are off, because Nudge's Slack app lacks the usergroups:read scope. Whoever runs Nudge can add it. Until then, name the people.",
  "group.empty": "@{handle} has no members, so there is nobody to remind.",
  "group.unknown": "Slack has no user group with the id {id}. It may have been deleted or disabled.",
  "group.tooLarge": "@{handle} has more than {most, number} members. Post in a channel instead.",
  "group.reachedNobody": "Your reminder “{content}” was due {time}, but reached nobody: its group is empty or gone.",
  "guest.onlySelf": "Guests can set reminders only for themselves.",
  "guest.cantOwn": "{name} is a guest, so they can't look after a reminder.",
  "hours.needOwnZone": "Working hours are on each person's own clock, so leave out the time zone.",
  "occurrence.dealtWith": "You have dealt with that reminder already.",
  "occurrence.notYours": "That reminder is for someone else.",
  "occurrence.tooOld": "That reminder is no longer kept.",
  "occurrence.closedBy": "{name} has already marked that done.",
  "person.deactivated": "{name}'s account is deactivated, so they can't be reminded.",
  "person.isApp": "{name} is an app, and only people can be reminded.",
  "person.isOutsider": "{name} is in another organisation, so they can't be reminded.",
  "person.noZone": "Slack has no time zone for {name}. Name one, or set it in Slack's preferences.",
  "person.outsider": "Sorry, I only work for people in the organisation that installed me.",
  "person.unknown": "Slack knows nobody with the id {id}. The person must be @-mentioned.",
  "post.damaged":
    "A message that I had for you is damaged, so I can't send it. If you were waiting for one, ask me again.",
  "refused.update": "Only its owner, {owner}, can change that reminder.",
  "refused.cancel": "Only its owner, {owner}, can cancel that reminder.",
  "refused.takeOver": "A reminder can be taken over only once its owner's account is deactivated.",
  "refused.leave": "Only someone who receives a reminder can leave it.",
  "reopen.notDone": "That reminder isn't marked done, so there is nothing to undo.",
  "reopen.timePassed": "Its time has passed, so that can't be undone.",
  "reply.needsThread": "Waiting for a reply works only in a channel's thread.",
  "reply.needsOption":
    "Naming whose reply counts works only for a reminder that is dropped on a reply (unless_replied).",
  "until.needsRepeat": "Only a repeat has an end. Choose one, or clear this date.",
  "untilDone.needsRepeat": "Repeating until Done needs a repeat rule.",

  // Dates and times
  /** {time} is a time or a rule. {zone} is Intl's name, such as "Mitteleuropäische Zeit", or else `time.zone`. */
  "time.inZone": "{time} {zone}",
  /** Slack fills these in itself, in the reader's Slack language: "tomorrow at 9:00". No |, ^ or > here. */
  "time.tokenFormat": "{date} at {time}",
  /** {city} is spelt in English. */
  "time.zone": "{city} time",
  /** "Thu 14 Jan, 09:00" */
  "time.dayAndTime": "{day}, {time}",
  /** Times of day, dates of the month, or positions. */
  "time.span": "{from}–{to}",
  /** Joins the skips, pause and moves below, which have no full stop. */
  "time.sentences": "{first}. {second}",
  /** {last} is the day of the last occurrence. */
  "time.end.date": "Ends {last}",
  "time.end.count": "{count, plural, =1 {Once, on {last}} other {# times, ending {last}}}",
  /** {dates} lists days and ranges: "Mon 18 Jan and 1–5 Mar". */
  "time.skips": "Skips {dates}",
  "time.paused": "Paused until resumed",
  /** One occurrence, from its day to a new day and time. */
  "time.moved": "{from} moves to {to}",
  /** In an exported calendar's event. */
  "time.export.partial":
    "{count, plural, one {Only the next time is listed} other {Only the next # times are listed}}. The reminder goes on after that.",

  // Items of a rule's lists
  // Each fills a list in the rules below, so give it the case and preposition that those need.
  // {weekday} is "monday" to "sunday", to select on. {day} is `time.item.day`, and {position} a list of positions.
  /** As it stands after "every". */
  "time.item.day": "{weekday, select, other {{date, date, weekday}}}",
  /** An item of {days}: "on Mondays and the last Friday". */
  "time.item.onDay": "{weekday, select, other {{day}s}}",
  "time.item.nthDay": "{weekday, select, other {the {position} {day}}}",
  /** One of a rule's {times}. {hour} is its hour as shown, for "la 1:00". */
  "time.item.time": "{hour, plural, other {{time}}}",
  "time.item.month": "{date, date, month}",
  /** Here {date} is the day of the month. */
  "time.item.date": `{date, selectordinal, ${ORDINAL}}`,
  /** Four or more days of the month in a row. */
  "time.item.dateRun": `{from, selectordinal, ${ORDINAL}}–{to, selectordinal, ${ORDINAL}}`,
  "time.item.dateFromEnd": `{date, selectordinal, =1 {last} ${TO_LAST}} day`,
  "time.item.position": `{position, selectordinal, =1 {first} =2 {second} =3 {third} =4 {fourth} =5 {fifth} ${ORDINAL}}`,
  "time.item.positionFromEnd": `{position, selectordinal, =1 {last} ${TO_LAST}}`,

  // Repeat rules
  // Write each as your language says it, whole. {interval} is the 2 of "every 2 weeks". {times} lists `time.item.time`,
  // as in "08:00 and 17:00". {working} is true for a person's own working days, and
  // false for Monday to Friday. {clamped} is true if a short month uses its last day. {dates} lists `time.item.date`,
  // {months} `time.item.month`, and {days} `time.item.onDay` or `nthDay`. {every} is a `time.every`, and {hours}
  // "09:00–17:00". {rule} is a whole rule, to which a condition is added. {dateCount} is how many days {dates} has, or
  // 0 if one counts from the end. {month} is 1 to 12, or 0 if {months} has several.
  "time.rule.once": "Once",
  "time.rule.daily": `${DAYS} at {times}`,
  "time.rule.weekdays": "Every weekday at {times}",
  "time.rule.workingDays": "Every working day at {times}",
  "time.rule.weekly":
    "{weekday, select, other {{interval, plural, =1 {Every {day}} =2 {Every other {day}} other {Every # weeks on {day}s}}}} at {times}",
  /** Only here, {days} lists `time.item.day`. */
  "time.rule.everyDays": "Every {days} at {times}",
  "time.rule.weeksOnDays": `${WEEKS} on {days} at {times}`,
  "time.rule.weeksOnWeekdays": `${WEEKS} on {working, select, true {working days} other {weekdays}} at {times}`,
  "time.rule.weeklyNthWorkingDay": `${WEEKS} on the {position} {working, select, true {working day} other {weekday}} at {times}`,
  "time.rule.monthlyDates": `${MONTHS} on ${THE_DATES}{clamped, select, true { (or last day)} other {}} at {times}`,
  "time.rule.monthlyLastDay": `${MONTHS} on the last day at {times}`,
  "time.rule.monthlyNthDay": `${MONTHS} on {weekday, select, other {the {position} {day}}} at {times}`,
  "time.rule.monthlyDays": `${MONTHS} on {days} at {times}`,
  /** Friday the 13th. */
  "time.rule.monthlyDaysOnDates": `${MONTHS} on {days} falling on the {dates} at {times}`,
  "time.rule.monthlyNthWorkingDay": `${MONTHS} on the {position} {working, select, true {working day} other {weekday}} at {times}`,
  "time.rule.yearlyDates": `${YEARS} on ${THE_DATES}{clamped, select, true { (or last day)} other {}} ${OF_MONTHS} at {times}`,
  "time.rule.yearlyNthDay": `${YEARS} on {weekday, select, other {the {position} {day}}} ${OF_MONTHS} at {times}`,
  "time.every.YEARLY": YEARS,
  "time.every.MONTHLY": MONTHS,
  "time.every.WEEKLY": WEEKS,
  "time.every.DAILY": DAYS,
  "time.every.HOURLY": "{interval, plural, =1 {Every hour} other {Every # hours}}",
  "time.every.MINUTELY": "{interval, plural, =1 {Every minute} other {Every # minutes}}",
  "time.every.SECONDLY": "{interval, plural, =1 {Every second} other {Every # seconds}}",
  /** {minutes} is ":00 and :30". */
  "time.rule.atMinutes": "{every} at {minutes}",
  "time.rule.inHours": "{every}, {hours}",
  "time.rule.inOwnHours": "{every} during working hours",
  "time.rule.allDayOnDays": "{every} on {days}",
  "time.rule.allDayOnWeekdays": "{every} on {working, select, true {working days} other {weekdays}}",
  "time.rule.inHoursOnDays": "{every}, {hours} on {days}",
  "time.rule.inHoursOnWeekdays": "{every}, {hours} on {working, select, true {working days} other {weekdays}}",
  "time.rule.inMonths": "{rule}, in {months} only",
  "time.rule.workingDaysOnly": "{rule}, on working days only",
  "time.rule.workingHoursOnly": "{rule}, during working hours only",
  /** Where an occurrence goes if it falls on a day off. */
  "time.rule.orWorkingDay": "{rule}, or the working day {direction, select, before {before} other {after}}",

  // Rare rules
  // A rule with no sentence above is a `time.every` and a row of these. Weeks and days of the year list positions.
  "time.label.months": "months: {list}",
  "time.label.weeks": "week of the year: {list}",
  "time.label.yearDays": "day of the year: {list}",
  "time.label.dates": "day of the month: {list}{clamped, select, true { (or last day)} other {}}",
  "time.label.days": "days: {list}",
  "time.label.times": "times: {list}",
  "time.label.hours": "hours: {list}",
  "time.label.minutes": "minutes past the hour: {list}",
  "time.label.workingHours": "working hours: {list}",
  "time.label.positions": "of these, only the {list}",

  // Times that can't be used
  // `{x, date, …}` takes a style from ../date-styles.ts. Zone names such as Europe/Berlin stay as they are.
  "time.error.noTime": "No time was given. Say when: a day, a time of day, or how long from now.",
  "time.error.passed":
    "{asked, date, moment} has already passed: it is now {now, date, moment} in {zone}. Give a time in the future.",
  "time.error.datePassed": "{date, date, day} has already passed. Give a date from {today, date, day} on.",
  "time.error.tooFar": "That is too far away. Use a time between the years 1 and {year}.",
  "time.error.noSuchDate": 'The date "{text}" does not exist. Check the month and the day.',
  "time.error.noSuchWeek": 'The week "{text}" does not exist. A year has 52 or 53 weeks.',
  "time.error.noSuchTime": '"{text}" is not a time of day. Give one from 00:00 to 23:59.',
  "time.error.wrongWeekday":
    "{date, date, date} is a {date, date, weekday}, not a {said, date, weekday}. Which of the two was meant?",
  "time.error.fraction":
    "I can't count a fraction of a day, week, month or year. Use a smaller unit, such as 36 hours.",
  "time.error.noZone":
    "Slack has no time zone for this person. Say which time zone or city to use, or set one in Slack's preferences.",
  "time.error.unknownZone":
    '"{name}" is not a known time zone. Name the place, as in America/New_York, Europe/Berlin or Asia/Kolkata, or use UTC.',
  "time.error.ambiguousZone":
    '"{name}" can mean more than one time zone. Name the place, as in America/New_York, Europe/Berlin or Asia/Kolkata, or use UTC.',
  "time.error.unknownRegion":
    'I have no public holidays for "{region}". Use a country code such as JP, or one with its state such as DE-BY.',
  "time.error.unknownState": 'I have no public holidays for "{region}". Use {country}, or one of these: {states}.',
  "time.error.interval": "A repeat's interval must be a whole number from 1 to {most, number}.",
  "time.error.count":
    "A repeat can be set to run from 1 to {most, number} times, within {years} years. For more, give it an end date or no end.",
  "time.error.tooFrequent": "That repeat is too frequent. Its occurrences must be at least {minutes} minutes apart.",
  "time.error.neverFires": "That repeat would never fire: no date matches all of its parts. Change or drop one.",
  "time.error.neverInWorkingTime":
    "That repeat would never fire: no working day or hour matches all of its parts. Change or drop one.",
  "time.error.endsBeforeStart": "That repeat would end before it first fires. Give it a later end or an earlier start.",
  "time.error.nothingLeft":
    "That would leave the repeat with no time to fire before it ends. Change its end, or cancel it.",
  "time.error.emptyHours": "Working hours must end at another time than they start.",
  "time.error.workingTimeNeedsRepeat":
    "Working days and working hours only apply to a repeat. Add a repeat, or leave them out.",
  "time.error.orWorkingDayAllDay":
    "A repeat that runs through the day can't move to another working day. Keep it to working days instead.",
  "time.error.endNeedsRepeat": "Only a repeat can have an end date.",
  "time.error.pauseNeedsRepeat": "Only a repeat can be paused and resumed.",
  "time.error.skipNeedsRepeat": "Only a repeat can skip dates. Move this reminder, or cancel it.",
  "time.error.backwardRange": "That would end on {to, date, day}, before it starts on {from, date, day}.",
  "time.error.tooManyExceptions":
    "A repeat can have at most {most, number} skipped dates or ranges, and as many moved occurrences.",
  "time.error.cannotShift":
    "No rule can say that repeat moved by this much. Give its new day and time, or move just one occurrence.",
  "time.error.oneOfSeveralTimes":
    "This repeat has several times a day, which must all be at the same minutes past the hour. Keep the minutes, or choose another repeat.",
  "time.error.noOccurrence": "This reminder has no coming occurrence on {date, date, day}.",
  "time.error.movedToSkip": "This repeat skips {date, date, day}. Choose another day, or resume it first.",
  "time.error.movedOntoAnother":
    "This repeat already comes at about {time, date, moment}. Choose another time, or skip the one that you meant to move.",
};
