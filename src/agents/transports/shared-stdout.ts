/** A thread shares our file descriptors, so a process that a module agent starts could write among our results. */
import childProcess, { ChildProcess } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { isRecord } from "../../core/json.js";

const [STDOUT, STDERR] = [1, 2];

/** `spawn`, `fork` and `exec` all end in the first. */
const STARTERS = [
  [ChildProcess.prototype, "spawn"],
  [childProcess, "spawnSync"],
  [childProcess, "execSync"],
  [childProcess, "execFileSync"],
] as const;

function diverted(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const streams = options.stdio === "inherit" ? [0, STDOUT, STDERR] : options.stdio;
  if (!Array.isArray(streams)) return options;
  const isOurs = (stream: unknown, at: number): boolean => (stream === "inherit" ? at : stream) === STDOUT;
  return { ...options, stdio: streams.map((stream, at) => (isOurs(stream, at) ? STDERR : stream)) };
}

/** From now on, a child of this thread that asks for our stdout gets our stderr. */
export function divertChildren(): void {
  for (const [owner, name] of STARTERS) {
    const start = Reflect.get(owner, name);
    Reflect.set(owner, name, function (this: unknown, ...args: unknown[]): unknown {
      return Reflect.apply(start, this, args.map(diverted));
    });
  }
  syncBuiltinESMExports();
}
