import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { sendSignal, TERMINATION_MILLISECONDS } from "./process-tree.js";

const POLL_MILLISECONDS = 20;

const watched = new Set<ChildProcesses>();
process.on("exit", () => {
  for (const processes of watched) for (const pid of processes.descendants()) sendSignal(pid, "SIGKILL");
});

/** The processes that a module agent has started. They share our process group, so they are found by descent. */
export class ChildProcesses {
  /** Those that it started itself and that have not ended. */
  readonly children = new Set<number>();

  constructor() {
    watched.add(this);
  }

  /** The children and their descendants. Without `ps`, only the children. */
  descendants(): number[] {
    if (this.children.size === 0) return [];
    const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
    const rows = table.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
    const descendants = new Set(this.children);
    for (const member of descendants) for (const [pid, parent] of rows) if (parent === member) descendants.add(pid);
    return [...descendants];
  }

  async end(): Promise<void> {
    let alive = this.descendants().filter((pid) => sendSignal(pid, "SIGTERM"));
    for (let waited = 0; alive.length > 0 && waited < TERMINATION_MILLISECONDS; waited += POLL_MILLISECONDS) {
      await setTimeout(POLL_MILLISECONDS);
      alive = alive.filter((pid) => sendSignal(pid, 0));
    }
    for (const pid of alive) sendSignal(pid, "SIGKILL");
    watched.delete(this);
  }
}
