/**
 * Draws from partial traces what holds in every model that fits. Values are carried forward and back along each interval.
 * Then each open claim is assumed for all the steps of the interval, and rejected if no values fit. What that shows of an
 * action may fix values in other intervals, so those that are not settled wait, for other traces and for answers too.
 */
import type { Step } from "../../core/atom.js";
import type { PartialUse } from "../hypothesis-space.js";
import type { Interval, Sighting } from "../intervals.js";
import type { PartialTraces } from "../partial-traces.js";
import type { Conflict } from "../proof.js";
import { Chain, EITHER, type End, only, startingFrom, valuesAlong } from "./chain.js";
import { conflictIn } from "./interval-conflict.js";
import { Ran, Reading } from "./links.js";
import { PartialFailure } from "./partial-failure.js";
import type { VersionSpace } from "./version-space.js";

/** The steps of the intervals that may wait. If there are more, the traces are gone through again, up to so many times. */
const ROOM = { steps: 100_000, passes: 8 };
/** After so many conflicts, the rest is not worth reading: the evidence will be rebuilt. */
const MOST_CONFLICTS = 200;

interface Waiting {
  readonly interval: Interval;
  readonly chain: Chain<Ran | Reading>;
  /** Of each step of the chain. */
  readonly times: readonly number[];
  /** The sum of its links' versions when it was last looked at. */
  version: number;
}

export class Propagation {
  private readonly ran: Ran[] = [];
  private waiting: Waiting[] = [];
  private failures = new Map<number, PartialFailure>();
  private conflicts = 0;
  private settled = -1;

  constructor(
    private readonly traces: PartialTraces,
    private readonly use: PartialUse,
    private readonly spaces: ReadonlyMap<string, VersionSpace>,
    private readonly onConflict: (conflict: Conflict) => void,
  ) {}

  /** Takes in all the traces. */
  start(): void {
    const { traces, spaces } = this;
    for (const [action, [successes, failures]] of traces.counts) spaces.get(action)?.countPartial(successes, failures);
    for (const [{ violated }, time] of traces.patterns)
      for (const literal of violated) this.spaceAt(time)?.preconditions.refute(literal, traces.cite(time));
    this.propagate();
    for (let pass = 0, seen = -1, full = true; full && seen !== this.revision && pass < ROOM.passes; pass++) {
      seen = this.revision;
      full = this.read();
      this.settled = -1;
      this.settle();
    }
  }

  /** Goes on until nothing more follows from the intervals and the failures that wait. */
  settle(): void {
    while (this.settled !== this.revision) {
      this.settled = this.revision;
      this.waiting = this.waiting.filter((one) => !this.absorb(one));
      this.propagate();
      // Successes go first, since they make a failure's proof shorter.
      if (this.settled !== this.revision) continue;
      for (const [time, failure] of this.failures) {
        // It may have fixed a value.
        if (failure.absorb() && this.failures.delete(time)) this.settled = -1;
      }
      this.propagate();
    }
  }

  private get revision(): number {
    let sum = 0;
    for (const space of this.spaces.values()) sum += space.revision;
    return sum;
  }

  private propagate(): void {
    for (const space of this.spaces.values()) space.propagate();
  }

  /** Returns whether some interval found no room to wait. */
  private read(): boolean {
    const { traces } = this;
    [this.waiting, this.failures] = [[], new Map()];
    for (const time of this.use.failuresProve ? traces.failures : []) {
      const space = this.spaceAt(time);
      const pattern = space?.candidates.pattern((traces.steps[time] as Step).slice(1));
      if (space && pattern) this.failures.set(time, new PartialFailure(space, pattern, () => traces.cite(time)));
    }
    const signatures = new Set<string>();
    let room = ROOM.steps;
    for (const interval of traces.trusted((action) => this.spaces.has(action), this.use.apart)) {
      if (this.conflicts >= MOST_CONFLICTS) return false;
      const { first, last } = interval;
      const { links, times } = this.linksOf(interval);
      const read = links.some((link) => link instanceof Reading);
      const values = valuesAlong(first?.value, links, last?.value);
      if (values && !read && !links.some((link, at) => (link as Ran).open & values[at])) continue;
      const telling = read ? [] : interval.roles.filter((role) => this.ran[role]?.isInert === false);
      const signature = `${first?.value} ${last?.value} ${telling}`;
      if (!read && signatures.has(signature)) continue;
      const chain = new Chain(this.end(first, 0), links, this.end(last, -1));
      const waiting = { interval, chain, times, version: -1 };
      if (this.absorb(waiting)) continue;
      if (!read) room -= links.length;
      if (read || room >= 0) this.waiting.push(waiting);
      if (!read && room >= 0) signatures.add(signature);
    }
    return room < 0;
  }

