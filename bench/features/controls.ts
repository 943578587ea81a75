import { elapsed } from "../figures.ts";
import { type Feature, FILE, type Scene } from "./scene.ts";

/** The heading of the rows that can be edited. Those above it have already come. */
const UPCOMING = "Upcoming";
const FAR_AHEAD = { date: `${new Date().getFullYear() + 2}-01-15`, time: "10:00" };

const onCard =
  (label: string): Feature =>
  async (scene) =>
    scene.stage.timeClick(scene.person, await scene.openCard(), label);

const onFired =
  (label: string): Feature =>
  async (scene) =>
    scene.stage.timeClick(scene.person, await scene.firedReminder(), label);

async function openFromHome(scene: Scene, label: string): Promise<number> {
  const home = await scene.home();
  return scene.toModal(() => scene.person.click(home, label, label === "Edit" ? UPCOMING : ""));
}

/** Opening the form and submitting it, together. */
const formOnHome =
  (label: string, entries: (scene: Scene) => Record<string, string>): Feature =>
  async (scene) =>
    (await openFromHome(scene, label)) + (await scene.toHome(() => scene.submit(entries(scene))));

const newText = ({ stage, content }: Scene) => ({ content: stage.slack.workspace.nextTs() + content.slice(20) });

export const controls: Record<string, Feature> = {
  "Card: Confirm": onCard("Confirm"),
  "Card: Cancel": onCard("Cancel"),
  "Card: Edit, open and submit": async (scene) => {
    const card = await scene.openCard();
    const opening = await scene.toModal(() => scene.person.click(card, "Edit"));
    const submit = () => scene.submit(newText(scene));
    return opening + (await scene.stage.timeToChange(() => card.editedTs, submit));
  },
  "Reminder: Done": onFired("Done"),
  "Reminder: snooze": onFired("1 hour"),
  "Reminder: pick a time, open and submit": async (scene) => {
    const reminder = await scene.firedReminder();
    const opening = await scene.toModal(() => scene.person.click(reminder, "Pick a time…"));
    const submit = () => scene.submit(FAR_AHEAD);
    return opening + (await scene.stage.timeToChange(() => reminder.editedTs, submit));
  },
  "Message shortcut": (scene) => {
    const message = scene.person.write(scene.channel, scene.content);
    return scene.toModal(() => scene.person.shortcut(message));
  },
  "Home: open": (scene) => elapsed(() => scene.home()),
  "Home: New reminder, open and submit": formOnHome("New reminder", (scene) => ({ ...newText(scene), ...FAR_AHEAD })),
  "Home: Edit, open and submit": formOnHome("Edit", newText),
  "Home: Settings, open and submit": formOnHome("Settings", () => ({ defaultTime: "08:30" })),
  "Home: Cancel": async (scene) => {
    const home = await scene.home();
    return scene.toHome(() => scene.person.click(home, "Cancel", UPCOMING));
  },
  "Home: Files": (scene) => openFromHome(scene, "Files"),
  "Files: Download": async (scene) => {
    await openFromHome(scene, "Files");
    const files = await scene.stage.until(() => scene.person.modal);
    return scene.toUpload(() => scene.person.click(files, "Download", FILE));
  },
};

export const erase: Feature = async (scene) => {
  const home = await scene.home();
  return scene.toHome(() => scene.person.click(home, "Erase my data"));
};
