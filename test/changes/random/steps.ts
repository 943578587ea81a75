// What can happen next. A step that doesn't apply just now does nothing.
import { ask, confirm, openHome, submit } from "../../reminders/scene.ts";
import { calls } from "../../support/claude.ts";
import { controls } from "../../support/reading.ts";
import { change, DAILY, editOnHome, refuseReminders, stop } from "../scene.ts";
import { DAY, dayOf, EVERYONE, HOUR, isUnfinished, OFFSETS } from "./model.ts";
import { labelOf } from "./run.ts";

const NAMES = Object.keys(OFFSETS);
const MOST_LIVE = 3;

const any = ({ random }, items) => (items.length > 0 ? random.pick(items) : undefined);
const some = ({ random }, least) => NAMES.toSorted(() => random.between(-1, 1)).slice(0, random.between(least, 4.5));
const hours = ({ random }, most) => (Math.ceil(random.between(0, 2 * most)) * HOUR) / 2;
const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
const whenOf = (at, name = "Berlin") => ({
  date: dateOf(dayOf(at, name)),
  time: new Date(at + OFFSETS[name]).toISOString().slice(11, 16),
});
const idsOf = (run, names) => names.map((name) => run.people[name].id);
const isLive = ({ model }, reminder) => model.comingOf(reminder).some(({ people }) => people.length > 0);
const live = (run, isFit = (_) => true) =>
  any(
    run,
    run.model.reminders.filter((it) => isLive(run, it) && isFit(it)),
  );
const liveRepeat = (run) => live(run, ({ once }) => !once);

async function update(run, reminder, input) {
  run.note(`update ${reminder.name} ${JSON.stringify(input)}`);
  await change(run.world, run.world.berlin, reminder.content, input);
}

/** A copy that this person can still answer, and its ping. */
function answerable(run, isFit) {
  const all = run.copies.flatMap(({ post, pings }) => pings.map((ping) => ({ post, ...ping })));
  return any(run, all.filter(isFit));
}

