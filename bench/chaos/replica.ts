import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

/** One `nudge serve`, started again whenever it ends, as a supervisor would. */
export class Replica {
  /** Set while it is up. */
  url: string | undefined;
  /** It has delivered a reminder since it started, which can be well before its socket is up. */
  isPosting = false;
  /** The times that it ended by itself after it was up. Refusing to start while Slack fails is not one. */
  crashes = 0;
  #child: ChildProcess;
  #isWanted = true;

  constructor(
    private readonly folder: string,
    private readonly env: Record<string, string>,
  ) {
    this.#child = this.#spawn();
    process.once("exit", () => this.#child.kill("SIGKILL"));
  }

  async kill(): Promise<void> {
    const ended = once(this.#child, "close");
    this.#child.kill("SIGKILL");
    await ended;
  }

  stop(): Promise<void> {
    this.#isWanted = false;
    return this.kill();
  }

  /** Whether it is up, and both queues are empty. */
  async isDrained(): Promise<boolean> {
    try {
      const metrics = await (await fetch(`${this.url}/metrics`, { signal: AbortSignal.timeout(5000) })).text();
      return metrics.match(/^nudge_queue_depth\S+ 0$/gm)?.length === 2;
    } catch {
      return false;
    }
  }

  #spawn(): ChildProcess {
    const child = spawn(process.execPath, [MAIN, "serve"], { cwd: this.folder, env: this.env });
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        appendFileSync(join(this.folder, "nudge.log"), `${line}\n`);
        if (line.includes("reminder delivered")) this.isPosting = true;
        if (line.includes("Nudge is running")) this.url = JSON.parse(line).url;
      });
    }
    child.on("close", (_code, signal) => {
      if (this.url && signal !== "SIGKILL") this.crashes++;
      this.url = undefined;
      this.isPosting = false;
      if (this.#isWanted) this.#child = this.#spawn();
    });
    return child;
  }
}
