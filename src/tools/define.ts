// What the package exports. It imports nothing of Nudge's, so that its types stand alone in dist/.
import type { z } from "zod";

/** Who asked, and where. It comes from Slack's event, never from the model. */
export interface ToolAsker {
  /** A Slack member id, such as `U012AB3CD`. */
  id: string;
  name: string;
  /** An IANA name. Unset if Slack has none for this person. */
  zone?: string;
  /** The id of the channel or DM where the answer goes. */
  channel: string;
}

export interface CallContext {
  asker: ToolAsker;
  /** Aborted at the time limit, and when Nudge stops. */
  signal: AbortSignal;
}

export interface Described<Input extends z.ZodObject = z.ZodObject> {
  /** Up to 64 letters, digits, `_` and `-`. */
  name: string;
  /** For the model: what it does, when to use it, when not to, and what comes back. */
  description: string;
  /** Both tells the model what to send and checks what it sent. */
  input: Input;
}

interface Limits {
  /** The ids of the only channels where it may be used. */
  channels?: string[];
  /** The ids of the only people who may use it. */
  users?: string[];
  /** Default 60. */
  timeoutSeconds?: number;
}

export interface ToolSpec<Input extends z.ZodObject = z.ZodObject> extends Described<Input>, Limits {
  /** Returns text or a JSON value for the model. It may be repeated after a crash, so it should only read. */
  run(input: z.output<Input>, context: CallContext): unknown;
}

export interface ActionSpec<Input extends z.ZodObject = z.ZodObject> extends Described<Input>, Limits {
  /** One line of plain text for the card, which also shows the whole input. */
  describe?(input: z.output<Input>): string | Promise<string>;
  /** Runs at most once for each click on Confirm. Returns text or a JSON value for the model. */
  execute(input: z.output<Input>, context: CallContext): unknown;
}

/** Plain data, so it is recognised whichever copy of this package made it. */
export type Defined<Kind extends "tool" | "action", Spec> = Spec & { readonly defines: Kind };

/**
 * `defineTool` before it is given a type. Nudge's own tools give it another.
 * @alias
 */
export const asTool = <Spec>(spec: Spec): Defined<"tool", Spec> => ({ ...spec, defines: "tool" });

/** @alias */
export const asAction = <Spec>(spec: Spec): Defined<"action", Spec> => ({ ...spec, defines: "action" });

/** A tool that answers at once, with no card. */
export const defineTool: <Input extends z.ZodObject>(spec: ToolSpec<Input>) => Defined<"tool", ToolSpec<Input>> =
  asTool;

/** A tool that changes something, and so waits on a card until the person who asked clicks Confirm. */
export const defineAction: <Input extends z.ZodObject>(
  spec: ActionSpec<Input>,
) => Defined<"action", ActionSpec<Input>> = asAction;
