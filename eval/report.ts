import { markdownTable } from "markdown-table";
import { quantile, sum } from "simple-statistics";
import type { Tokens } from "../src/agent/stream.ts";
import type { Evaluation } from "./evaluate.ts";
import type { Result } from "./score.ts";

const HEADINGS = ["Kind", "Right", "False claims", "Model calls a turn", "Median turn", "p95 turn"];

function summary(kind: string, results: Result[]): string[] {
  const right = results.filter(({ mistakes }) => mistakes.length === 0).length;
  const latencies = results.flatMap(({ turns }) => turns.map(({ ms }) => ms));
  return [
    kind,
    `${right} of ${results.length} (${((100 * right) / results.length).toFixed(1)}%)`,
    String(results.filter(({ hasFalseClaim }) => hasFalseClaim).length),
    (sum(results.map(({ modelCalls }) => modelCalls)) / latencies.length).toFixed(2),
    ...[0.5, 0.95].map((share) => `${Math.round(quantile(latencies, share))} ms`),
  ];
}

function failure({ example, turns, mistakes }: Result): string {
  const conversation = example.turns.flatMap(({ say }, index) => {
    const said = turns[index]?.said;
    return [`Asker: ${say}`, ...(said ? [`Nudge: ${said.replaceAll("\n", " ")}`] : [])];
  });
  return [`**${example.name}**`, ...[...conversation, ...mistakes].map((line) => `- ${line}`)].join("\n");
}

export function report({ results, spent, notRun }: Evaluation): string {
  const kindOf = ({ example }: Result) => example.name.replace(/ \d+$/, "");
  const byKind = [...new Set(results.map(kindOf))].map((kind) =>
    summary(
      kind,
      results.filter((result) => kindOf(result) === kind),
    ),
  );
  const total = (kind: keyof Tokens) => sum(results.map(({ tokens }) => tokens[kind])).toLocaleString("en-US");
  return [
    ...results.filter(({ mistakes }) => mistakes.length > 0).map(failure),
    markdownTable([HEADINGS, ...byKind, summary("all", results)]),
    `Tokens: ${total("input")} in, ${total("output")} out, ${total("cache_read")} read from the cache, ` +
      `${total("cache_write")} written to it. About $${spent.toFixed(2)}.`,
    ...(notRun > 0 ? [`Stopped at the spending cap, with ${notRun} not run.`] : []),
  ].join("\n\n");
}
