import type { Step } from "../core/atom.js";
import type { Action } from "../core/domain.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { conditionalEffects } from "./effects.js";
import { type LiftedLiteral, Scope } from "./formula.js";
import { Matcher } from "./matcher.js";
import type { Binding, Fact } from "./problem-instance.js";
import type { Change, State } from "./state.js";

/** The literals come about for each match. */
interface MatchedEffect {
  readonly matcher: Matcher;
  readonly literals: readonly LiftedLiteral[];
}

/** An action of any domain, ready for the states of any of its problems. `args` are object numbers. */
export class CompiledAction {
  /** Over the parameters: `holds(state, args)` tests a step, and `all(state)` lists those that apply. */
  readonly precondition: Matcher;
  private readonly effects: MatchedEffect[];

  constructor(
    vocabulary: Vocabulary,
    readonly action: Pick<Action, "name" | "parameters" | "precondition" | "effect">,
  ) {
    this.precondition = Matcher.of(vocabulary, action.parameters, action.precondition);
    const scope = new Scope(vocabulary).declare(action.parameters);
    this.effects = conditionalEffects(action.effect, scope).map(({ variables, parts, literals }) => ({
      matcher: new Matcher(scope.types, variables, parts),
      literals,
    }));
  }

  /** The steps that apply. */
  steps(state: State, most?: number): Step[] {
    return this.precondition.all(state, [], most).map((args) => this.step(state, args));
  }

  step({ instance }: State, args: Binding): Step {
    return [this.action.name, ...this.action.parameters.map((_, at) => instance.names[args[at]])];
  }

  /** What the effect would change, whether or not the precondition holds. */
  changes(state: State, args: Binding): Change[] {
    const outcome = new Map<Fact, boolean>();
    for (const { matcher, literals } of this.effects) {
      matcher.each(state, args, (binding) => {
        assign(outcome, literals, state, binding);
        return false;
      });
    }
    return changesIn(state, outcome);
  }

  /** Undefined if the step does not apply. */
  successor(state: State, args: Binding): State | undefined {
    return this.precondition.holds(state, args) ? state.with(this.changes(state, args)) : undefined;
  }
}

/** What plain effects change. */
export function changesOf(literals: readonly LiftedLiteral[], state: State, binding: Binding): Change[] {
  const outcome = new Map<Fact, boolean>();
  assign(outcome, literals, state, binding);
  return changesIn(state, outcome);
}

/** An atom both deleted and added ends up true. */
function assign(outcome: Map<Fact, boolean>, literals: readonly LiftedLiteral[], state: State, binding: Binding): void {
  const { instance } = state;
  for (const { predicate, terms, positive } of literals) {
    const fact = positive ? instance.intern(predicate, terms, binding) : instance.find(predicate, terms, binding);
    if (fact && (positive || !outcome.has(fact))) outcome.set(fact, positive);
  }
}

function changesIn(state: State, outcome: ReadonlyMap<Fact, boolean>): Change[] {
  const changes: Change[] = [];
  for (const [fact, positive] of outcome) if (state.has(fact) !== positive) changes.push({ fact, positive });
  return changes;
}
