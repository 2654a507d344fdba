import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { within } from "./connection.js";

const WINDOWS = process.platform === "win32";
export const TERMINATION_MILLISECONDS = 1000;

const running = new Set<ProcessTree>();
process.on("exit", () => {
  for (const tree of running) tree.signal("SIGKILL");
});

/** To a process, or with a negative id to its group. False if it has ended, as on Windows its whole tree has at once. */
export function sendSignal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    if (!WINDOWS) return process.kill(pid, name);
    spawnSync("taskkill", ["/pid", String(Math.abs(pid)), "/t", "/f"]);
  } catch {
    // It has ended already.
  }
  return false;
}

/** A shell command in a process group of its own, so that one signal reaches all that it starts. */
export class ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  /** Settles when the command has ended and nothing holds its output open. */
  readonly closed: Promise<unknown>;

  constructor(command: string) {
    this.child = spawn(command, { shell: true, detached: !WINDOWS, windowsHide: true });
    this.closed = new Promise((resolve) => this.child.once("close", resolve));
    // Writing to a dead process fails, but its exit tells the better story.
    this.child.stdin.on("error", () => {});
    running.add(this);
  }

  signal(name: NodeJS.Signals): void {
    const { pid } = this.child;
    if (pid !== undefined) sendSignal(-pid, name);
  }

  /** Closes stdin, and then asks ever less politely. */
  async end(graceMilliseconds: number): Promise<void> {
    this.child.stdin.end();
    await within(graceMilliseconds, this.closed);
    for (const name of ["SIGTERM", "SIGKILL"] as const) {
      this.signal(name);
      await within(TERMINATION_MILLISECONDS, this.closed);
    }
    running.delete(this);
    // A daemon that left the group may still hold the pipes, which would keep us from exiting.
    for (const stream of this.child.stdio) stream?.destroy();
  }
}
