import { type ChildProcess, fork } from "node:child_process";
import { EXTENSION, loaderArguments } from "../typescript.js";
import type { HostMessage, Limits, Outcome } from "./protocol.js";

const HOST = new URL(`./host${EXTENSION}`, import.meta.url);
const KEPT_CHARACTERS = 20_000;
/** A timer cannot wait for longer. */
const LONGEST_MILLISECONDS = 2 ** 31 - 1;

/** One host process, as its parent sees it. After any outcome but `done` it is fit only for `stop`. */
export class Worker<Job extends object, Result> {
  /** How many jobs it has been given. */
  jobs = 0;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private readonly ready: Promise<HostMessage<Result>>;
  private death: Outcome<Result> | undefined;
  private receive: (message: HostMessage<Result>) => void = () => {};

  constructor(
    module: URL,
    private readonly limits: Limits,
  ) {
    this.child = fork(HOST, [module.href, String(limits.megabytes)], {
      // A worker is meant to take one core. Collecting garbage on others would slow the jobs that run there.
      execArgv: ["--single-threaded-gc", ...loaderArguments()],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    let printed = "";
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      printed = (printed + text).slice(-KEPT_CHARACTERS);
    });
    this.child.on("message", (message) => this.receive(message as HostMessage<Result>));
    this.child.on("error", (error) => {
      printed += `\n${error}`;
    });
    this.ended = new Promise((resolve) => {
      this.child.on("close", (code, signal) => {
        this.death = causeOfDeath(signal ?? `exit code ${code}`, printed);
        this.receive(this.death);
        resolve();
      });
    });
    this.ready = this.next();
  }

  async run(job: Job): Promise<Outcome<Result>> {
    this.jobs++;
    const greeting = await this.ready;
    if (greeting.kind !== "ready") return greeting;
    if (this.death) return this.death;
    const outcome = this.next();
    const milliseconds = Math.min(1000 * this.limits.seconds, LONGEST_MILLISECONDS);
    const timer = setTimeout(() => this.receive({ kind: "timeout" }), milliseconds);
    this.child.send(job);
    return (await outcome.finally(() => clearTimeout(timer))) as Outcome<Result>;
  }

  stop(): Promise<void> {
    this.child.kill("SIGKILL");
    return this.ended;
  }

  private next(): Promise<HostMessage<Result>> {
    return new Promise((resolve) => {
      this.receive = resolve;
    });
  }
}

function causeOfDeath(ending: string, printed: string): Outcome<never> {
  if (printed.includes("heap out of memory")) return { kind: "out-of-memory" };
  const cause =
    ending === "SIGKILL" ? "the system does that when its own memory runs out" : /^\w*Error\b.*/m.exec(printed)?.[0];
  return { kind: "crashed", reason: `its process ended with ${ending}${cause ? `; ${cause}` : ""}` };
}
