import type { User, View } from "./model.ts";
import { APP_ID, BOT_ID, BOT_USER_ID, type Channel, type Message, type SharedFile, TEAM_ID } from "./model.ts";
import type { Workspace } from "./workspace.ts";

/** The workspace's objects in the shapes that Slack sends. */
export function wireUser(user: User) {
  return {
    id: user.id,
    team_id: user.teamId,
    name: user.name.toLowerCase().replaceAll(" ", "."),
    real_name: user.name,
    profile: { real_name: user.name, display_name: user.name },
    tz: user.tz,
    deleted: user.deleted,
    is_bot: user.isBot,
    is_restricted: user.isGuest,
  };
}

export function wireChannel({ id, name, kind, members, archived }: Channel) {
  if (kind === "im") return { id, is_im: true, is_archived: archived, user: [...members][0] };
  return {
    id,
    name,
    is_channel: kind !== "mpim",
    is_im: false,
    is_mpim: kind === "mpim",
    is_private: kind !== "channel",
    is_archived: archived,
    is_member: members.has(BOT_USER_ID),
  };
}

export function wireFile({ url }: Workspace, { id, name, mimetype, content }: SharedFile) {
  const address = `${url}/files/${id}/${encodeURIComponent(name)}`;
  return {
    id,
    name,
    title: name,
    mimetype,
    filetype: name.split(".").at(-1),
    size: content.length,
    // Slack doesn't serve a PDF from its viewing address, and neither does the stand-in.
    url_private: mimetype === "application/pdf" ? `${url}/viewer/${id}` : address,
    url_private_download: address,
  };
}

export function wireMessage(workspace: Workspace, message: Message, withMetadata = true) {
  const author = workspace.users.get(message.user);
  const hasFiles = message.files.length > 0;
  const replies = message.threadTs ? 0 : workspace.timeline(message.channel, message.ts).length;
  return {
    type: "message",
    ts: message.ts,
    thread_ts: replies > 0 ? message.ts : message.threadTs,
    user: message.user,
    team: author?.teamId,
    text: message.text,
    attachments: message.attachments,
    ...(replies > 0 && { reply_count: replies }),
    ...(author?.teamId !== TEAM_ID && { user_team: author?.teamId }),
    ...(author?.isBot &&
      (author.id === BOT_USER_ID ? { bot_id: BOT_ID, app_id: APP_ID } : { bot_id: `B${author.id}` })),
    ...(message.blocks.length > 0 && { blocks: message.blocks }),
    ...(hasFiles && { subtype: "file_share", files: message.files.map((file) => wireFile(workspace, file)) }),
    ...(message.editedTs && { edited: { user: message.user, ts: message.editedTs } }),
    ...(withMetadata && { metadata: message.metadata }),
  };
}

export function wireView({ user: _user, errors: _errors, ...view }: View, values: object = {}) {
  return { ...view, team_id: TEAM_ID, app_id: APP_ID, bot_id: BOT_ID, state: { values } };
}
