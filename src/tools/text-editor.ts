import { z } from "zod";
import type { ActionKind } from "../actions/action.ts";
import { prepare } from "../actions/perform.ts";
import { parseInput } from "../agent/tool.ts";
import type { Db } from "../db/tables.ts";
import { editNote } from "../notes/edits.ts";
import { notePath } from "../notes/files.ts";
import { inStyleOf, insertAfter, MAX_VIEW, replaceOnce, viewLines } from "../notes/lines.ts";
import { findNote, listNotes } from "../notes/queries.ts";
import { isDm, type Place, spaceOf } from "../place.ts";
import { newId } from "../plumbing/ids.ts";
import { ToolError } from "../tool-error.ts";
import type { NudgeTool } from "./tool.ts";

const path = z.string().transform(notePath);
const commandSchema = z.discriminatedUnion("command", [
  z.object({ command: z.literal("view"), path, view_range: z.tuple([z.int(), z.int()]).optional() }),
  z.object({ command: z.literal("create"), path, file_text: z.string() }),
  z.object({ command: z.literal("str_replace"), path, old_str: z.string().min(1), new_str: z.string().default("") }),
  z.object({ command: z.literal("insert"), path, insert_line: z.int(), insert_text: z.string() }),
]);
type Command = z.output<typeof commandSchema>;

const name = "str_replace_based_edit_tool";

/** Anthropic defines this tool and the model knows it by heart. We run it, over the conversation's notes. */
export const textEditor: NudgeTool = {
  name,
  definition: { type: "text_editor_20250728", name, max_characters: MAX_VIEW },
  step({ command, path, file_text, new_str, insert_text }, { t }) {
    const text = file_text ?? new_str ?? insert_text;
    return {
      title: t(command === "view" ? "step.read" : "step.write", { path: typeof path === "string" ? path : "…" }),
      details: typeof text === "string" ? text : undefined,
    };
  },
  async run(raw, { workspace, asker, place, task }) {
    const command = parseInput(commandSchema, raw);
    // Nobody watches a task, and what it reads on the web could tell it to open anything.
    if (task && command.path !== task.note?.path) {
      throw new ToolError(`This task may use only the file on its card: ${task.note?.path ?? "none"}.`);
    }
    const here = spaceOf(asker.scope);
    const space = task?.note?.space ?? here;
    // A task that reports by DM goes on after its owner has left the channel that its file is in.
    if (space !== here && !isDm(space) && !(await workspace.directory.members(space)).has(asker.person.id)) {
      throw new ToolError("This task's file belongs to a channel that its owner is no longer in.");
    }
    const applies = await prepare(workspace, asker, runCommand, { command, place, space });
    return { effect: { applies, editedNote: command.command === "view" ? undefined : command.path } };
  },
};

type Wanted = { command: Command; place: Place; space: string };

/** Even a view waits for the transaction, so that it sees the edits made earlier in the same response. */
const runCommand: ActionKind<Wanted & { id: string }, Wanted> = {
  name: "note edited",
  prepare: async (_workspace, _asker, wanted) => ({ ...wanted, id: newId() }),
  // A path can lead nowhere but to the files of the asker's conversation, or the one on a task's card.
  async authorize() {},
  async apply({ tx, user }, { command, ...edit }) {
    if (command.command === "view") return view(tx.db, edit.space, command);
    await editNote(tx, { ...edit, user, path: command.path }, (before) => edited(before, command));
    return { saved: command.path, shown: "The person sees the diff, with an Undo button." };
  },
  subjectOf: ({ command, id }) => (command.command === "view" ? undefined : id),
};

function missing(path: string): ToolError {
  return new ToolError(`There is no ${path} in this conversation. View / to list its files.`);
}

async function view(db: Db, space: string, { path, view_range }: Command & { command: "view" }) {
  const note = await findNote(db, space, path);
  if (note) return viewLines(note.content, view_range);
  const folder = path.replace(/\/?$/, "/");
  const files = (await listNotes(db, space)).filter((file) => file.path.startsWith(folder));
  if (files.length === 0 && folder !== "/") throw missing(path);
  return { directory: folder, files: files.map((file) => ({ path: file.path, bytes: file.bytes })) };
}

function edited(before: string | undefined, input: Exclude<Command, { command: "view" }>): string {
  if (input.command === "create") return before ? inStyleOf(before, input.file_text) : input.file_text;
  if (before === undefined) throw missing(input.path);
  if (input.command === "insert") return insertAfter(before, input.insert_line, input.insert_text);
  return replaceOnce(before, input.old_str, input.new_str);
}
