import { useState } from "react";
import { Menu } from "../blocks/menu.tsx";
import { useSession } from "../state/session.ts";

const LANGUAGES = [
  { value: "en-US", label: "English" },
  { value: "de-DE", label: "Deutsch" },
  { value: "es-ES", label: "Español" },
  { value: "fr-FR", label: "Français" },
  { value: "ja-JP", label: "日本語" },
  { value: "zh-CN", label: "简体中文" },
  { value: "zh-TW", label: "繁體中文" },
];
const nameOfZone = (zone = "") => zone.replaceAll("_", " ");
/** Chromium lists these only under old names, such as Calcutta, or not at all. */
const UNLISTED = ["Asia/Kolkata", "Asia/Kathmandu", "Asia/Ho_Chi_Minh", "Asia/Yangon", "Europe/Kyiv", "UTC"];
const ZONES = [...new Set([...Intl.supportedValuesOf("timeZone"), ...UNLISTED])]
  .sort()
  .map((zone) => ({ value: zone, label: nameOfZone(zone) }));

/** The viewer's own preferences in Slack, and the way to those that the bot keeps. */
export function Profile() {
  const { viewer, act, go, notify } = useSession();
  const [typed, setTyped] = useState("");
  const zones = ZONES.filter(({ label }) => label.toLowerCase().includes(typed.trim().toLowerCase()));

  function showTimeOff() {
    go({ channel: viewer.dm, home: true });
    notify("Time off is under Settings, here on Nudge's Home tab.");
  }

  return (
    <section className="profile">
      <h2>{viewer.name}'s settings</h2>
      <Menu
        label="Time zone"
        className="select"
        items={zones}
        onSearch={setTyped}
        onPick={({ value: tz }) => act({ type: "change_profile", changes: { tz } })}
      >
        {nameOfZone(viewer.tz)}
      </Menu>
      <Menu
        label="Language"
        className="select"
        items={LANGUAGES}
        onPick={({ value: locale }) => act({ type: "change_profile", changes: { locale } })}
      >
        {LANGUAGES.find(({ value }) => value === viewer.locale)?.label}
      </Menu>
      <button type="button" popoverTarget="extras" popoverTargetAction="hide" onClick={showTimeOff}>
        Time off…
      </button>
    </section>
  );
}
