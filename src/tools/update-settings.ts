import { z } from "zod";
import { prepare } from "../actions/perform.ts";
import { changeSettings } from "../reminders/actions/settings.ts";
import { WEEKDAYS } from "../time/zone/wall-clock.ts";
import { datesField, lastStepField } from "./fields.ts";
import { defineAction } from "./tool.ts";

const weekday = z.string().transform((name, context) => {
  const typed = name.trim().toLowerCase();
  const index = WEEKDAYS.findIndex((day) => typed.length > 1 && day.toLowerCase().startsWith(typed));
  if (index === -1) context.addIssue("must be one of monday…sunday");
  return index + 1;
});

const orAuto = <Value extends string>(value: Value | undefined) =>
  value === "auto" ? null : (value as Exclude<Value, "auto">);

export const updateSettings = defineAction({
  name: "update_settings",
  description:
    "Proposes a change to the speaker's own settings, on a card by DM. " +
    "Use it for time off, which excuses only them from every repeat, and for holidays, working time or language. " +
    "It can't change anyone else's. Returns the proposal's id.",
  input: z.strictObject({
    away: datesField.optional().describe("Adds time off, both dates included."),
    clear_away: z.boolean().optional().describe("Drops the time off that they had."),
    holidays: z.string().optional().describe('A region such as JP or DE-BE, or "none".'),
    working_days: z.array(weekday).optional().describe("monday…sunday"),
    working_hours: z.strictObject({ start: z.string().optional(), end: z.string().optional() }).optional(),
    default_time: z.string().optional(),
    clock: z.enum(["12", "24", "auto"]).optional(),
    language: z.string().optional().describe('A tag such as de, or "auto".'),
    last_step: lastStepField,
  }),
  step: (_, { t }) => ({ title: t("step.update") }),
  propose(input, { workspace, asker }) {
    const wanted = {
      addAway: input.away,
      keepAway: input.clear_away ? [] : undefined,
      holidays: input.holidays || undefined,
      workingDays: input.working_days,
      workingHours: input.working_hours,
      defaultTime: input.default_time || undefined,
      clock: orAuto(input.clock),
      language: orAuto(input.language || undefined),
    };
    return prepare(workspace, asker, changeSettings, wanted);
  },
});
