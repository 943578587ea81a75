import { describe, expect, test } from "vitest";
import { english } from "../../src/messages/translator.ts";
import { berlinAt, firings, MONDAY_NOON, marked, read, readCommand, readKeyless, unmarked } from "./monday-noon.ts";

/** The first time of the likeliest reading, and of the one that the card offers. */
function readings(time, context = MONDAY_NOON) {
  const { input, otherWhen } = readKeyless(`remind me ${time} to pay`, context);
  expect(input.content).toBe("pay");
  expect(readCommand(`me to pay ${time}`, context)).toEqual({ input, otherWhen });
  return [input.when, otherWhen].filter(Boolean).flatMap((when) => firings({ ...input, when }, 1, context));
}

describe("a doubtful time", () => {
  test.each([
    ["at 5", "01-04 17:00", "01-05 05:00"],
    ["tomorrow at 9", "01-05 09:00", "01-05 21:00"],
    ["tomorrow at 3:30", "01-05 15:30", "01-05 03:30"],
    ["today at 8:30", "01-04 20:30"],
    ["at 1430", "01-04 14:30"],
    ["at half past 4", "01-04 16:30", "01-05 04:30"],
    ["every Friday at four", "01-08 16:00", "01-08 04:00"],
    ["tonight", "01-04 20:00", "01-04 22:00"],
    ["tonight at 12", "01-04 23:59"],
    ["Friday at midnight", "01-08 23:59", "01-08 00:00"],
    ["Friday at 12am", "01-08 00:00"],
    ["next Friday", "01-15 09:00", "01-08 09:00"],
    ["next Monday at 10am", "01-11 10:00", "01-18 10:00"],
    ["next month", "02-01 09:00", "02-04 09:00"],
    ["on 3/4", "03-04 09:00", "04-03 09:00"],
    ["on 25/12/27", "12-25 09:00"],
    ["on Dec 25", "12-25 09:00"],
    ["on Friday March 20", "03-20 09:00", "03-19 09:00"],
    ["on the last Friday of the month", "01-29 09:00"],
    ["tomorow at 4pm", "01-05 16:00"],
    ["at 3pm EST", "01-04 21:00"],
    ["at 9pm Tokyo time", "01-04 13:00"],
  ])("%s goes to the model, or with none is %s", (time, ...expected) => {
    expect(read(`remind me ${time} to pay`)).toBeUndefined();
    expect(readings(time)).toEqual(expected);
  });

  test.each([
    ["at 8:30", "07:00", { locale: "en-US" }, "01-04 08:30", "01-04 20:30"],
    ["at 8:30", "16:00", { locale: "en-US" }, "01-04 20:30", "01-05 08:30"],
    ["at 8:30", "22:00", { locale: "en-US" }, "01-05 08:30", "01-05 20:30"],
    ["at 8:30", "16:00", { locale: "de-DE", clock: "12" }, "01-04 20:30", "01-05 08:30"],
    ["at 8:30", "16:00", { locale: "de-DE" }, "01-05 08:30"],
    ["at 8:30", "16:00", { locale: "en-US", clock: "24" }, "01-05 08:30"],
    ["at 08:30", "16:00", { locale: "en-US" }, "01-05 08:30"],
    ["at 10:00", "10:05", { locale: "en-US" }, "01-05 10:00", "01-04 22:00"],
    ["at 10:00", "12:00", { locale: "en-US" }, "01-05 10:00", "01-04 22:00"],
    ["at 10", "12:00", { locale: "en-US" }, "01-05 10:00", "01-04 22:00"],
    ["at 10:00", "19:00", { locale: "en-US" }, "01-04 22:00", "01-05 10:00"],
    ["at 7:30", "12:00", { locale: "en-US" }, "01-04 19:30", "01-05 07:30"],
    ["at 3", "16:00", { locale: "en-US" }, "01-05 15:00", "01-05 03:00"],
    ["at 1", "23:00", { locale: "en-US" }, "01-05 01:00", "01-05 13:00"],
    ["on 3/4", "12:00", { locale: "en-GB" }, "04-03 09:00", "03-04 09:00"],
    ["on 3.4.2027", "12:00", { locale: "de-DE" }, "04-03 09:00", "03-04 09:00"],
    ["on 3/4", "12:00", { locale: "ja-JP" }, "03-04 09:00", "04-03 09:00"],
  ])("%s, said at %s with %j, is %s", (time, said, style, ...expected) => {
    expect(readings(time, { ...berlinAt(`2027-01-04T${said}:00`), style })).toEqual(expected);
  });

  test("8:30 in the afternoon goes to the model on a 12-hour clock", () => {
    expect(read("remind me at 8:30 to pay", berlinAt("2027-01-04T16:00:00"))).toBeUndefined();
  });

  test("10:00 at noon is a plain phrase, and 10 is not", () => {
    expect(firings(read("remind me at 10:00 to pay").input, 1)).toEqual(["01-05 10:00"]);
    expect(read("remind me at 10 to pay")).toBeUndefined();
  });

  test("an abbreviation that fits the asker's zone means that zone", () => {
    const zoneFor = (zone) => readKeyless("remind me at 3pm CST to pay", { zone }).input.when.timezone;
    expect([zoneFor("Asia/Taipei"), zoneFor("Europe/Berlin")]).toEqual([undefined, "America/Chicago"]);
  });

  test.each([
    ["every day at 9am and 5pm", "01-04 17:00", "01-05 09:00", "01-05 17:00"],
    ["every day until Wednesday", "01-05 09:00", "01-06 09:00"],
    ["every Friday until Jan 15", "01-08 09:00", "01-15 09:00"],
    ["on the 1st and 15th of every month", "01-15 09:00", "02-01 09:00", "02-15 09:00"],
    ["every weekend", "01-09 09:00", "01-10 09:00", "01-16 09:00"],
    ["every Sat-Mon", "01-09 09:00", "01-10 09:00", "01-11 09:00"],
  ])("repeats %s", (time, ...expected) => {
    expect(read(`remind me ${time} to pay`)).toBeUndefined();
    expect(firings(readKeyless(`remind me ${time} to pay`).input, 3)).toEqual(expected);
  });
});

