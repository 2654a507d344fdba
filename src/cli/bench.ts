import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { BenchOptions, BenchProgress } from "../commands/bench/options.js";
import { EXIT, Interrupted, interruption } from "./exit.js";
import { positiveNumber, wholeNumber } from "./options.js";
import { counted, note, print, printJson, status } from "./terminal.js";

type Flags = BenchOptions & { readonly merge?: boolean; readonly json?: boolean; readonly quiet?: boolean };

const BAR = 20;
const REDRAW_MILLISECONDS = 250;

export function addBench(program: Command): void {
  const command = program
    .command("bench")
    .description("learn every domain found, over several seeds, and compare with the truth and a baseline")
    .argument("[folders...]", "folders of PDDL domains and problems (default: the bundled domains)")
    .optionsGroup("The sweep:")
    .option("--seeds <n>", "runs of each domain (default: 3)", wholeNumber)
    .option("--seed <n>", "the first seed (default: 0)", wholeNumber)
    .option("--problems <n>", "give the learner each domain's first n problems (default: 1)", wholeNumber)
    .option("--no-baseline", "leave out the baseline of one single-step query per candidate")
    .optionsGroup("As for learn:")
    .addOption(new Option("--start <states>", "where a query may start (default: any)").choices(["any", "reachable"]))
    .option("--new-objects", "the agent accepts objects that no problem names (default)")
    .option("--no-new-objects", "it knows only the problems' objects")
    .option("--positive-preconditions", "assume that no precondition is negative")
    .addOption(new Option("--minimize <cost>", "which cost matters (default: queries)").choices(["queries", "steps"]))
    .option("--audit <n>", "further queries that try to refute each model (default: at most 120)", wholeNumber)
    .option("--budget <n>", "at most n queries a run, the audit included", wholeNumber)
    .optionsGroup("Running it:")
    .option("--workers <n>", "jobs at a time (default: one for each core)", wholeNumber)
    .option("--time-limit <seconds>", "for one job (default: 300)", positiveNumber)
    .option("--memory-limit <megabytes>", "for one job's process (default: 2048)", wholeNumber)
    .option("--shard <k/n>", "run only the kth of n parts, counting from 1", shardOf);
  const ofSweep = command.options.map((option) => option.attributeName());
  command
    .addOption(new Option("--merge", "the folders are the shards of a sweep: join their results").conflicts(ofSweep))
    .optionsGroup("Output:")
    .option("--out <dir>", "the output folder (default: a new one under assay-out)")
    .option("--resume", "keep the folder's rows, and run the rest")
    .option("--json", "print results.json in place of the table")
    .option("--quiet", "show no progress")
    .action(run);
}

function shardOf(text: string): BenchOptions["shard"] {
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? [];
  if (!index) throw new InvalidArgumentError("It must be K/N, such as 2/8 for the second of eight shards.");
  return { index: Number(index), count: Number(count) };
}

async function run(folders: string[], flags: Flags): Promise<void> {
  const signal = interruption();
  const { bench, mergeShards, terminalText } = await import("../commands/bench.js");
  const { defaultFolder } = await import("../folder/default-path.js");
  const { shard, resume = false } = flags;
  const out = flags.out ?? defaultFolder(shard ? `bench-${shard.index}-of-${shard.count}` : "bench", resume);
  const onWarning = (text: string): void => note(`assay: ${text}`);
  const progress = flags.quiet ? undefined : progressBar();
  try {
    const options = { ...flags, folders, out, signal, onWarning, onProgress: progress?.show };
    const results = await (flags.merge ? mergeShards(options) : bench(options));
    if (flags.json) printJson(results);
    else print(`${terminalText(results)}\nEvery run, as CSV and JSON: ${out}\nPlots: ${join(out, "report.html")}`);
    if (results.rows.some(({ outcome }) => outcome === "wrong")) process.exitCode = EXIT.finding;
  } catch (error) {
    if (error instanceof Interrupted && existsSync(out))
      error.message += `\nThe jobs that ended are kept in ${out}. Add --resume to go on.`;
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
      note(`${done}/${total} ${row.task}, ${row.method === "assay" ? `seed ${row.seed}` : "baseline"}: ${row.outcome}`);
    },
    stop: () => clearInterval(timer),
  };
}
