import type { Condition } from "../core/domain.js";
import type { Parameter, Vocabulary } from "../core/vocabulary.js";
import { type Formula, Scope } from "./formula.js";
import { type Effort, type Join, JoinPlanner, type Visit } from "./join.js";
import { type Binding, UNBOUND } from "./problem-instance.js";
import type { State } from "./state.js";

const STOP: Visit = () => true;

/**
 * Finds the well-typed values of some variables that meet a condition, in any state of any instance of the vocabulary.
 * Each method takes the values `given` already, by position; one that is `UNBOUND` or left off the end is searched for.
 * The order of the matches is fixed by the first state that it meets, and is the same on every run.
 */
export class Matcher {
  /** By which variables are given. */
  private readonly searches = new Map<number | string, Join>();
  private readonly tests = new Map<number | string, Join>();
  private readonly effort: Effort = { left: Infinity };

  constructor(
    /** Of every variable, the quantified ones included. */
    private readonly types: readonly string[],
    /** Those that a match binds. */
    private readonly variables: readonly number[],
    private readonly parts: readonly Formula[],
  ) {}

  /** A condition that names more than the constants, such as a goal, needs the `names` of its instance's objects. */
  static of(
    vocabulary: Vocabulary,
    variables: readonly Parameter[],
    condition: Condition,
    names?: readonly string[],
  ): Matcher {
    const scope = new Scope(vocabulary, names).declare(variables);
    return new Matcher(scope.types, scope.variables, scope.conjuncts(condition));
  }

  /** Whether there is a match. */
  holds(state: State, given: Binding = []): boolean {
    return this.run("some", this.tests, state, given, STOP);
  }

  /** Whether a match is found with the effort that is left, from which the work is taken off. */
  holdsWithin(effort: Effort, state: State, given: Binding): boolean {
    this.effort.left = effort.left;
    const found = this.holds(state, given);
    [effort.left, this.effort.left] = [this.effort.left, Infinity];
    return found && effort.left >= 0;
  }

  /** Visits each match once. Returns whether `visit` stopped the search. */
  each(state: State, given: Binding, visit: Visit): boolean {
    return this.run("all", this.searches, state, given, visit);
  }

  first(state: State, given: Binding = [], accept: Visit = STOP): Binding | undefined {
    let found: Binding | undefined;
    this.each(state, given, (binding) => {
      if (accept(binding)) found = this.copy(binding);
      return found !== undefined;
    });
    return found;
  }

  all(state: State, given: Binding = [], most = Infinity): Binding[] {
    const found: Binding[] = [];
    if (most > 0) this.each(state, given, (binding) => found.push(this.copy(binding)) >= most);
    return found;
  }

  private copy(binding: Binding): Binding {
    return binding.slice(0, Math.max(-1, ...this.variables) + 1);
  }

  private run(
    mode: "some" | "all",
    joins: Map<number | string, Join>,
    state: State,
    given: Binding,
    visit: Visit,
  ): boolean {
    const { types, variables } = this;
    const binding = new Array<number>(types.length);
    for (let at = 0; at < types.length; at++) binding[at] = at < given.length ? given[at] : UNBOUND;
    let mask = 0;
    for (let at = 0; at < given.length && at < types.length; at++)
      if (given[at] !== UNBOUND && !state.instance.ofType(types[at]).flags[given[at]]) return false;
    for (let at = 0; at < variables.length; at++) mask = 2 * mask + Number(binding[variables[at]] === UNBOUND);
    const key = mask <= Number.MAX_SAFE_INTEGER ? mask : binding.map((object) => object === UNBOUND).join();
    let join = joins.get(key);
    if (!join) {
      const open = variables.filter((variable) => binding[variable] === UNBOUND);
      join = new JoinPlanner(types, state, this.effort)[mode](this.parts, open);
      joins.set(key, join);
    }
    return join(state, binding, visit);
  }
}
