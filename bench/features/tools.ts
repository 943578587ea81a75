import { calls, reply, resultsIn, says, text, webSearch } from "../../test/support/claude.ts";
import { elapsed, several } from "../figures.ts";
import { DENTIST, prose } from "../requests.ts";
import { type Feature, FILE, type Scene } from "./scene.ts";

const EDITOR = "str_replace_based_edit_tool";
const ANSWER = "That is done.";

/** A whole turn: the call, its result, and the answer. */
async function use({ stage, person }: Scene, name: string, input: object): Promise<number> {
  stage.claude.script(calls(name, input), says(ANSWER));
  const took = await elapsed(() => stage.answerTo(person.write(person.dm, "Go on."), (it) => it.text === ANSWER));
  const [result] = resultsIn(stage.claude.lastRequest);
  if (result.isError) throw new Error(result.content);
  return took;
}

function propose(scene: Scene, name: string, input: object): Promise<number> {
  scene.stage.claude.script(calls(name, { ...input, last_step: true }));
  return elapsed(() => scene.stage.cardFor(scene.write()));
}

/** Gives the scene its files. The first has the full size. */
export async function addFiles(scene: Scene): Promise<void> {
  const { stage, person, sizes } = scene;
  const files = several(sizes.items, (n) => ({
    name: `file-${n}.txt`,
    content: `Title\n${prose(n === 0 ? sizes.fileBytes : 100)}`,
  }));
  stage.claude.script(says(ANSWER));
  await stage.answerTo(person.write(person.dm, "Keep these.", files));
}

export const tools: Record<string, Feature> = {
  "`get_current_datetime`": (scene) => use(scene, "get_current_datetime", { timezone: "Asia/Taipei" }),
  "`add_duration_to_datetime`": (scene) =>
    use(scene, "add_duration_to_datetime", {
      datetime: "2027-01-07T09:00:00",
      duration: scene.sizes.reminders,
      unit: "business_days",
    }),
  "`set_reminder`": (scene) => elapsed(() => scene.openCard()),
  "`set_reminder`, a repeat with a count": (scene) =>
    propose(scene, "set_reminder", { ...DENTIST, repeat: `FREQ=WEEKLY;BYDAY=MO,TH;COUNT=${scene.sizes.reminders}` }),
  "`list_reminders`": (scene) => use(scene, "list_reminders", {}),
  "`list_reminders`, a search": (scene) => use(scene, "list_reminders", { search: "release" }),
  "`update_reminder`": (scene) =>
    propose(scene, "update_reminder", { ids: scene.reminderIds, when: { time: "19:00" } }),
  "`cancel_reminder`": (scene) => propose(scene, "cancel_reminder", { ids: scene.reminderIds }),
  "Editor: `view`": (scene) => use(scene, EDITOR, { command: "view", path: FILE }),
  "Editor: `create`": (scene) =>
    use(scene, EDITOR, {
      command: "create",
      path: `/${scene.stage.slack.workspace.nextId("new")}.txt`,
      file_text: prose(scene.sizes.fileBytes / 10),
    }),
  "Editor: `str_replace`": (scene) =>
    use(scene, EDITOR, { command: "str_replace", path: FILE, old_str: "Title", new_str: "Title!" }),
  "Editor: `insert`": (scene) =>
    use(scene, EDITOR, { command: "insert", path: FILE, insert_line: 1, insert_text: "A line\n" }),
  "Undo an edit": async (scene) => {
    const { stage, person } = scene;
    await use(scene, EDITOR, { command: "insert", path: FILE, insert_line: 1, insert_text: "A mistake\n" });
    const { messages } = stage.slack.workspace;
    const diff = await stage.until(() => messages.findLast((it) => it.text.startsWith("Edited") && !it.editedTs));
    return stage.timeClick(person, diff, "Undo");
  },
  "`web_search`, with citations": (scene) => {
    const pages = several(scene.sizes.items, (n) => ({ url: `https://example.com/${n}`, title: `Page ${n}` }));
    const cited = pages.map((page) => text(prose(200), [page]));
    scene.stage.claude.script(reply([...webSearch("release dates", pages), ...cited]));
    return elapsed(() => scene.stage.answerTo(scene.write()));
  },
};
