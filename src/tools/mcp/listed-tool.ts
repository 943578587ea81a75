import type { Tool } from "@anthropic-ai/sdk/resources/messages";
import { Ajv2020 } from "ajv/dist/2020.js";
import { z } from "zod";
import { oneLine, shorten, storable } from "../../plumbing/text.ts";
import { ToolError } from "../../tool-error.ts";
import type { ToolInput } from "../outside/outside-tool.ts";
import { checkSchemaLimits } from "../outside/schema-limits.ts";

const MAX_DESCRIPTION = 4000;

const listedSchema = z.object({
  name: z.string(),
  description: z.string().nullish(),
  inputSchema: z.looseObject({ type: z.literal("object"), properties: z.record(z.string(), z.unknown()).optional() }),
  execution: z.object({ taskSupport: z.string().optional() }).nullish(),
});

const OPTIONS = { strict: false, validateFormats: false, allErrors: true, logger: false } as const;

/** Patterns are left to the server: its dialect may not be JavaScript's, and a slow one would stall the bot. */
const createAjv = (validateSchema: boolean) =>
  new Ajv2020({ ...OPTIONS, validateSchema }).removeKeyword("pattern").removeKeyword("id");

/** Shared, since compiling the schema of schemas takes longer than a server's whole list. */
const schemaChecker = createAjv(true);

export interface ListedTool {
  /** What its server calls it. */
  name: string;
  definition: Tool;
  /** Returns the input untouched, or throws a `ToolError` if it doesn't fit the schema. */
  check(input: ToolInput): ToolInput;
}

export interface DroppedTool {
  name: string;
  reason: string;
}

/** Sorts a server's list into what can be offered and what can't. */
export function readListing(prefix: string, listing: unknown[]): { tools: ListedTool[]; dropped: DroppedTool[] } {
  // Ajv keeps all that it compiles, so each list has its own.
  const ajv = createAjv(false);
  const tools = new Map<string, ListedTool>();
  const dropped: DroppedTool[] = [];
  for (const listed of listing) {
    try {
      const tool = readTool(prefix, listed, ajv);
      if (tools.has(tool.definition.name)) throw new Error("another tool has its name");
      tools.set(tool.definition.name, tool);
    } catch (error) {
      const name = oneLine(String((listed as { name?: unknown } | null)?.name), 100);
      dropped.push({ name, reason: oneLine((error as Error).message, 200) });
    }
  }
  // A server may list in any order, and the prompt stays cached only while the order is the same.
  return { tools: [...tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), dropped };
}

function readTool(prefix: string, listed: unknown, ajv: Ajv2020): ListedTool {
  const wellFormed = JSON.parse(JSON.stringify(listed), (_, it) => (typeof it === "string" ? storable(it) : it));
  const { data, error } = listedSchema.safeParse(wellFormed);
  if (error) throw new Error(`its ${error.issues[0]?.path.join(".") || "entry"} is not valid`);
  if (data.execution?.taskSupport === "required") throw new Error("it runs only as an MCP task");

  // MCP allows dots in a name, and Claude doesn't.
  const name = `${prefix}__${data.name.replaceAll(".", "_")}`;
  if (!/^[\w.-]+$/.test(data.name)) throw new Error("its name may have only letters, digits, _, - and dots");
  if (name.length > 64) throw new Error("with the server's name, its name is over 64 characters");

  const { $schema: _dialect, $id: _id, $async: _async, ...schema } = data.inputSchema;
  checkSchemaLimits(schema);
  schemaChecker.validateSchema(schema, true);
  const fits = ajv.compile(schema);

  const description = shorten(data.description ?? "", MAX_DESCRIPTION) || undefined;
  return {
    name: data.name,
    definition: { name, description, input_schema: schema, eager_input_streaming: true },
    check(input) {
      if (fits(input)) return input;
      throw new ToolError(`Invalid input. ${shorten(ajv.errorsText(fits.errors, { dataVar: "input" }), 2000)}`);
    },
  };
}
