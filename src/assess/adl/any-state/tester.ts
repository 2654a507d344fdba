/** Chooses the next tests of an action, and packs them into a query. */
import { type Random, seeded, shuffled } from "../../../core/random.js";
import type { Point } from "../../../evidence/rules/point.js";
import { sizeOf } from "../../../evidence/rules/rule.js";
import { Aims, type PlannedTest, type Rigour } from "./aims.js";
import type { Experiment, Experimenter } from "./experimenter.js";
import { type Pack, stepsOf } from "./pack.js";
import type { Test } from "./scenes.js";

/** How many random tests the rules must pass after their last change. */
const FRESH: Record<Rigour, { successes: number; failures: number }> = {
  plain: { successes: 40, failures: 1 },
  wary: { successes: 384, failures: 2 },
  thorough: { successes: 640, failures: 8 },
};
/** A long precondition has more ways to be wrong. */
const PER_LITERAL = 1.5;
const MOST_SCENES = 24;
/** The random tests that go with a failing one, at no cost in queries. */
const FREE_SCENES = 3;
/** A query is closed once so many tests have not fitted into it. */
const MOST_MISFITS = 4;

/** Each query counts as so many tests more, so that an action whose tests cannot share one needs fewer. */
const PER_QUERY = 5;
/** With so many tests planned, and no way to pack them, one of each group must do. */
const MANY = 40;

/** What is kept of an action's tests when its rules are induced anew. */
export interface TestHistory {
  readonly done: Set<string>;
  /** The tests in the journal of a resumed run. They stand for as many planned ones, or for all if it had `finished` them. */
  readonly resumed: { successes: number; failures: number; finished: boolean };
  rounds: number;
}

/** A failure ends its query. A change that any step can make shows only if no later step makes it. */
function lateness({ fails, maskable }: Test): number {
  return fails ? 2 : Number(maskable === "change");
}

export class Tester {
  readonly aims: Aims;
  private agenda: PlannedTest[] = [];
  private plannedFor = "";
  private quota = 0;
  private owed = { successes: 0, failures: 0 };

  constructor(
    private readonly experimenter: Experimenter,
    private readonly history: TestHistory,
    private readonly seed: string,
  ) {
    this.aims = new Aims(experimenter);
  }

  /** Asks one query of tests. Returns false if none is left. `extra` asks for random ones all the same. */
  *next(thorough: boolean, extra = false): Experiment<boolean> {
    const { experimenter, history } = this;
    const { passed, passedQueries } = experimenter.rules;
    const random = seeded(`${this.seed} ${experimenter.rules.tests.successes} ${history.rounds++}`);
    this.plan(thorough, random);
    if (extra) this.owed = { successes: MOST_SCENES, failures: 1 };
    else
      this.owed.successes = Math.min(
        this.owed.successes,
        this.quota - passed.successes.length - PER_QUERY * passedQueries.size,
      );
    if (this.agenda.length === 0 && this.owed.successes <= 0 && this.owed.failures <= 0) return false;
    const tests: Test[] = [];
    let pack = experimenter.emptyPack();
    const add = (test: Test | undefined): boolean => {
      const wider = test && this.fitted(pack, [...tests, test]);
      if (test && wider) [pack, tests[tests.length]] = [wider, test];
      return wider !== undefined;
    };
    // Packed tests come first, as they find most mistakes for least. Where all is plain, a failure ends their query.
    const shares = (planned: PlannedTest): boolean => !planned.alone && !(planned.fails && thorough);
    const lone = this.agenda.some(shares) ? undefined : this.agenda[0];
    const room = lone || experimenter.derives ? 1 : Math.min(MOST_SCENES, experimenter.maxSteps());
    const first = lone ?? this.agenda.find((planned) => planned.fails && shares(planned));
    if (first) add(this.tick(first).make(random));
    else if (this.agenda.length === 0 && this.owed.failures-- > 0) add(this.aims.random(true, random));
    let misfits = 0;
    const asked: PlannedTest[] = [];
    const hasRoom = (): boolean => tests.length < room && misfits < MOST_MISFITS;
    for (const planned of this.agenda.filter(({ fails, alone }) => !fails && !alone)) {
      if (!hasRoom()) break;
      const alone = tests.length === 0;
      if (add(planned.make(random)) || alone) asked.push(this.tick(planned));
      else misfits++;
    }
    while (
      hasRoom() &&
      ((this.agenda.length === 0 && this.owed.successes > 0) || (tests.length > 0 && tests.length <= FREE_SCENES))
    ) {
      const alone = tests.length === 0;
      if (add(this.aims.random(false, random)) || alone) this.owed.successes--;
      else misfits++;
    }
    // Where steps disturb each other, each test costs a query, and fewer must do.
    if (tests.length <= 2 && room > 2 && misfits >= MOST_MISFITS) {
      for (const other of this.aims.beyondStrips && this.agenda.length < MANY ? [] : this.agenda)
        if (asked.some(({ group }) => group === other.group)) this.tick(other);
    }
    // A step that fails ends its query, so the tests after it are planned again once the rules are mended.
    if (tests.length > 0 && !(yield* this.ask(pack, tests)))
      for (const { key } of [...asked, ...(first ? [first] : [])]) history.done.delete(key);
    return true;
  }

