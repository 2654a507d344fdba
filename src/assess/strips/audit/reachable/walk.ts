import type { Step } from "../../../../core/atom.js";
import type { Random } from "../../../../core/random.js";
import type { State } from "../../../../lifted/state.js";
import type { Wishes } from "../../../strategy/lookahead.js";
import type { Progress } from "./progress.js";
import type { Test } from "./tests.js";

/** States to look at for one more step, and for the failure that ends the query. */
const LOOK = { step: { enough: 3, limit: 40 }, failure: { enough: 8, limit: 60 } };

/**
 * One audit query in the making: steps that should run, and then one that should fail. Unless the answers show each
 * state, no step may overwrite an atom of an earlier test, since that would hide what the test did to it.
 */
export class Walk {
  readonly tests: Test[] = [];
  /** That of its most novel step. */
  value = 0;
  /** Its kinds, beside those of the rest of the batch. */
  readonly planned: Set<number>;
  private readonly watched = new Set<number>();
  private length = 0;

  constructor(
    private readonly progress: Progress,
    private readonly isEnd: (state: State) => boolean,
    /** Undefined once no step can follow. */
    private state: State | undefined,
    planned: ReadonlySet<number>,
  ) {
    this.planned = new Set(planned);
  }

  /** Appends a way and the test at its end. */
  take(route: readonly Test[]): void {
    const { watched } = this;
    const last = route[route.length - 1];
    for (const test of route) {
      for (const atom of test.action?.footprint(test).reads ?? []) watched.delete(atom);
      this.length += test.steps.length;
    }
    if (!this.progress.traced) for (const atom of last.action?.footprint(last).own ?? []) watched.add(atom);
    this.value = Math.max(this.value, this.progress.valueOf(last, this.planned));
    for (const { list } of last.kinds) for (const { key } of list) this.planned.add(key);
    this.tests.push(...route);
    this.state = last.after;
  }

  /** Adds steps that should run and are worth `least`, up to `most` steps in all. `floor` is added to each one's worth. */
  extend(least: number, most: number, random: Random, floor = 0): void {
    while (this.add(true, { least, ...LOOK.step }, most, random, floor));
  }

  /** Adds a step that should fail, or whose outcome is open. */
  close(most: number, random: Random, floor = 0): void {
    this.add(false, { least: Number.MIN_VALUE, ...LOOK.failure }, most, random, floor);
  }

  /** The plan, cut where a step of an action that was set aside would spoil the evidence of the steps after it. */
  legs(): Step[][] {
    const cut = this.progress.traced ? -1 : this.tests.findLastIndex(({ action }) => !action);
    const parts = [this.tests.slice(0, cut + 1), this.tests.slice(cut + 1)];
    return parts.map((tests) => tests.flatMap(({ steps }) => steps)).filter(({ length }) => length > 0);
  }

  private add(
    goesOn: boolean,
    effort: Pick<Wishes<Test>, "least" | "enough" | "limit">,
    most: number,
    random: Random,
    floor: number,
  ): boolean {
    const { progress, state, watched, isEnd } = this;
    if (!state || this.length >= most) return false;
    const isHarmless = (test: Test): boolean =>
      test.action
        ? !test.runs || watched.size === 0 || !test.action.footprint(test).overwrites.some((atom) => watched.has(atom))
        : progress.traced && test.steps.length === 1;
    const wishes: Wishes<Test> = {
      ...effort,
      isEnd,
      allows: (test, before) => this.length + before.length < most && isHarmless(test),
      valueOf: (test) =>
        test.action && test.leadsOn === goesOn ? progress.valueOf(test, this.planned) + floor * random() : 0,
    };
    const route = (goesOn ? progress.onward : progress.lookahead).best([{ state }], wishes, random);
    if (route) this.take(route.steps);
    return route !== undefined;
  }
}
