import type { Exchange } from "../../../../agents/exchange.js";
import type { Step } from "../../../../core/atom.js";
import type { ObservationLog } from "../../../../evidence/log.js";
import type { Evidence } from "../../../../evidence/strips/evidence.js";
import { State } from "../../../../lifted/state.js";
import { noveltyFrom } from "../../../strategy/kinds.js";
import { Lookahead } from "../../../strategy/lookahead.js";
import type { VisitedStates } from "../../../strategy/visited-states.js";
import { Detours, type Passage } from "./detours.js";
import { KeySet } from "./key-set.js";
import { WORTH_A_QUERY } from "./kinds.js";
import { ActionTests, type Test } from "./tests.js";

/** An audit is long after so many queries for each action and each condition. */
const EARLY = { each: 2, atLeast: 100 };

/** The kinds of step that the answers so far have tried, as the evidence classes them now. */
export class Progress {
  readonly evidence: Evidence;
  readonly revision: number;
  readonly actions: ReadonlyMap<string, ActionTests>;
  readonly detours: Detours;
  readonly lookahead: Lookahead<Test>;
  /** Leaves out the steps that should fail. */
  readonly onward: Lookahead<Test>;
  /** Whether the agent's answers show the state after each step. */
  traced = false;
  private readonly met = new KeySet();
  /** Its `number` rises whenever a kind is met or planned. Both sets only grow. */
  private moment = { number: 0, met: 0, planned: new Set<number>() as ReadonlySet<number>, size: 0 };
  private followed = 0;
  private audits = 0;
  /** How many conditions the actions have in all. */
  readonly conditions: number;

  constructor(
    log: ObservationLog<Evidence>,
    private readonly visited: VisitedStates,
  ) {
    [this.evidence, this.revision] = [log.evidence, log.evidence.revision];
    this.actions = new Map([...log.evidence.spaces].map(([name, space]) => [name, new ActionTests(space, this.met)]));
    this.conditions = [...this.actions.values()].reduce((sum, { kinds }) => sum + kinds.conditions.length, 0);
    this.detours = new Detours(
      [...log.lastGuesses].map(([name, guess]) => new ActionTests(guess.space(name), this.met)),
    );
    this.lookahead = new Lookahead([...this.actions.values(), this.detours, this.detours.guessed]);
    this.onward = new Lookahead([...[...this.actions.values()].map(({ running }) => running), this.detours]);
  }

  /** What a step must be worth, to be asked in a query of its own. */
  get least(): number {
    const early = Math.max(EARLY.atLeast, EARLY.each * (this.actions.size + this.conditions));
    return this.audits < early ? WORTH_A_QUERY.early : WORTH_A_QUERY.late;
  }

  /** `planned` are the kinds that other steps of the batch will have met. */
  valueOf({ kinds }: Test, planned: ReadonlySet<number>): number {
    const { met } = this;
    if (this.moment.met !== met.size || this.moment.planned !== planned || this.moment.size !== planned.size)
      this.moment = { number: this.moment.number + 1, met: met.size, planned, size: planned.size };
    let [most, sum] = [0, 0];
    for (const some of kinds) {
      for (const weight of some.openWeights(met, planned, this.moment.number)) {
        if (weight > most) most = weight;
        sum += weight;
      }
    }
    return noveltyFrom(most, sum);
  }

  /** Takes in the exchanges that are new. */
  follow(exchanges: readonly Exchange[]): void {
    for (; this.followed < exchanges.length; this.followed++) this.recall(exchanges[this.followed]);
  }

  private recall({ query, answer, purpose }: Exchange): void {
    this.audits += Number(purpose === "audit");
    const start = this.visited.placeOf(query)?.state;
    if (!answer || !start) return;
    const [ran, failed] = [query.plan.slice(0, answer.executed), query.plan.at(answer.executed)];
    const end = State.of(start.instance, answer.state);
    this.traced ||= !!answer.trace?.length;
    const states = [start, ...(answer.trace?.map((atoms) => State.of(start.instance, atoms)) ?? [end])];
    const stepwise = answer.trace !== undefined || ran.length === 1;
    const passages: Passage[] = stepwise
      ? ran.map((step, at) => ({ from: states[at], steps: [step], to: states[at + 1] }))
      : [{ from: start, steps: ran, to: end }];
    const isModelled = ({ steps }: Passage): boolean => steps.every(([name]) => this.actions.has(name));
    const shown = passages.filter(isModelled).flatMap(({ from, steps }) => this.shownBy(from, steps));
    const failure = failed && this.testOf(end, failed);
    for (const { kinds } of failure && !failure.runs ? [...shown, failure] : shown) {
      for (const { list } of kinds.slice(purpose === "audit" ? 0 : 1)) for (const { key } of list) this.met.add(key);
    }
    const stuck = failed ? [{ from: end, steps: [failed], to: undefined }] : [];
    this.detours.note(
      [...states, end],
      [...passages, ...stuck].filter((one) => !isModelled(one)),
      purpose === "audit",
    );
  }

  /** Those of some steps whose effects no later one hides. */
  private shownBy(from: State, steps: readonly Step[]): Test[] {
    let state = from;
    const tests = steps.map((step) => {
      const test = this.testOf(state, step) as Test;
      state = test.after ?? (test.action as ActionTests).likelyAfter(state, step);
      return test;
    });
    const hidden = new Set<number>();
    return tests.toReversed().filter((test) => {
      const { own, reads, overwrites } = (test.action as ActionTests).footprint(test);
      const isShown = !own.some((atom) => hidden.has(atom));
      for (const atom of reads) hidden.delete(atom);
      for (const atom of overwrites) hidden.add(atom);
      return isShown;
    });
  }

  private testOf(state: State, step: Step): Test | undefined {
    return this.actions.get(step[0])?.test(state, state.instance.argumentsOf(step));
  }
}
