import { expect, test } from "vitest";
import { read, readCommand, readKeyless } from "./monday-noon.ts";

const MONDAYS = { when: { time: "09:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO" };
const ROTATION = { people: ["U1", "U2", "U3"], options: ["rotate"] };

test.each([
  ["<@U1> every Monday at 9am to take on-call", { people: ["U1"] }],
  ["<@U1> and <@U2> to take on-call every Monday at 9am", { people: ["U1", "U2"] }],
  ["me &amp; <@U2> every Monday at 9am to take on-call", { people: ["U9", "U2"] }],
  ["<!subteam^S1|@ops> every Monday at 9am to take on-call", { people: ["S1"] }],
  ["<@U1> <@U2> <@U3> in turn every Monday at 9am to take on-call", ROTATION],
  ["<@U1>, <@U2> and <@U3>, rotating, every Monday at 9am to take on-call", ROTATION],
  ["<@U1> <@U2> <@U3> every Monday at 9am in turn to take on-call", ROTATION],
  ["<@U1> every Monday at 9am to take on-call, chase every 2 hours", { people: ["U1"], chase: "PT2H" }],
  ["<@U1> to take on-call every Monday at 9am, chase every day until done.", { people: ["U1"], chase: "P1D" }],
  [
    "<@U1> <@U2> <@U3> rotating every Monday at 9am to take on-call, chase every 30 mins",
    { ...ROTATION, chase: "PT30M" },
  ],
])("remind %s", (text, fields) => {
  const expected = { input: { content: "take on-call", ...MONDAYS, ...fields } };
  expect(read(`remind ${text}`, { asker: "U9" }).input).toEqual(expected.input);
  expect(readCommand(text, { asker: "U9" }).input).toEqual(expected.input);
});

test("the same words are text in quotation marks, or with no comma", () => {
  expect(read('remind <@U1> tomorrow to "speak at 9 in turn to win"').input).toEqual({
    content: "speak at 9 in turn to win",
    when: { add: "P1D" },
    people: ["U1"],
  });
  expect(read("remind me to chase every 2 hours").input).toEqual({
    content: "chase",
    when: {},
    repeat: "FREQ=HOURLY;INTERVAL=2",
  });
});

test("“privately” is kept with no model", () => {
  expect(readKeyless("remind me privately tomorrow to ask for a raise").input.private).toBe(true);
});

test.each([
  "<@U1> at 9am their time tomorrow to cut the release",
  "<@U1> <@U2> weekdays at 9:30am each in their own time to post status",
  "<@U1> <@U2> to post status every weekday at 9:30am in their own time zones",
])("someone else's zone is never left in the text: %s", (text) => {
  expect(readCommand(text)).toBeUndefined();
  expect(readKeyless(`remind ${text}`).unreadable.key).toBe("phrases.unreadTime");
});

test("a wish for a warning goes to the model from /nudge too", () => {
  expect(readCommand("me tomorrow at 3pm to submit, warn me an hour before")).toBeUndefined();
});
