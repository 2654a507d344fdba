/**
 * The steps of traces whose states leave atoms unknown. Such a step says little alone, so each atom's history is cut into
 * intervals between the states that show it. A *time* numbers a state, and the step that follows it, across all traces.
 */
import type { Atom, Step } from "../core/atom.js";
import { AtomTable } from "../core/atom-table.js";
import { isPartial, type ObservedState } from "../core/observed-state.js";
import type { Signature, Vocabulary } from "../core/vocabulary.js";
import { type Bit, Candidates, type Group, type Pattern } from "../lifted/candidates.js";
import { type Interval, Intervals, type Sighting } from "./intervals.js";
import { Histories } from "./likelihood/histories.js";
import type { Citation } from "./proof.js";

export interface PartialStep {
  readonly step: Step;
  /** One object twice, if the step failed and no state follows it. */
  readonly states: readonly [ObservedState, ObservedState];
  /** A failure that is `unusable` shows only that nothing changed. */
  readonly outcome: "worked" | "failed" | "unusable";
  readonly source: Extract<Citation, { trace: string }>;
}

/** What a ground atom is to a step: the candidates of its action that name it. */
export interface Role {
  readonly action: string;
  readonly group: Group;
  readonly failed: boolean;
}

/** Steps that follow one another in a trace, from the time `start` and the step numbered `step`. */
interface Stretch {
  readonly trace: string;
  readonly step: number;
  readonly start: number;
  length: number;
}

interface OpenInterval {
  first: Sighting | undefined;
  times: number[];
  roles: number[];
  /** The time of the last state that listed the atom. */
  listed: number;
}

/** Of one action. Each has to be kept until its state is worked out, so later ones are only counted. */
const MOST_FAILURES = 2000;
/** The guess at what is open reads only so many steps. Proof reads them all, and leaves little open in a long log. */
const MOST_GUESSED_FROM = 5000;

export class PartialTraces {
  readonly table = new AtomTable();
  /** By time. The last state of a stretch has no step. */
  readonly steps: (Step | undefined)[] = [];
  readonly roles: Role[] = [];
  /** For each action, its successes and its failures. */
  readonly counts = new Map<string, [number, number]>();
  /** The time of the first success with each way of repeating arguments. */
  readonly patterns = new Map<Pattern, number>();
  /** The times of the failures that are used. */
  readonly failures: number[] = [];
  private readonly failed = new Set<number>();
  private readonly intervals = new Intervals();
  private readonly stretches: Stretch[] = [];
  private readonly candidates = new Map<string, Candidates>();
  /** For each action, those of its successes and of its failures. */
  private readonly roleIds = new Map<string, Map<Group, number>[]>();
  private readonly citations = new Map<number, Citation>();
  private readonly reliedOn = new Set<number>();
  /** A whole state may also belong to a step outside its stretch, or to the next stretch. */
  private readonly wholeStates = new WeakMap<readonly Atom[], number>();
  private readonly sameAs = new Map<number, number>();
  private readonly distrusted = new Set<number>();
  private readonly open = new Map<number, OpenInterval>();
  /** In the last state that did not list its false atoms, every atom without an open interval was false. */
  private unlisted: Sighting | undefined;
  private firstSteps: Histories | undefined;

  constructor(private readonly vocabulary: Vocabulary) {}

  /** Of the first steps, for a guess. */
  get histories(): Histories {
    this.firstSteps ??= new Histories(this.vocabulary);
    return this.firstSteps;
  }

  get isEmpty(): boolean {
    return this.steps.length === 0;
  }

  add({ step, states: [before, after], outcome, source }: PartialStep): void {
    let stretch = this.stretches.at(-1);
    if (stretch?.trace !== source.trace || stretch.step + stretch.length !== source.step) {
      this.close();
      stretch = { ...source, start: this.steps.length, length: 0 };
      this.stretches.push(stretch);
      this.see(before, stretch.start);
    }
    if (this.histories.steps < MOST_GUESSED_FROM)
      this.histories.add(step, before, after, outcome !== "worked", stretch.length === 0);
    const time = stretch.start + stretch.length++;
    [this.steps[time], this.steps[time + 1]] = [step, undefined];
    if (outcome !== "worked") this.failed.add(time);
    if (outcome !== "unusable") this.touch(step, time, outcome === "failed");
    if (after !== before) this.see(after, time + 1);
  }

  /** Ends the open intervals. Call it after the last step. */
  close(): void {
    for (const [atom, open] of this.open) this.end(atom, open, undefined);
    this.open.clear();
    this.unlisted = undefined;
  }

  /**
   * The intervals, cut at each step of an action that is not `covered`, since that might do anything.
   * If `apart`, also between any two actions, so that what an interval shows depends on one action alone.
   */
  *trusted(covered: (action: string) => boolean, apart: boolean): Iterable<Interval> {
    const runs = new Int32Array(this.steps.length);
    let run = 1;
    this.steps.forEach((step, time) => {
      const usable = step !== undefined && covered(step[0]);
      if (!usable || (apart && step[0] !== this.steps[time - 1]?.[0])) run++;
      if (usable) runs[time] = run;
    });
    const believed = (seen: Sighting | undefined, offset: number, run: number): Sighting | undefined =>
      seen && runs[seen.time + offset] === run && !this.distrusts(seen.time) ? seen : undefined;
    for (const { atom, first, last, times, roles } of this.intervals) {
      if (times.length === 0) {
        const run = runs[(first as Sighting).time];
        if (run && believed(first, 0, run) && believed(last, -1, run)) yield { atom, first, last, times, roles };
      }
      for (let from = 0, to = 0; from < times.length; from = to) {
        const run = runs[times[from]];
        while (to < times.length && runs[times[to]] === run) to++;
        const part = (all: readonly number[]) => (to - from === all.length ? all : all.slice(from, to));
        const [start, end] = [believed(first, 0, run), believed(last, -1, run)];
        if (run) yield { atom, first: start, last: end, times: part(times), roles: part(roles) };
      }
    }
  }

