import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { definitionOf, invalidInput, withoutNulls } from "../../agent/tool.ts";
import type { CallResult } from "../../call-result.ts";
import type { Log } from "../../log.ts";
import { SECOND } from "../../plumbing/durations.ts";
import { oneLine, storable } from "../../plumbing/text.ts";
import { unlessAborted } from "../../plumbing/unless-aborted.ts";
import { SetupError } from "../../setup-error.ts";
import { ToolError } from "../../tool-error.ts";
import type { ActionSpec, CallContext, Defined, ToolSpec } from "../define.ts";
import { limitFields } from "./access.ts";
import type { OutsideTool, ToolInput } from "./outside-tool.ts";
import { boundedResult } from "./results.ts";
import { checkSchemaLimits } from "./schema-limits.ts";

type Definition = Defined<"tool", ToolSpec> | Defined<"action", ActionSpec>;

const NAME = "must be up to 64 letters, digits, _ and -, with no __, which marks an MCP server's tools.";
const aFunction = z.custom((value) => typeof value === "function", "must be a function.");

/** A module in JavaScript has had no type check. Each message completes a sentence that starts with the field's name. */
const common = z.strictObject({
  name: z.string(NAME).regex(/^(?!.*__)[\w-]{1,64}$/, NAME),
  description: z.string("must be text.").trim().min(1, "must say what the tool does."),
  input: z.instanceof(z.ZodObject, { error: 'must be a z.object({…}), with the z from "nudge-slack".' }),
  ...limitFields,
});
const SHAPES = {
  tool: common.extend({ run: aFunction }),
  action: common.extend({ describe: aFunction.optional(), execute: aFunction }),
};

/** The tools among a module's exports. An export may also be a list or an object of them. */
export function readOwnTools(exports: object, builtInNames: string[], log: Log): OutsideTool[] {
  const isDefinition = (value: unknown): value is Definition => Object.hasOwn(SHAPES, Object(value).defines);
  const inside = (value: unknown) =>
    isDefinition(value) || typeof value !== "object" ? [value] : Object.values(value ?? {});
  const definitions = new Set(Object.values(exports).flatMap(inside).filter(isDefinition));
  if (definitions.size === 0) {
    throw new SetupError("NUDGE_TOOLS: The module exports no tool. Export what defineTool or defineAction returns.");
  }
  const taken = new Set(builtInNames);
  return [...definitions].map((definition) => {
    try {
      if (taken.has(definition.name)) throw new Error("another tool has that name. Rename it.");
      taken.add(definition.name);
      return ownTool(definition, log);
    } catch (error) {
      throw new SetupError(`NUDGE_TOOLS: The tool "${definition.name}" can't be used: ${(error as Error).message}`);
    }
  });
}

function ownTool(spec: Definition, log: Log): OutsideTool {
  const { defines, ...fields } = spec;
  const { data, error } = SHAPES[defines].safeParse(fields);
  if (error)
    throw new Error(error.issues.map(({ path, message }) => `${String(path[0] ?? "")} ${message}`.trim()).join(" "));
  const { channels, users, timeoutSeconds } = data;
  const definition = definitionOf(spec);
  checkSchemaLimits(definition.input_schema);

  async function parse(input: unknown) {
    const parsed = await spec.input.safeParseAsync(input);
    if (parsed.error) throw invalidInput(parsed.error);
    return parsed.data;
  }

  /** The card shows defaults too, unless the schema makes values that can't be stored and read back. */
  async function asShown(given: ToolInput, parsed: unknown): Promise<ToolInput> {
    const filledIn = JSON.parse(asJson(parsed));
    return isDeepStrictEqual((await spec.input.safeParseAsync(filledIn)).data, parsed) ? filledIn : given;
  }

  async function work(input: ToolInput, context: CallContext) {
    const parsed = await parse(input);
    if (spec.defines === "tool") return spec.run(parsed, context);
    // A card outlives a restart, and a new schema may drop a field that it showed or add one that it didn't.
    if (isDeepStrictEqual(await asShown(input, parsed), input)) return spec.execute(parsed, context);
    throw new ToolError("Nothing was run: the tool's input has changed since its card was made. Call it again.");
  }

  return {
    definition,
    needsConfirm: spec.defines === "action",
    access: { channels, users },
    async check(sent) {
      // A null can mean "clear this field", so it is dropped only if the schema has no place for it.
      const given = (await spec.input.safeParseAsync(sent)).success ? sent : (withoutNulls(sent) as ToolInput);
      const parsed = await parse(given);
      const summary = spec.defines === "action" ? await spec.describe?.(parsed) : undefined;
      return {
        input: await asShown(given, parsed),
        summary: oneLine(storable(String(summary ?? "")), 300) || undefined,
      };
    },
    async call(input, { asker, signal: stopped }) {
      const signal = AbortSignal.any([stopped, AbortSignal.timeout(Math.ceil(timeoutSeconds * SECOND))]);
      try {
        return resultOf(await unlessAborted(work(input, { asker, signal }), signal));
      } catch (error) {
        // The message may quote what someone wrote, so only the model reads it.
        log.warn({ tool: spec.name, error: Object(error).name }, "a tool from NUDGE_TOOLS threw");
        if (!signal.aborted && !hidesOutcome(error)) return boundedResult("failed", String(error));
        return boundedResult("uncertain", `The call was cut short (${Object(error).name}). It may have run.`);
      }
    },
  };
}

function asJson(value: unknown): string {
  return JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? `${inner}` : inner));
}

/** The work is done by now, so a value that can't be written must not make it count as failed. */
function resultOf(value: unknown): CallResult {
  try {
    return boundedResult("done", typeof value === "string" ? value : (asJson(value) ?? ""));
  } catch {
    return boundedResult("done", "[The tool returned something that is not JSON.]");
  }
}

/** A request that timed out or was cut off may still have reached the other side. */
function hidesOutcome(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const signs = /^(Timeout|Abort)Error |ECONNRESET|ECONNABORTED|ETIMEDOUT|UND_ERR_(SOCKET|(HEADERS|BODY)_TIMEOUT)/;
  return signs.test(`${error.name} ${Object(error).code}`) || hidesOutcome(error.cause);
}
