import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type BenchProgress, benchOptions, sweepOptions } from "../commands/bench/options.js";
import { flag, type Given, group, toggle } from "../core/options.js";
import { oneLine } from "../core/text.js";
import { EXIT, Interrupted, interruption } from "./exit.js";
import { json, quiet } from "./flags.js";
import { counted, note, print, printJson, status } from "./terminal.js";

const BAR = 20;
const REDRAW_MILLISECONDS = 250;

export const flags = z.object({
  ...benchOptions.shape,
  merge: flag("--merge", "the folders are the shards of a sweep: join their results", toggle.optional(), {
    group: "Running it:",
    conflicts: Object.keys(sweepOptions),
  }),
  ...group("Output:", { json: json("print results.json in place of the table"), quiet: quiet() }),
});

export async function run(folders: string[], given: Given<typeof flags>): Promise<void> {
  const signal = interruption();
  const { bench, mergeShards, terminalText } = await import("../commands/bench.js");
  const { defaultFolder } = await import("../folder/default-path.js");
  const { shard, resume = false } = given;
  const out = given.out ?? defaultFolder(shard ? `bench-${shard.index}-of-${shard.count}` : "bench", resume);
  const onWarning = (text: string): void => note(`assay: ${text}`);
  const progress = given.quiet ? undefined : progressBar();
  try {
    const options = { ...given, folders, out, signal, onWarning, onProgress: progress?.show };
    const results = await (given.merge ? mergeShards(options) : bench(options));
    if (given.json) printJson(results);
    else
      print(
        `${terminalText(results)}\nEvery run, as CSV and JSON: ${oneLine(out)}\nPlots: ${oneLine(join(out, "report.html"))}`,
      );
    if (results.rows.some(({ outcome }) => outcome === "wrong")) process.exitCode = EXIT.finding;
  } catch (error) {
    if (error instanceof Interrupted && existsSync(out))
      error.message += `\nThe jobs that ended are kept in ${oneLine(out)}. Add --resume to go on.`;
    throw error;
  } finally {
    progress?.stop();
  }
}

/** A terminal gets a bar with a running clock. A log file, such as a cluster's, gets a line for each job. */
function progressBar(): { show(progress: BenchProgress): void; stop(): void } {
  const started = Date.now();
  let line = "";
  const draw = (): unknown => line && status(`${line}, ${Math.floor((Date.now() - started) / 1000)} s`);
  const timer = setInterval(draw, REDRAW_MILLISECONDS).unref();
  return {
    show({ done, total, row }) {
      const bar = "#".repeat(Math.floor((BAR * done) / Math.max(1, total))).padEnd(BAR, "-");
      line = `bench [${bar}] ${done.toLocaleString("en")} of ${counted(total, "job")}`;
      draw();
      if (!row || process.stderr.isTTY) return;
      note(
        `${done}/${total} ${oneLine(row.task)}, ${row.method === "assay" ? `seed ${row.seed}` : "baseline"}: ${row.outcome}`,
      );
    },
    stop: () => clearInterval(timer),
  };
}