  /** A step on whose action a conclusion relies. */
  cite(time: number): Citation {
    this.reliedOn.add(time);
    return this.place(time);
  }

  /** Undefined if the step has been cited only for a state next to it. */
  actionRelied(time: number): string | undefined {
    return this.reliedOn.has(time) ? this.steps[time]?.[0] : undefined;
  }

  /** The same object each time, by which a proof tells that it has the step already. */
  place(time: number): Citation {
    let citation = this.citations.get(time);
    if (!citation) {
      const { trace, step, start } = this.stretches.findLast((one) => one.start <= time) as Stretch;
      citation = { trace, step: step + time - start };
      this.citations.set(time, citation);
    }
    return citation;
  }

  /** Undefined if the step is none of these. */
  timeOf(citation: Citation): number | undefined {
    if (!("trace" in citation)) return undefined;
    const found = this.stretches.find(
      ({ trace, step, length }) => trace === citation.trace && step <= citation.step && citation.step < step + length,
    );
    return found && found.start + citation.step - found.step;
  }

  hasFailed(time: number | undefined): boolean {
    return time !== undefined && this.failed.has(time);
  }

  /** Stops believing a state, which is given by its time or, if it is whole, by its atoms. */
  distrust(state: number | readonly Atom[]): void {
    const time = this.firstTime(state);
    if (time !== undefined) this.distrusted.add(time);
  }

  distrusts(state: number | readonly Atom[]): boolean {
    return this.distrusted.size > 0 && this.distrusted.has(this.firstTime(state) ?? -1);
  }

  private firstTime(state: number | readonly Atom[]): number | undefined {
    return typeof state === "number" ? (this.sameAs.get(state) ?? state) : this.wholeStates.get(state);
  }

  private touch([action, ...args]: Step, time: number, failed: boolean): void {
    const counts = this.counts.get(action) ?? [0, 0];
    this.counts.set(action, counts);
    if (++counts[Number(failed)] > MOST_FAILURES && failed) return;
    const candidates = this.candidatesOf(action);
    const pattern = candidates.pattern(args);
    if (failed) this.failures.push(time);
    else if (!this.patterns.has(pattern)) this.patterns.set(pattern, time);
    const roleIds = this.roleIds.get(action) ?? [new Map(), new Map()];
    this.roleIds.set(action, roleIds);
    const ids = roleIds[Number(failed)];
    candidates.ground(this.table, pattern, args).forEach((atom, at) => {
      const group = pattern.groups[at];
      if (!ids.has(group)) ids.set(group, this.roles.push({ action, group, failed }) - 1);
      const open = this.opened(atom);
      open.times.push(time);
      open.roles.push(ids.get(group) as number);
    });
  }

  private see(state: ObservedState, time: number): void {
    const seen = ([0, 1] as Bit[]).map((value) => ({ value, time }));
    const note = (atoms: readonly Atom[] = [], sighting?: Sighting): void => {
      for (const one of atoms) {
        const atom = this.table.id(one);
        const open = this.opened(atom);
        open.listed = time;
        if (sighting) this.end(atom, open, sighting);
      }
    };
    note(state.atoms, seen[1]);
    note(state.absent, seen[0]);
    note(state.unknown);
    if (state.absent) return;
    for (const [atom, open] of this.open) {
      if (open.listed === time) continue;
      this.end(atom, open, seen[0]);
      this.open.delete(atom);
    }
    this.unlisted = seen[0];
    if (isPartial(state)) return;
    const earlier = this.wholeStates.get(state.atoms);
    if (earlier === undefined) this.wholeStates.set(state.atoms, time);
    else this.sameAs.set(time, earlier);
  }

  private opened(atom: number): OpenInterval {
    let open = this.open.get(atom);
    if (!open) {
      open = { first: this.unlisted, times: [], roles: [], listed: -1 };
      this.open.set(atom, open);
    }
    return open;
  }

  private end(atom: number, open: OpenInterval, last: Sighting | undefined): void {
    const { first, times, roles } = open;
    open.first = last;
    if (times.length === 0 && !(first && last && first.value !== last.value)) return;
    const hasFailure = roles.some((role) => this.roles[role].failed);
    this.intervals.add({ atom, first, last, times, roles }, hasFailure);
    [open.times, open.roles] = [[], []];
  }

  private candidatesOf(action: string): Candidates {
    const { vocabulary } = this;
    const candidates =
      this.candidates.get(action) ??
      new Candidates(vocabulary, vocabulary.actions.find(({ name }) => name === action) as Signature);
    this.candidates.set(action, candidates);
    return candidates;
  }
}