  private plan(thorough: boolean, random: Random): void {
    const { experimenter, history } = this;
    const { version, passed, precondition } = experimenter.rules;
    if (this.plannedFor === `${version} ${thorough}`) return;
    this.plannedFor = `${version} ${thorough}`;
    const rigour = !thorough ? "plain" : this.aims.beyondStrips ? "thorough" : "wary";
    const all = new Map(this.aims.planned(rigour).map((test) => [test.key, test]));
    const { resumed } = history;
    // Rules that have changed since have passed nothing.
    resumed.finished &&= passed.successes.length > 0;
    for (const { key, fails } of all.values())
      if (!history.done.has(key) && (resumed[fails ? "failures" : "successes"]-- > 0 || resumed.finished))
        history.done.add(key);
    const rank = ({ key, isServedBy }: PlannedTest): number => (isServedBy ? 99 : Number(key.split(" ").at(-1)));
    const left = shuffled(random, all.values()).filter(({ key }) => !history.done.has(key));
    this.agenda = left.sort((a, b) => rank(a) - rank(b));
    const { successes, failures } = FRESH[rigour];
    const planned = this.agenda.filter(({ fails }) => fails).length;
    this.quota = successes + (rigour === "thorough" ? PER_LITERAL * sizeOf(precondition.rules) : 0);
    this.owed = resumed.finished
      ? { successes: 0, failures: 0 }
      : { successes: this.quota, failures: failures - passed.failures.length - planned };
  }

  private tick(planned: PlannedTest): PlannedTest {
    this.history.done.add(planned.key);
    this.agenda = this.agenda.filter((other) => other !== planned);
    return planned;
  }

  /** The pack with the last test's scene, if the rules say that every test then still meets its aim. */
  private fitted(pack: Pack, tests: readonly Test[]): Pack | undefined {
    const { point } = tests[tests.length - 1];
    for (const shared of pack.size === 0 ? [true] : [false, true]) {
      const wider = pack.with(point, shared);
      if (wider && this.meetsAims(wider, tests)) return wider;
    }
    return undefined;
  }

  private meetsAims(pack: Pack, tests: readonly Test[]): boolean {
    const { rules } = this.experimenter;
    const { order, points, steps, stepOf } = this.ordered(pack, tests);
    if (new Set(stepOf.filter((_, at) => tests[order[at]].maskable === "change")).size > 1) return false;
    let { state } = pack.layout;
    return steps.every((step, number) => {
      const served = order.filter((_, at) => stepOf[at] === number);
      if (!served.every((at) => tests[at].aim({ state, binding: points[at].binding }))) return false;
      if (number < steps.length - 1) state = rules.successor({ state, binding: step.binding });
      return true;
    });
  }

  private ordered(
    pack: Pack,
    tests: readonly Test[],
  ): ReturnType<typeof stepsOf> & { order: number[]; points: readonly Point[] } {
    const { points } = pack.layout;
    const order = [...tests.keys()].sort((a, b) => lateness(tests[a]) - lateness(tests[b]));
    const arity = this.experimenter.rules.action.parameters.length;
    return {
      order,
      points,
      ...stepsOf(
        order.map((at) => points[at]),
        arity,
      ),
    };
  }

  /** Returns whether every step was attempted. */
  private *ask(pack: Pack, tests: readonly Test[]): Experiment<boolean> {
    const { experimenter } = this;
    const { steps } = this.ordered(pack, tests);
    const known = experimenter.rules.passed.successes.length;
    let executed = 0;
    if (steps.length === 1) yield* experimenter.ask(steps[0], "test");
    else
      executed = (yield { purpose: "test", query: experimenter.query(pack.layout.state, steps) }).answer?.executed ?? 0;
    for (const step of experimenter.rules.passed.successes.slice(known)) {
      const groups = new Map(this.agenda.map((planned) => [planned.group, planned]));
      for (const planned of groups.values()) if (planned.isServedBy?.(step)) this.tick(planned);
    }
    return executed >= steps.length - 1;
  }
}