export const STEPS = {
  async set(run) {
    const { world, model, random } = run;
    if (model.reminders.filter((it) => isLive(run, it)).length >= MOST_LIVE) return;
    const [name, at] = [`job${model.reminders.length}`, model.now + 2 * HOUR + hours(run, 8)];
    const kind = random.pick(["once", "daily", "daily", "group", "rotation"]);
    const people = some(run, kind === "rotation" ? 3 : 1);
    const reminder = {
      ...{ name, content: `${name}v0`, people, isForGroup: kind === "group", leavers: [] },
      ...(kind === "once" ? { once: at } : { firstDay: dayOf(at), time: (at + OFFSETS.Berlin) % DAY }),
      ...{ skips: new Set(), settled: new Set() },
      turns: kind === "rotation" ? Array(50).fill(people).flat() : undefined,
      chase: random.chance(0.4) ? 3 * HOUR : undefined,
      warning: random.chance(0.4) ? 2 * HOUR : undefined,
    };
    const input = {
      ...{ content: reminder.content, when: whenOf(at), repeat: kind === "once" ? undefined : DAILY },
      people: kind === "group" ? [run.group.id] : idsOf(run, people),
      options: reminder.turns && ["rotate"],
      chase: reminder.chase && "PT3H",
      warn_before: reminder.warning && ["PT2H"],
    };
    run.note(`set ${kind} for ${kind === "group" ? model.group : people} ${JSON.stringify(input)}`);
    // A channel of its own, so that no post waits for Slack's pace.
    await world.schedule(input, { place: world.slack.addChannel(name, Object.values(run.people)) });
    model.reminders.push(reminder);
  },

  async reword(run) {
    const reminder = live(run);
    if (!reminder) return;
    const content = `${reminder.name}v${run.story.length}`;
    await update(run, reminder, { content });
    reminder.content = content;
  },

  async saveUnchanged(run) {
    const repeats = run.model.reminders.filter(({ once, isCancelled }) => !once && !isCancelled);
    if (repeats.length !== 1 || !isLive(run, repeats[0])) return;
    run.note(`save ${repeats[0].name} unchanged`);
    await editOnHome(run.world, run.world.berlin, "Repeating");
  },

  async move(run) {
    const reminder = live(run, ({ once, settled }) => !once || settled.size === 0);
    if (!reminder) return;
    const at = run.model.now + hours(run, 12);
    const { date, time } = whenOf(at);
    await update(run, reminder, { when: reminder.once ? { date, time } : { time } });
    if (reminder.once) reminder.once = at;
    else {
      // If today's has come, the new time starts tomorrow.
      const [next] = run.model.timesOf({ ...reminder, skips: new Set() });
      Object.assign(reminder, { firstDay: next.key, time: (at + OFFSETS.Berlin) % DAY });
    }
  },

  async skip(run) {
    const reminder = liveRepeat(run);
    if (!reminder) return;
    const from = dayOf(run.model.now) + run.random.pick([0, 1, 2]);
    const to = from + run.random.pick([0, 0, 1]);
    await update(run, reminder, { skip: { from: dateOf(from), to: dateOf(to) } });
    reminder.skips.add(from).add(to);
  },

  async pause(run) {
    const reminder = liveRepeat(run);
    if (!reminder) return;
    await update(run, reminder, { pause: true });
    reminder.isPaused = true;
  },

  async resume(run) {
    const isHeld = ({ isPaused, skips }) => isPaused || [...skips].some((day) => day > dayOf(run.model.now));
    const reminder = any(
      run,
      run.model.reminders.filter((it) => isHeld(it) && !it.isCancelled),
    );
    if (!reminder) return;
    await update(run, reminder, { resume: true });
    if (!reminder.isPaused) reminder.skips.clear();
    reminder.isPaused = false;
  },

  async changePeople(run) {
    const reminder = live(run, ({ turns, isForGroup, settled }) => !turns && !isForGroup && settled.size === 0);
    if (!reminder) return;
    const people = some(run, 1);
    await update(run, reminder, { people: idsOf(run, people) });
    run.note(`  that is, ${people}`);
    run.model.excuse(
      reminder,
      reminder.people.filter((name) => !people.includes(name)),
    );
    reminder.people = people;
  },

  async leave(run) {
    const reminder = live(run, (it) => run.model.peopleOf(it).length > (it.turns ? 2 : 1));
    const name =
      reminder &&
      any(
        run,
        run.model.peopleOf(reminder).filter((it) => it !== "Berlin"),
      );
    if (!name) return;
    run.note(`${name} leaves ${reminder.name}`);
    await stop(run.world, run.people[name], reminder.content);
    run.model.excuse(reminder, [name]);
    reminder.leavers.push(name);
    for (const list of ["people", "turns"]) reminder[list] &&= reminder[list].filter((it) => it !== name);
  },

  async cancel(run) {
    const reminder = any(
      run,
      run.model.reminders.filter(({ isCancelled }) => !isCancelled),
    );
    if (!reminder) return;
    run.note(`cancel ${reminder.name}`);
    await stop(run.world, run.world.berlin, reminder.content);
    run.model.excuse(reminder, NAMES);
    reminder.isCancelled = true;
  },

  async snooze(run) {
    const { post, status } =
      answerable(run, (it) => it.status?.state === "waiting" && controls(it.post).includes("1 hour")) ?? {};
    if (!post) return;
    const [person, wakeAt] = [run.people[status.name], run.model.now + hours(run, 26)];
    run.note(`snooze ${labelOf({ status })} until ${Object.values(whenOf(wakeAt))}`);
    await run.world.click(person, post, "Pick a time…");
    await submit(run.world, person, whenOf(wakeAt, status.name));
    Object.assign(status, { state: "snoozed", wakeAt });
  },

  async done(run) {
    const { post, status } = answerable(run, (ping) => ping.status && isUnfinished(ping.status)) ?? {};
    if (!post) return;
    run.note(`Done ${labelOf({ status })}`);
    await run.world.click(run.people[status.name], post, "Done");
    // Whether Done has dropped a post that was waiting depends on when that was last tried.
    run.lastDone = run.model.isRefused ? undefined : { status, state: status.state };
    status.state = "done";
  },

  async doneAtWarning(run) {
    const isAhead = ({ reminder, key, name }) =>
      reminder && run.model.comingOf(reminder).some((it) => it.key === key && it.people.includes(name));
    const ping = answerable(run, isAhead);
    if (!ping) return;
    run.note(`Done ${labelOf(ping)}`);
    await run.world.click(run.people[ping.name], ping.post, "Done");
    ping.reminder.settled.add(`${ping.key} ${ping.name}`);
    run.lastDone = undefined;
  },

  async undo(run) {
    const { status, state } = run.lastDone ?? {};
    if (!status || status.reminder.isCancelled || !run.model.peopleOf(status.reminder).includes(status.name)) return;
    run.note(`Undo ${labelOf({ status })}`);
    const person = run.people[status.name];
    await run.world.click(person, await openHome(run.world, person), "Undo", "Recently done");
    run.lastDone = undefined;
    status.state = state;
  },

  async skipNext(run) {
    const { world, model } = run;
    const name = run.random.pick(NAMES);
    // Home lists a group's reminder for whoever has left the group unheard.
    const isListed = (it) => name === "Berlin" || it.isForGroup || it.people.includes(name);
    const isTheirs = (it) => !it.once && !it.isCancelled && isListed(it);
    const [reminder, ...others] = model.reminders.filter(isTheirs);
    const next = reminder && model.comingOf(reminder).find(({ people }) => people.includes(name));
    if (!next || others.length > 0 || reminder.turns || reminder.isForGroup || model.away[name].size > 0) return;
    run.note(`${name} skips the next ${reminder.name}`);
    const home = await openHome(world, run.people[name]);
    await world.click(run.people[name], home, "Skip next", "Repeating");
    reminder.settled.add(`${next.key} ${name === "Berlin" ? EVERYONE : name}`);
    run.lastDone = undefined;
  },

  async timeOff(run) {
    const name = run.random.pick(NAMES);
    const [person, days] = [run.people[name], run.model.away[name]];
    const from = dayOf(run.model.now, name) + run.random.pick([0, 1]);
    const input = days.has(from) ? { clear_away: true } : { away: { from: dateOf(from), to: dateOf(from + 1) } };
    run.note(`${name} ${JSON.stringify(input)}`);
    await ask(run.world, person, person.dm, "Note this.", calls("update_settings", { ...input, last_step: true }));
    await confirm(run.world, person);
    if (input.away) days.add(from).add(from + 1);
    else days.clear();
  },

  async regroup(run) {
    const [members, lost] = [some(run, 1), run.random.chance(0.5)];
    run.note(`the group is now ${members}${lost ? ", unheard" : ""}`);
    await run.group.setMembers(
      members.map((name) => run.people[name]),
      { lost },
    );
    run.model.group = members;
  },

  async refuseOrRecover(run) {
    const { world, model } = run;
    if (!model.isRefused && run.recoveredAt === model.now) return;
    model.isRefused = !model.isRefused;
    run.note(model.isRefused ? "Slack refuses reminders" : "Slack recovers");
    if (model.isRefused) run.recover = refuseReminders(world, { error: "service_unavailable" });
    else {
      run.recover();
      run.recoveredAt = model.now;
      await world.travelBy({ seconds: 31 });
    }
  },

  async restart(run) {
    const downtime = run.random.pick([0, hours(run, 5), hours(run, 30)]);
    run.note(`restart, after ${downtime / HOUR} hours`);
    run.model.passTo(run.model.now + downtime);
    await run.world.restart({ at: downtime && run.model.now });
  },

  wait: (run) => run.waitUntil(run.model.now + hours(run, 9)),
};

const WEIGHTS = { wait: 9, set: 3, snooze: 4, done: 3, move: 2, resume: 3, undo: 2, doneAtWarning: 2 };

export const WEIGHTED = Object.keys(STEPS).flatMap((name) => Array(WEIGHTS[name] ?? 1).fill(name));
