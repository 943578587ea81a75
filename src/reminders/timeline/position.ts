import { z } from "zod";
import { specSchema } from "../spec.ts";

/** Whose turns come: first those in `fixed`, which swaps have put out of order, then `order` over and over. */
const turnsSchema = z.object({ order: z.array(z.string()), fixed: z.array(z.string()) });

export type Turns = z.output<typeof turnsSchema>;

/** `hasCome` marks a time that they have had already, in the zone that they moved from. */
const settledSchema = z.object({ at: z.number(), user: z.string().optional(), hasCome: z.boolean().optional() });

/** How far a reminder has got. */
export const positionSchema = z.object({
  /** Nothing at or before this instant is still to fire. */
  firedThrough: z.number(),
  /** Later times that are dealt with already, for one person or for everyone. */
  settled: z.array(settledSchema).default([]),
  /** For each zone, the local time that came last, so that a move west can't bring it again. */
  lastCame: z.record(z.string(), z.number()).optional(),
  /** Unset until a rotation has moved on from the order of its recipients. */
  turns: turnsSchema.optional(),
  /** Who was last told that a turn is coming. `user` is unset once a change has taken that turn from them. */
  told: z.object({ at: z.number(), user: z.string().optional() }).optional(),
});

export type Position = z.output<typeof positionSchema>;

export const timelineSchema = z.object({ spec: specSchema, position: positionSchema });

export type Timeline = z.output<typeof timelineSchema>;

/** The times that one person has skipped, or was done with early. */
export function forgone({ settled }: Position): { at: number; user: string }[] {
  return settled.flatMap(({ at, user, hasCome }) => (user && !hasCome ? { at, user } : []));
}

/** Without `user`, it asks whether the time is dealt with for everyone. */
export function isSettled({ settled }: Position, at: number, user?: string): boolean {
  return settled.some((entry) => entry.at === at && (entry.user ?? user) === user);
}
