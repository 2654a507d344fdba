/** Experiments are generators: each yields a query when it needs an answer, so that several can go on side by side. */
import type { Query } from "../../../agents/agent.js";
import type { Exchange, Purpose, Request } from "../../../agents/exchange.js";
import type { Step } from "../../../core/atom.js";
import type { ActionRules } from "../../../evidence/adl/action-rules.js";
import type { Mutant } from "../../../evidence/adl/mutants.js";
import type { RuleSpace } from "../../../evidence/adl/space.js";
import type { Example } from "../../../evidence/rules/examples.js";
import { among, type Point } from "../../../evidence/rules/point.js";
import { ownVariables, pathsIn, type Rule } from "../../../evidence/rules/rule.js";
import { EQUALITY } from "../../../lifted/formula.js";
import { State } from "../../../lifted/state.js";
import type { ObjectSupply } from "./objects.js";
import { Pack } from "./pack.js";

export type Experiment<Result = void> = Generator<Request, Result, Exchange>;

const DOUBT_EVERY = 7;
const MOST_DOUBTED = 5 * DOUBT_EVERY;

/** What the experiments on one action share. */
export class Experimenter {
  /** Only the agent knows the derived atoms of a state, so nothing can be predicted for a state that it has not seen. */
  readonly derives: boolean;
  /** How often scenes in one query have suggested what a single step then refuted. */
  misled = 0;
  private readonly decisive = new Set<Example>();
  /** Where tests of a literal or rule start from, if not from the examples that show it at work. */
  pointsFor?: (mutant: Mutant) => Iterable<Point>;

  constructor(
    readonly space: RuleSpace,
    readonly rules: ActionRules,
    readonly supply: ObjectSupply,
    /** How many steps the next query may have. */
    readonly maxSteps: () => number,
  ) {
    this.derives = space.vocabulary.predicates.some(({ derived }) => derived);
  }

  /** The example for one step, from the log or else from the agent. Undefined if the agent refuses. */
  *ask(point: Point, purpose: Purpose = "learn"): Experiment<Example | undefined> {
    const whole = this.derives ? yield* this.completed(point) : point;
    if (!whole) return undefined;
    if (!this.rules.examples.find(whole)) yield { purpose, query: this.query(whole.state, [whole]) };
    return this.rules.examples.find(whole);
  }

  /** Asks for a known step again. If the answer differs, the log sets the action aside. */
  *repeat(example: Example): Experiment {
    const point = this.supply.accepted(example);
    if (point) yield { purpose: "isolate", query: this.query(point.state, [point]) };
  }

  /** Takes note of an answer that makes an atom look needed, and now and then makes sure that it was no chance. */
  *doubt(example: Example): Experiment {
    if (this.decisive.size === this.decisive.add(example).size) return;
    if (this.decisive.size % DOUBT_EVERY === 0 && this.decisive.size <= MOST_DOUBTED) yield* this.repeat(example);
  }

  /** `scene` shows how many objects a rule that is not known yet may range over. */
  emptyPack(scene?: Point): Pack {
    const { concepts, precondition } = this.rules;
    const free = (one: Rule, head: readonly number[]): number =>
      [...head, ...ownVariables(one)].filter(
        (variable) => !one.atoms.some(({ predicate, terms }) => predicate === EQUALITY && terms[0] === variable),
      ).length;
    const counts = concepts.flatMap(({ rules, head }) =>
      pathsIn(rules).map((path) => free(path[path.length - 1], path.length === 1 ? head : [])),
    );
    const args = scene?.binding.slice(0, precondition.arity);
    const others = scene ? this.supply.objectsOf(scene).filter((object) => !args?.includes(object)).length : 0;
    return new Pack(this.supply, Math.max(Math.min(others, 3), ...counts));
  }

  query(state: State, steps: readonly Point[]): Query {
    const { instance } = state;
    const { name, parameters } = this.rules.action;
    const { atoms } = this.supply;
    const plan = steps.map(({ binding }): Step => [name, ...parameters.map((_, at) => instance.names[binding[at]])]);
    return { objects: instance.types, state: state.atoms().map((atom) => atoms.atom(atoms.id(atom))), plan };
  }

  /** The point with the derived atoms that the agent reports for it after an empty plan. */
  private *completed(point: Point): Experiment<Point | undefined> {
    const { instance } = point.state;
    const basic = point.state.facts().filter(({ predicate }) => !instance.vocabulary.predicates[predicate].derived);
    const { answer } = yield { purpose: "learn", query: this.query(State.ofFacts(instance, basic), []) };
    return answer && { state: State.of(instance, answer.state), binding: point.binding };
  }
}

/** The point as the example has it. */
export function itemOf(example: Example, point: Point): Point & { readonly example: Example } {
  return { example, state: example.state, binding: among(point, example.state.instance).binding };
}
