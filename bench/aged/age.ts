import { DAY } from "../../src/plumbing/durations.ts";
import { occurrenceOf } from "../../src/reminders/occurrences/occurrences.ts";
import { prose } from "../requests.ts";
import { inBulk, onceAt, reminderFor, ZONE } from "../seed.ts";

/** Thirty days are kept, so a week of it is waiting to be pruned. */
const SPAN = 37 * DAY;
const AUDIT_SPAN = 97 * DAY;

const quoted = (value: unknown) => `'${JSON.stringify(value)}'`;

/** Gives each reminder `each` past occurrences, with their deliveries, statuses, messages, audit rows and history. */
export function age(url: string, each: number): Promise<void> {
  const now = Date.now();
  const sample = reminderFor({ id: "USEED", name: "Colleague" }, { channel: "CSEED" }, onceAt(now));
  const {
    id: _,
    reminderId,
    dueAt,
    hasArrived,
    content,
    ...occurrence
  } = occurrenceOf(sample, { at: now, schedule: onceAt(now) }, true);
  const delivery = { kind: "first", zone: ZONE, place: sample.spec.place, people: [sample.spec.owner] };
  const message = { role: "user", content: prose(300) };

  const rounds = `with recursive rounds (n) as (select 0 union all select n + 1 from rounds where n < ${each - 1})`;
  const past = "from rounds cross join reminders order by n, id";
  const id = "(1000 + n) || '-' || id";
  const timeOver = (span: number) => `${now - span} + n * cast(${Math.floor(span / each)} as bigint)`;
  const at = timeOver(SPAN);
  const statements = [
    `occurrences (id, reminder_id, due_at, arrived, content, details, reported)
      select ${id}, id, ${at}, 1, content, ${quoted(occurrence)}, 0`,
    `deliveries (id, occurrence_id, due_at, details) select ${id}, ${id}, ${at}, ${quoted(delivery)}`,
    `recipient_statuses (occurrence_id, user_id, reminder_id, name, delivery_id, due_at, state, superseded, chases, changed_at)
      select ${id}, owner, id, 'Colleague', ${id}, ${at}, 'done', 1, 0, ${at}`,
    `messages (id, channel, ts, thread_ts, redirected, posted_at) select ${id}, posts_in, ${id}, ${id}, 0, ${at}`,
    `audit (at, action, user_id, subject) select ${timeOver(AUDIT_SPAN)}, 'done', owner, ${id}`,
    `history (thread_id, user_id, message, written_at) select posts_in || ':' || id, owner, ${quoted(message)}, ${at}`,
  ].map((rows) => `${rounds} insert into ${rows} ${past}`);
  return inBulk(url, [
    `insert into threads (id, heard_ts, read_ts, active_at)
      select posts_in || ':' || id, '', '', ${now} from reminders`,
    ...statements,
    "insert into history_people (user_id, seq) select user_id, seq from history",
  ]);
}
