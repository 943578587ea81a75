import type { Generated, Kysely } from "kysely";

export type Db = Kysely<Tables>;

/** Times are epoch milliseconds, flags are 0 or 1, and structured values are JSON text, on both engines. */
export interface Tables {
  inbox: JobTable;
  outbox: JobTable;
  received: { key: string; at: number };
  threads: {
    id: string;
    listening_to: string | null;
    heard_ts: string;
    read_ts: string;
    fingerprint: string | null;
    active_at: number;
    /** Only the upgrade from 0.1.0 reads it. */
    talked_at: number | null;
  };
  history: { seq: Generated<number>; thread_id: string; user_id: string; message: string; written_at: number };
  /** Who wrote each message of a history, and everyone whose id is in it. */
  history_people: { user_id: string; seq: number };
  /** The base64 of the images and PDFs in a history, in parts. */
  attachments: { id: string; part: number; seq: number; data: string };
  cards: {
    id: string;
    asker: string;
    space: string;
    thread_id: string | null;
    request_ts: string | null;
    place: string;
    intro: string | null;
    revision: number;
    created_at: number;
    ping_at: number | null;
    expires_at: number | null;
  };
  proposals: {
    id: string;
    card_id: string;
    position: number;
    revision: number;
    kind: string;
    input: string;
    subject: string | null;
    due_at: number | null;
    /** An executed action goes on from `confirmed` to `running`, and then to `done`, `failed` or `uncertain`. */
    state: "open" | "confirmed" | "cancelled" | "replaced" | "expired" | "failed" | "running" | "done" | "uncertain";
    reason: string | null;
    overtaken_by: string | null;
    decided_at: number | null;
  };
  proposal_people: { user_id: string; proposal_id: string };
  reminders: {
    id: string;
    owner: string;
    content: string;
    spec: string;
    position: string;
    asked_in: string | null;
    posts_in: string | null;
    state: "active" | "finished" | "cancelled" | "unreadable";
    repeats: number;
    has_groups: number;
    revision: number;
    due_at: number | null;
    next_at: number | null;
    changed_at: number;
  };
  reminder_people: { user_id: string; reminder_id: string };
  occurrences: {
    id: string;
    reminder_id: string;
    due_at: number;
    arrived: number;
    content: string;
    details: string;
    reported: number;
    nudged_at: number | null;
  };
  recipient_statuses: {
    occurrence_id: string;
    user_id: string;
    reminder_id: string;
    name: string;
    delivery_id: string | null;
    due_at: number;
    state: "waiting" | "snoozed" | "done" | "excused";
    superseded: number;
    wake_at: number | null;
    chases: number;
    undo: string | null;
    changed_at: number;
  };
  deliveries: { id: string; occurrence_id: string; user_id: string | null; due_at: number; details: string };
  messages: { id: string; channel: string; ts: string; thread_ts: string; redirected: number; posted_at: number };
  notes: {
    id: string;
    space: string;
    path: string;
    content: string;
    bytes: number;
    shared: number;
    bom: number;
    last_edit: string | null;
    changed_at: number;
  };
  note_edits: {
    id: string;
    space: string;
    path: string;
    user_id: string;
    before: string | null;
    diff: string;
    previous_edit: string | null;
    undone: number;
    made_at: number;
  };
  audit: { seq: Generated<number>; at: number; action: string; user_id: string | null; subject: string };
  usage: { key: string; period: number; amount: number };
  model_calls: {
    seq: Generated<number>;
    at: number;
    user_id: string | null;
    input: number;
    output: number;
    cache_read: number;
    cache_write: number;
    searches: number;
  };
  token_holds: { job: number; lease: string; amount: number };
  people: { id: string; settings: string; last_zone: string | null };
}

/** The inbox and the outbox have one shape, so that one lease mechanism serves both. */
interface JobTable {
  seq: Generated<number>;
  lane: string;
  priority: number;
  user_id: string;
  subject: string | null;
  paced_by: string | null;
  payload: string;
  progress: string | null;
  attempts: number;
  token: string | null;
  available_at: number;
  created_at: number;
}