describe("with no model", () => {
  test.each([
    ["remind me in 20 minutes to [review this PR]", "01-04 12:20"],
    ["remind me at 3pm to [buy milk or bread]", "01-04 15:00"],
    ["remind me on Dec 25 to [call him back]", "12-25 09:00"],
    ["remind me tomorrow to [call Sam] at 3pm", "01-05 15:00"],
    ["remind me to [finish the report by Friday]", "01-08 09:00"],
    ["remind me to [book the room for 2pm] tomorrow", "01-05 09:00"],
    ["remind me to [swim after work] on Friday", "01-08 09:00"],
    ["remind me to [check that all is good] Fri 3pm", "01-08 15:00"],
    ["remind me to [say good morning] tomorrow", "01-05 09:00"],
    ["remind me to [keep the client happy] tomorrow", "01-05 09:00"],
    ["remind me of [the audit] tomorrow", "01-05 09:00"],
    ["remind me on Monday to [sun the plants]", "01-11 09:00"],
    ["Thanks! Also, remind me tomorrow [call the bank]", "01-05 09:00"],
  ])("%s", (phrase, time) => {
    const { input } = readKeyless(unmarked(phrase));
    expect([input.content, ...firings(input, 1)]).toEqual([marked(phrase), time]);
  });

  test.each([
    ["remind me qwerty to feed the cat", "couldn't read “qwerty” as a time"],
    ["remind me to call Sam wensday at 4pm", "“wensday at 4pm”"],
    ["remind me to ping Sam in 2 business days", "“in 2 business days”"],
    ["remind me in 2 hours at 5pm to pay", "“in 2 hours at 5pm”"],
    ["remind me to stretch every day except holidays", "“every day except holidays”"],
    ["remind me to feed the cat", "couldn't find a time"],
    ["remind me in 20 minutes", "not what to remind you of"],
    ["remind me today at 9am to pay", "already passed"],
    ["remind @sam tomorrow to pay", "who to remind from “@sam”"],
    ["remind <#C1|eng> and <#C2|ops> tomorrow to pay", "who to remind from “ops”"],
    ["<!channel> I have a dentist, remind me tomorrow", "couldn't read “channel I have a dentist,”"],
    [`remind me tomorrow to ${"pay ".repeat(10_000)}`, "too long"],
  ])("refusal %# says which part is at fault", (text, words) => {
    expect(english.say(readKeyless(text).unreadable)).toContain(words);
    expect(read(text)).toBeUndefined();
  });

  test.each([
    "",
    "I'll take a look after lunch",
    "see you tomorrow at 3pm",
    "that reminds me, lunch tomorrow?",
    "don't remind me tomorrow to pay",
    "she said remind me tomorrow to pay",
  ])("%j is chatter", (text) => {
    expect(readKeyless(text)).toBeUndefined();
  });
});
