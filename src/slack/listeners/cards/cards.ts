import type { App } from "@slack/bolt";
import {
  beginEdit,
  type CardClick,
  cancelCard,
  confirmCard,
  dropProposal,
  editProposal,
  switchToAlternative,
  tryAgain,
} from "../../../actions/decisions.ts";
import { InputError } from "../../../messages/input-error.ts";
import { isEditable } from "../../../reminders/actions/editable.ts";
import type { CardCommand } from "../../views/card.ts";
import type { RetryTarget } from "../../views/executed-row.ts";
import { editForm, patchFrom, type Shown } from "../edit-form.ts";
import { onClick } from "../handling/clicks.ts";
import { actor, type ListenerContext } from "../handling/listener-context.ts";
import { onSubmit } from "../handling/submissions.ts";

export function listenToCards(app: App, deps: ListenerContext): void {
  const { workspace, kinds } = deps;
  const { store } = workspace;

  async function editableAt(click: CardClick, position: number) {
    const { action, scope } = await beginEdit(store, kinds, click, position);
    const { kind, input } = action;
    if (!isEditable(kind)) throw new InputError("card.rowClosed");
    return { kind, input, scope };
  }

  onClick<CardCommand>(
    app,
    deps,
    "card",
    async ({ value: [verb, cardId, revision, position], user, message, open }) => {
      const click: CardClick = { cardId, revision, user, clickUrl: message?.url, ephemeral: message?.ephemeral };
      if (verb === "confirm") return confirmCard(workspace, kinds, click);
      if (verb === "cancel") return cancelCard(store, click);
      if (verb === "remove") return dropProposal(store, click, position);
      if (verb === "switch") return switchToAlternative(workspace, kinds, click, position);
      const [{ kind, input }, asker] = await Promise.all([editableAt(click, position), actor(deps, user)]);
      const head = {
        callback: "edit-proposal",
        submit: asker.t("form.updateCard"),
        state: { cardId, revision, position },
      };
      await open(await editForm(workspace, asker, head, kind.resultOf(input)));
    },
  );

  onClick<RetryTarget>(app, deps, "execution", ({ value: { position, ...card }, user, message }) =>
    tryAgain(store, { ...card, user, clickUrl: message?.url, ephemeral: message?.ephemeral }, position),
  );

  type State = { cardId: string; revision: number; position: number; shown: Shown };
  onSubmit<State>(
    app,
    deps,
    "edit-proposal",
    async ({ asker, values, state: { cardId, revision, position, shown } }) => {
      const click = { cardId, revision, user: asker.person.id };
      const { kind, input, scope } = await editableAt(click, position);
      const patch = patchFrom(values, shown, kind.resultOf(input).spec);
      const edited = await kind.edit(workspace, { ...asker, scope }, input, patch);
      await kind.authorize(workspace, scope, edited);
      await editProposal(store, click, position, { kind, input: edited });
      return {};
    },
  );
}
