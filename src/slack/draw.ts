import { type CardKinds, isExecuted } from "../actions/action.ts";
import { actionOf, type Card, findCard } from "../actions/card-queries.ts";
import { CARD_SOURCE } from "../actions/cards.ts";
import type { Workspace } from "../actions/workspace.ts";
import { DamagedRow, unlessDamaged } from "../db/stored-json.ts";
import { type Translator, translatorFor } from "../messages/translator.ts";
import { EDIT_SOURCE } from "../notes/edits.ts";
import { findEdit } from "../notes/queries.ts";
import type { Draw } from "../outbox/poster.ts";
import { type Named, translatorOf } from "../people/directory.ts";
import { isDm } from "../place.ts";
import { inBatches } from "../plumbing/in-batches.ts";
import { mapInTimeSlices } from "../plumbing/time-slices.ts";
import { isEditable } from "../reminders/actions/editable.ts";
import { checkedCopy } from "../reminders/firing/last-checks.ts";
import { type Copy, loadCopies } from "../reminders/occurrences/copies.ts";
import { DELIVERY_SOURCE, fallbackOf } from "../reminders/occurrences/deliveries.ts";
import { safeMarkdown } from "./markup.ts";
import { actions, button } from "./views/blocks.ts";
import { type CardRow, cardView } from "./views/card.ts";
import { noticeView, replyView } from "./views/message.ts";
import { noteEditView } from "./views/note-edit.ts";
import { reminderView } from "./views/reminder.ts";

/** Draws the outbox's posts, each from its rows as they are now, in its reader's language. */
export function createDraw(workspace: Workspace, kinds: CardKinds): Draw {
  const { directory } = workspace;
  const sources: Record<string, Draw> = {
    [CARD_SOURCE]: drawCard(workspace, kinds),
    [DELIVERY_SOURCE]: drawDelivery(workspace),
    [EDIT_SOURCE]: drawEdit(workspace),
  };
  return async (post, sent) => {
    const { content, user } = post;
    if (content.type === "stored") {
      const draw = sources[content.source];
      if (!draw) throw new DamagedRow("unknown source");
      return draw(post, sent);
    }
    const t = await translatorOf(directory, user);
    if (content.type === "notice") {
      if ((content.until ?? Infinity) <= workspace.store.now()) return undefined;
      const { text, blocks = [] } = noticeView(t.say(content.message), content.ping ? user : undefined);
      const offer = content.button && button(t.say(content.button.label), content.button.action, content.button.value);
      return { text, blocks: [...blocks, ...actions(offer)] };
    }
    const paragraphs = [
      content.opening && t.say(content.opening),
      content.markdown,
      ...(content.closing ?? []).map(t.say),
    ];
    return replyView(await safeMarkdown(paragraphs.filter(Boolean).join("\n\n"), directory));
  };
}

function drawCard(workspace: Workspace, kinds: CardKinds): Draw {
  return async ({ id, user }) => {
    const [card, t] = await Promise.all([findCard(workspace.store.db, id), translatorOf(workspace.directory, user)]);
    return card && cardView(card, await describeRows(workspace, kinds, card, t), t);
  };
}

export function describeRows(workspace: Workspace, kinds: CardKinds, card: Card, t: Translator): Promise<CardRow[]> {
  return mapInTimeSlices(card.proposals, async (proposal) => {
    const { kind, input } = actionOf(kinds, proposal);
    const times = { askedAt: card.created_at, confirmedAt: proposal.decided_at ?? undefined };
    const description = await kind.describe(workspace, input, { t, asker: card.asker, place: card.place, ...times });
    return { proposal, kind, description, isEditable: !isExecuted(kind) && isEditable(kind) };
  });
}

function drawDelivery(workspace: Workspace): Draw {
  const { store, directory } = workspace;
  // A burst is claimed in batches, and each batch is read in one go.
  const load = inBatches((ids: string[]) => loadCopies(store.db, ids));
  return async (post, sent) => {
    const stored = await load(post.id);
    if (!stored) return undefined;
    const seen = sent ? stored.read() : unlessDamaged(stored.read);
    if (!seen)
      return noticeView((await translatorOf(directory, post.user))("delivery.damaged", { content: stored.content }));
    const copy = sent ? seen : await checkedCopy(workspace, seen, post.place);
    if (!copy) return undefined;

    const isRedirected = sent ? sent.redirected === 1 : post.redirected;
    const redirectedTo = isRedirected ? fallbackOf(copy.delivery, copy.occurrence) : undefined;
    const posting = {
      sentAt: sent?.posted_at ?? store.now(),
      isRedraw: Boolean(sent),
      redirectedTo: redirectedTo?.id,
    };
    const { id, style } = redirectedTo ?? readerOf(copy);
    // Anyone may snooze an announcement, and only its owner's language is stored with it.
    const isStored = !copy.occurrence.isAnnouncement || id === copy.occurrence.owner.id;
    return reminderView(copy, posting, await (isStored ? translatorFor(style) : translatorOf(directory, id)));
  };
}

/** A DM is in its recipient's language, and a post that people share is in its owner's. */
function readerOf({ delivery, occurrence }: Copy): Named {
  const [first, ...others] = delivery.people;
  return isDm(delivery.place.channel) && first && others.length === 0 ? first : occurrence.owner;
}

function drawEdit({ store, directory }: Workspace): Draw {
  return async ({ id }) => {
    const edit = await findEdit(store.db, id);
    return edit && noteEditView(edit, await translatorOf(directory, edit.user_id));
  };
}
