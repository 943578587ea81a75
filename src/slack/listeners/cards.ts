import type { App } from "@slack/bolt";
import {
  beginEdit,
  type CardClick,
  cancelCard,
  confirmCard,
  dropProposal,
  editProposal,
  switchReading,
} from "../../reminders/decisions.ts";
import { revisePlan } from "../../reminders/revise.ts";
import type { CardCommand } from "../views/card.ts";
import { onClick } from "./clicks.ts";
import type { Listening } from "./listening.ts";
import { planForm, revisionFrom, type Shown } from "./plan-form.ts";
import { onSubmit } from "./submissions.ts";

export function listenToCards(app: App, deps: Listening): void {
  const { services } = deps;

  onClick<CardCommand>(
    app,
    deps,
    "card",
    async ({ value: [verb, cardId, revision, position], user, message, open }) => {
      const click: CardClick = { cardId, revision, user, clickUrl: message?.url, ephemeral: message?.ephemeral };
      if (verb === "confirm") return confirmCard(services, click);
      if (verb === "cancel") return cancelCard(services, click);
      if (verb === "remove") return dropProposal(services, click, position);
      if (verb === "switch") return switchReading(services, click, position);
      const { plan } = await beginEdit(services, click, position);
      const state = { cardId, revision, position };
      await open(planForm({ callback: "edit-proposal", title: "Edit reminder", submit: "Update card", state }, plan));
    },
  );

  type State = { cardId: string; revision: number; position: number; shown: Shown };
  onSubmit<State>(
    app,
    deps,
    "edit-proposal",
    async ({ asker, values, state: { cardId, revision, position, shown } }) => {
      const click = { cardId, revision, user: asker.person.id };
      const change = await beginEdit(services, click, position);
      const wanted = revisionFrom(values, shown, change.plan);
      const edited = { ...change, plan: await revisePlan(services, asker, change.plan, wanted) };
      if (edited.kind === "set" && wanted.when) edited.otherReading = undefined;
      await editProposal(services, click, position, edited);
      return {};
    },
  );
}
