/**
 * Invariants by induction, as in Rintanen's invariant synthesis: start from the candidates that hold in the
 * states seen, and drop each that some step could break while the others hold, until none is dropped.
 */
import { Aliasing } from "../../core/aliasing.js";
import { atomKey, type Literal } from "../../core/atom.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { State } from "../state.js";
import { candidateMutexes } from "./candidates.js";
import { type ActionBounds, type Invariant, isEquality, type Mutex, negated } from "./invariant.js";
import { Prover, type Situation } from "./prover.js";
import { StatesSeen } from "./states-seen.js";

/** Some seconds of matching, shared with whatever then uses the result. Past it, nothing more is shown. */
const EFFORT = 25_000_000;

export interface Inferred {
  readonly seen: StatesSeen;
  /** The simpler ones first. */
  readonly invariants: readonly Invariant[];
}

/** What holds in `states`, and in every state that any model within the bounds can reach from them. */
export function inferInvariants(
  vocabulary: Vocabulary,
  actions: readonly ActionBounds[],
  states: readonly State[],
): Inferred {
  const changed = new Set(actions.flatMap(({ certainEffects }) => certainEffects.map(({ atom }) => atom[0])));
  const unchanging = vocabulary.predicates.map(({ name }) => name).filter((name) => !changed.has(name));
  const seen = new StatesSeen(vocabulary, states, new Set(unchanging), { left: EFFORT });
  let invariants: Invariant[] = [
    ...unchanging.map((predicate): Invariant => ({ kind: "static", predicate })),
    ...candidateMutexes(vocabulary, seen.unchanging).filter((mutex) => !seen.has(mutex)),
  ];
  for (;;) {
    const prover = new Prover(seen, invariants);
    const keeps = (action: ActionBounds, invariant: Invariant): boolean => {
      for (const situation of threats(seen, action, invariant)) if (!prover.excludes(action, situation)) return false;
      return true;
    };
    const kept = invariants.filter((invariant) => actions.every((action) => keeps(action, invariant)));
    if (seen.effort.left < 0) return { seen, invariants: [] };
    if (kept.length === invariants.length) return { seen, invariants };
    invariants = kept;
  }
}

/** The situations in which a step could break an invariant that holds before it. */
function threats(seen: StatesSeen, action: ActionBounds, invariant: Invariant): Iterable<Situation> {
  if (invariant.kind === "mutex") return mutexThreats(seen, action, invariant);
  const aliasing = Aliasing.none(seen.vocabulary, action);
  return action.possibleEffects
    .filter(({ atom }) => atom[0] === invariant.predicate)
    .map((effect) => ({ aliasing, literals: [negated(effect)], apart: prevailing(action, effect) }));
}

/** One literal becomes true. The other, if any, is also made true, or was true and stays so. */
function* mutexThreats(seen: StatesSeen, action: ActionBounds, { variables, literals }: Mutex): Generator<Situation> {
  function* madeTrue({ aliasing, literals, apart }: Situation, wanted: Literal): Generator<Situation> {
    for (const effect of action.possibleEffects) {
      if (--seen.effort.left < 0) return;
      const unified = effect.positive === wanted.positive && aliasing.unify(effect.atom, wanted.atom);
      if (unified) yield { aliasing: unified, literals, apart: [...apart, ...prevailing(action, effect)] };
    }
  }
  const onAtoms = literals.filter((literal) => !isEquality(literal));
  const none = Aliasing.none(seen.vocabulary, { ...action, parameters: [...action.parameters, ...variables] });
  for (const [at, broken] of onAtoms.entries()) {
    const before = [negated(broken), ...literals.filter(isEquality)];
    const other: Literal | undefined = onAtoms[1 - at];
    for (const situation of madeTrue({ aliasing: none, literals: before, apart: [] }, broken)) {
      if (other) {
        yield { ...situation, literals: [...before, other], apart: [...situation.apart, ...untouched(action, other)] };
        yield* madeTrue(situation, other);
      } else yield situation;
    }
  }
}

/** No certain effect makes this literal false. */
function untouched({ certainEffects }: ActionBounds, literal: Literal): Situation["apart"] {
  return certainEffects
    .filter(({ atom, positive }) => atom[0] === literal.atom[0] && positive !== literal.positive)
    .map(({ atom }) => [atom, literal.atom]);
}

/** An effect is not overridden. Only a delete can be, since an atom both deleted and added ends up true. */
function prevailing(action: ActionBounds, effect: Literal): Situation["apart"] {
  if (effect.positive) return [];
  const restored = action.restored.filter((atoms) => atoms.map(atomKey).includes(atomKey(effect.atom)));
  return [...untouched(action, effect), ...restored];
}
