import { expect, test, vi } from "vitest";
import { createLog } from "../../src/log.ts";
import { Calendars } from "../../src/people/calendars.ts";
import { cancelSeries } from "../../src/reminders/actions/series.ts";
import { fireFollowUps } from "../../src/reminders/firing/follow-ups.ts";
import { createScheduler, fireDueReminders } from "../../src/reminders/firing/scheduler.ts";
import { loadCopies, mentionedStatuses } from "../../src/reminders/occurrences/copies.ts";
import { lockReminder, saveRows } from "../../src/reminders/queries.ts";
import { toRow } from "../../src/reminders/rows.ts";
import { planSchedule } from "../../src/time/schedule.ts";
import { gate } from "../support/claude.ts";
import { usesPostgres } from "../support/database.ts";
import { openReplicas, rowsIn } from "./scene.ts";

const DAY = 86_400_000;
const calendars = new Calendars();
const log = createLog("silent");

/** Stores daily reminders, and moves the clock to their first time. `change` damages the first. */
async function makeDue({ one, clock }, { count = 1, recipients = 1, byDm = false, change = (spec) => spec } = {}) {
  const context = { now: clock.now, zone: "UTC", defaultTime: "09:00" };
  const schedule = planSchedule({ when: { time: "12:00" }, repeat: "FREQ=DAILY" }, context);
  const person = (_, index) => ({ id: `U${index}`, name: "Berlin", style: { locale: "en-GB" }, byDm });
  const people = Array.from({ length: recipients }, person);
  const place = { channel: "C1", threadTs: "1.0" };
  const spec = { content: "stretch", owner: people[0], schedules: [schedule], recipients: people, place };
  const reminder = { spec, position: { firedThrough: clock.now, settled: [] }, revision: 0, state: "active" };
  const calendarOf = await calendars.load(one.db, []);
  const rows = Array.from({ length: count }, (_, index) =>
    toRow({ ...reminder, id: `r${index}` }, calendarOf, clock.now),
  );
  rows[0].spec = JSON.stringify(change(spec));
  await one.transaction((tx) => saveRows(tx, rows));
  clock.now = schedule.first;
}

const runScheduler = (store) => createScheduler({ store, calendars }, log)();
const fireDue = (tx) => fireDueReminders(tx, calendars, log);
const fireSnoozes = (tx) => fireFollowUps(tx, calendars, log);

/** The copies in the outbox that someone is still waiting for. */
async function queued(store) {
  const posts = (await rowsIn(store, "outbox")).map((row) => JSON.parse(row.payload));
  const ids = posts.filter((post) => post.dueAt).map(({ id }) => id);
  const copies = ids.length > 0 ? (await loadCopies(store.db, ids)).map((stored) => stored.read()) : [];
  return copies.filter((copy) => mentionedStatuses(copy).some(({ state }) => state === "waiting"));
}

async function deliverAndSnooze({ one, clock }, wait) {
  await runScheduler(one);
  await one.db.deleteFrom("outbox").execute();
  clock.now += wait;
  await one.db
    .updateTable("recipient_statuses")
    .set({ state: "snoozed", wake_at: clock.now })
    .where("user_id", "=", "U0")
    .execute();
}

test("replicas that fire at once queue each post once, even with twenty DMs for every reminder", async () => {
  const replicas = await openReplicas();
  await makeDue(replicas, { count: 200, recipients: 20, byDm: true });
  await Promise.all([replicas.one, replicas.other].map(runScheduler));
  const ids = (await queued(replicas.one)).map(
    ({ delivery, occurrence }) => occurrence.reminderId + delivery.place.channel,
  );
  expect([ids.length, new Set(ids).size]).toEqual([4000, 4000]);
});

test.each([
  ["no schedule", (spec) => ({ ...spec, schedules: [] })],
  ["a place with no channel", (spec) => ({ ...spec, place: { channel: {} } })],
])("a reminder with %s is set aside, and the rest of its batch fires", async (_, change) => {
  const replicas = await openReplicas();
  await makeDue(replicas, { count: 3, change });
  await runScheduler(replicas.one);
  expect((await queued(replicas.one)).map((post) => post.occurrence.reminderId).sort()).toEqual(["r1", "r2"]);
});

test("a bug in firing one reminder is logged, holds up no other, and is tried again", async () => {
  const replicas = await openReplicas();
  const { one, clock } = replicas;
  await makeDue(replicas, { count: 2, change: (spec) => ({ ...spec, recipients: [{ ...spec.owner, id: "UBUG" }] }) });
  const dueAt = clock.now;
  const standard = await calendars.load(one.db, []);
  const buggy = { load: async () => (id) => (id === "UBUG" ? undefined.weekdays : standard(id)) };
  const error = vi.fn();
  await one.transaction((tx) => fireDueReminders(tx, buggy, { error }));
  expect(error.mock.calls).toMatchObject([[{ err: expect.any(TypeError), reminder: "r0" }, expect.any(String)]]);
  expect((await queued(one)).map(({ occurrence }) => occurrence.reminderId)).toEqual(["r1"]);

  clock.now += 60_000;
  await runScheduler(one);
  expect((await queued(one)).map(({ delivery }) => delivery.dueAt)).toEqual([dueAt, dueAt]);
});

test("one person's snooze until the next occurrence doesn't keep it from the others", async () => {
  const replicas = await openReplicas();
  await makeDue(replicas, { recipients: 2 });
  await deliverAndSnooze(replicas, DAY);
  await runScheduler(replicas.one);
  expect((await queued(replicas.one)).map((post) => post.delivery.people.length)).toEqual([2]);
});

/** Runs `second` from start to finish, or until it has to wait, while `first` has yet to commit. */
async function overlap({ one, other }, first, second) {
  const [begun, finished] = [gate(), gate()];
  const firstDone = one.transaction(async (tx) => {
    await first(tx);
    begun.open();
    await finished.opened;
  });
  await begun.opened;
  const secondDone = other.transaction(second);
  if (second === cancelIt) finished.open();
  await secondDone;
  finished.open();
  await firstDone;
}

const cancelIt = async (tx) =>
  cancelSeries({ tx, user: "U0", calendars }, await lockReminder(tx, "r0"), { key: "since.cancelled" });

test.runIf(usesPostgres).each([
  ["an occurrence", fireDue],
  ["a snooze", fireSnoozes],
])("a cancel that overlaps the firing of %s leaves nothing to post, whichever began first", async (_, fire) => {
  for (const [first, second] of [
    [fire, cancelIt],
    [cancelIt, fire],
  ]) {
    const replicas = await openReplicas();
    await makeDue(replicas);
    if (fire === fireSnoozes) await deliverAndSnooze(replicas, 60_000);
    await overlap(replicas, first, second);
    await runScheduler(replicas.one);
    expect(await queued(replicas.one)).toEqual([]);
    expect((await rowsIn(replicas.one, "recipient_statuses")).filter(({ state }) => state === "waiting")).toEqual([]);
  }
});