  /** The links of an interval's steps, with their times. A failure that is not used has none. */
  private linksOf({ roles, times }: Interval): { links: (Ran | Reading)[]; times: readonly number[] } {
    const links = roles.map((role, at) => this.linkOf(role, times[at]));
    if (!links.includes(undefined)) return { links: links as (Ran | Reading)[], times };
    return { links: links.filter((link) => link !== undefined), times: times.filter((_, at) => links[at]) };
  }

  private linkOf(role: number, time: number): Ran | Reading | undefined {
    const { action, group, failed } = this.traces.roles[role];
    if (failed) {
      const failure = this.failures.get(time);
      return failure?.readings[failure.pattern.groupOf[group[0]]];
    }
    this.ran[role] ??= new Ran(this.spaces.get(action) as VersionSpace, group, this.use.failuresProve);
    return this.ran[role].refresh();
  }

  private end(seen: Sighting | undefined, offset: number): End | undefined {
    return seen && { value: seen.value, cite: () => this.traces.place(seen.time + offset) };
  }

  /** Learns what an interval shows by now. Returns whether it has nothing more to show. */
  private absorb(waiting: Waiting): boolean {
    const { chain } = waiting;
    const version = chain.links.reduce((sum, link) => sum + link.refresh().version, 0);
    if (version === waiting.version) return false;
    waiting.version = version;
    const values = chain.values();
    if (!values) {
      this.conflicts++;
      this.onConflict(conflictIn(this.traces, waiting.interval, chain));
      return true;
    }
    const before = chain.links.map(() => 0);
    for (const [at, link] of chain.order.entries()) before[link] |= values[at];
    let done = true;
    for (const [at, link] of chain.links.entries()) {
      if (link instanceof Ran) continue;
      done &&= before[at] !== EITHER;
      if (before[at] === link.values) continue;
      link.values = before[at];
      link.why = () => chain.proof(at, startingFrom(before[at] === only(1) ? 1 : 0));
    }
    for (const [at, link] of chain.links.entries()) {
      if (link instanceof Reading || !(link.open & before[at])) continue;
      done = false;
      if (!this.probe(waiting, at, link, values)) continue;
      // What was learned may have changed any link, so the values are worked out anew.
      waiting.version = -1;
      return this.absorb(waiting);
    }
    return done;
  }

  /** Rejects the first hypothesis about a link under which no values fit. Returns whether there was one. */
  private probe({ chain, times }: Waiting, at: number, link: Ran, values: readonly number[]): boolean {
    const wrong = link.hypotheses.find((one) => !one.rejected && one.isOpen() && !chain.fits(at, one.forbids));
    if (!wrong) return false;
    const steps = [...chain.order.keys()].filter((step) => chain.order[step] === at);
    const plain = steps.filter((step) => values[step] === only(wrong.before));
    const step = plain.find((one) => values[one + 1] !== EITHER) ?? plain.at(0) ?? steps[0];
    wrong.rejected = true;
    wrong.reject([this.traces.cite(times[step]), chain.proof(at, wrong.forbids)]);
    link.space.propagate();
    return true;
  }

  private spaceAt(time: number): VersionSpace | undefined {
    return this.spaces.get((this.traces.steps[time] as Step)[0]);
  }
}
