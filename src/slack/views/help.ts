import { type MessageView, section } from "./blocks.ts";

export function helpView(): MessageView {
  const lines = [
    "*Set a reminder*",
    "`/nudge me to stretch in 20 minutes`",
    '`/nudge @someone "cut the release" on Wednesday at 9am`',
    "`/nudge #channel to post status every weekday at 9:30am`",
    "Or mention me or DM me, in your own words.",
    "",
    "*Manage them*",
    "`/nudge list` shows yours",
    "`/nudge list here` shows this channel's",
    "`/nudge files` shows this conversation's files",
    "`/nudge export` sends you a calendar file",
  ];
  return { text: "How to use /nudge", blocks: [section(lines.join("\n"))] };
}
