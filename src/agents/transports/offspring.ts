import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { sendSignal, TERMINATION_MILLISECONDS } from "./process-tree.js";

const POLL_MILLISECONDS = 20;

const watched = new Set<Offspring>();
process.on("exit", () => {
  for (const offspring of watched) for (const pid of offspring.family()) sendSignal(pid, "SIGKILL");
});

/** The processes that a module agent has started. They share our process group, so they are found by descent. */
export class Offspring {
  /** Those that it started itself and that have not ended. */
  readonly children = new Set<number>();

  constructor() {
    watched.add(this);
  }

  /** The children and their descendants. Without `ps`, only the children. */
  family(): number[] {
    if (this.children.size === 0) return [];
    const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
    const rows = table.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
    const family = new Set(this.children);
    for (const member of family) for (const [pid, parent] of rows) if (parent === member) family.add(pid);
    return [...family];
  }

  async end(): Promise<void> {
    let alive = this.family().filter((pid) => sendSignal(pid, "SIGTERM"));
    for (let waited = 0; alive.length > 0 && waited < TERMINATION_MILLISECONDS; waited += POLL_MILLISECONDS) {
      await setTimeout(POLL_MILLISECONDS);
      alive = alive.filter((pid) => sendSignal(pid, 0));
    }
    for (const pid of alive) sendSignal(pid, "SIGKILL");
    watched.delete(this);
  }
}
