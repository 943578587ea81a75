import { z } from "zod";
import { viewDefinition } from "../block-kit.ts";
import { withIds } from "../controls.ts";
import type { View } from "../model.ts";
import { check, Refusal, Violation } from "../refusal.ts";
import { wireView } from "../wire.ts";
import type { Workspace } from "../workspace.ts";
import { method, optionalText } from "./method.ts";

const view = z.unknown();

export function showView(workspace: Workspace, user: string, type: View["type"], json: unknown, id?: string) {
  const definition = check(viewDefinition, json);
  if (definition.type !== type) throw new Violation("invalid_arguments", `expected a view of type ${type}`);
  withIds(definition.blocks);
  const shown = { ...definition, user, id: id ?? workspace.nextId("V"), hash: workspace.nextTs() };
  (type === "home" ? workspace.homes : workspace.modals).set(user, shown);
  return { view: wireView(shown) };
}

export const viewMethods = {
  "views.open": method(undefined, { trigger_id: z.string(), view }, (workspace, args) => {
    const trigger = workspace.triggers.get(args.trigger_id);
    if (!trigger) throw new Violation("invalid_trigger_id");
    if (trigger.used) throw new Violation("exchanged_trigger_id");
    trigger.used = true;
    return showView(workspace, trigger.user, "modal", args.view);
  }),

  "views.update": method(undefined, { view_id: z.string(), hash: optionalText, view }, (workspace, args) => {
    const shown = [...workspace.modals.values(), ...workspace.homes.values()].find(({ id }) => id === args.view_id);
    if (!shown) throw new Refusal("not_found");
    if (args.hash && args.hash !== shown.hash) throw new Refusal("hash_conflict");
    return showView(workspace, shown.user, shown.type, args.view, shown.id);
  }),

  "views.publish": method(undefined, { user_id: z.string(), view }, (workspace, args) => {
    if (!workspace.users.has(args.user_id)) throw new Refusal("user_not_found");
    return showView(workspace, args.user_id, "home", args.view, workspace.homes.get(args.user_id)?.id);
  }),
};
