/**
 * Guesses from a problem's own states. An action is of use only if it runs in some reachable state, so these suit even
 * an action with too many negative conditions for any planned order to meet.
 */
import { type Atom, isVariable } from "../../../../core/atom.js";
import type { Problem } from "../../../../core/domain.js";
import { domainOf } from "../../../../core/model.js";
import { pick, type Random, shuffled } from "../../../../core/random.js";
import { ADD, DELETE } from "../../../../evidence/strips/effects.js";
import type { PredictedPrecondition } from "../../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { CompiledAction } from "../../../../lifted/action.js";
import { literalFor } from "../../../../lifted/candidates.js";
import { type Fact, ProblemInstance, predicateNumber } from "../../../../lifted/problem-instance.js";
import { State } from "../../../../lifted/state.js";
import { randomWalk } from "../../../../lifted/walk.js";
import type { Hints } from "./hints.js";

/** Each step of a walk may have to try every action, so many actions make the walks short. */
const WALK = { steps: 20, tries: 4000 };
/** The chance that a predicate's atoms are copied from the state. Otherwise they are all true if any is. */
const COPIED = { changing: 0.7, other: 0.25 };
const EQUAL_ARGUMENTS = 0.25;
/** Bounds the work of choosing arguments, in candidates and in facts for each. */
const TRIED = 200;

const initialStates = new WeakMap<Problem, State>();
const compiledActions = new WeakMap<VersionSpace, { revision: number; action: CompiledAction }>();

/** The action as far as it is known. */
function compiled(space: VersionSpace): CompiledAction {
  const { revision, vocabulary, candidates, preconditions, effects } = space;
  const known = compiledActions.get(space);
  if (known?.revision === revision) return known.action;
  const precondition = preconditions.proved.map((literal) => candidates.literal(literal));
  const effect = [...effects.modes].flatMap((mode, candidate) =>
    mode === ADD || mode === DELETE ? { atom: candidates.atoms[candidate], positive: mode === ADD } : [],
  );
  const { actions } = domainOf({ ...vocabulary, actions: [{ ...space.action, precondition, effect, cost: [] }] });
  const action = new CompiledAction(vocabulary, actions[0]);
  compiledActions.set(space, { revision, action });
  return action;
}

/** Where a random walk ends, by what is known of the other actions. */
function walked(space: VersionSpace, start: State, random: Random): State {
  const actions = [...space.peers()].filter(({ successes }) => successes > 0).map(compiled);
  let state = start;
  const accept = (next: State): boolean => {
    if (next.equals(state)) return false;
    state = next;
    return true;
  };
  randomWalk(actions, start, Math.floor(random() * Math.min(WALK.steps, WALK.tries / actions.length)), random, accept);
  return state;
}

/** Objects for the parameters that make many of these atoms true, the rarest predicates first. */
function bindingIn(
  state: State,
  { action, vocabulary }: VersionSpace,
  atoms: Atom[],
  random: Random,
): Map<string, string> {
  const { instance } = state;
  const types = new Map(action.parameters.map(({ name, type }) => [name, instance.ofType(type)]));
  const repeats = random() < EQUAL_ARGUMENTS;
  let binding = new Map<string, string>();
  const extended = ([, ...terms]: Atom, { objects }: Fact): Map<string, string> | undefined => {
    const next = new Map(binding);
    const fits = terms.every((term, at) => {
      const name = instance.names[objects[at]];
      if (!isVariable(term) || next.has(term)) return name === (next.get(term) ?? term);
      return (
        types.get(term)?.flags[objects[at]] && (repeats || ![...next.values()].includes(name)) && next.set(term, name)
      );
    });
    return fits ? next : undefined;
  };
  const ranked = shuffled(random, atoms)
    .slice(0, TRIED)
    .map((atom) => ({ atom, facts: state.factsOf(predicateNumber(vocabulary, atom)), luck: random() }))
    .sort((a, b) => a.facts.length * a.luck - b.facts.length * b.luck);
  for (const { atom, facts } of ranked) {
    if (!atom.some((term) => isVariable(term) && !binding.has(term))) continue;
    // Facts are numbered as they are met, and a resumed run has met others.
    const sorted = facts.toSorted((a, b) => a.objects.reduce((order, one, at) => order || one - b.objects[at], 0));
    const ways = shuffled(random, sorted).slice(0, TRIED);
    binding = ways.map((fact) => extended(atom, fact)).find(Boolean) ?? binding;
  }
  for (const [name, { members }] of types) {
    const unused = members.map((one) => instance.names[one]).filter((one) => ![...binding.values()].includes(one));
    if (!binding.has(name)) binding.set(name, pick(random, unused) ?? name);
  }
  return binding;
}

/** The action's atoms as they are for some arguments in the problem's initial state or, with `walk`, in a later one. */
export function guessFrom(
  problem: Problem,
  walk: boolean,
  space: VersionSpace,
  hints: Hints,
  random: Random,
): PredictedPrecondition {
  const { vocabulary, candidates, action } = space;
  const start = initialStates.get(problem) ?? State.of(new ProblemInstance(vocabulary, problem.objects), problem.init);
  initialStates.set(problem, start);
  const state = walk ? walked(space, start, random) : start;
  const copied = new Set(
    vocabulary.predicates
      .map(({ name }) => name)
      .filter((name) => random() < (hints.changes(name) ? COPIED.changing : COPIED.other)),
  );
  const atoms = candidates.atoms.slice(0, candidates.count);
  const binding = bindingIn(
    state,
    space,
    atoms.filter((atom) => copied.has(atom[0]) && atom.some(isVariable)),
    random,
  );
  const holds = (atom: Atom): boolean => {
    const predicate = predicateNumber(vocabulary, atom);
    if (hints.isOnlyForbidden(atom[0]) && atom.some(isVariable)) return false;
    if (!copied.has(atom[0]) && atom.some(isVariable)) return state.factsOf(predicate).length > 0;
    const objects = atom.slice(1).map((term) => binding.get(term) ?? term);
    if (objects.some(isVariable)) return false;
    const terms = objects.map((name) => ~state.instance.number(name));
    return state.has(state.instance.find(predicate, terms, []));
  };
  const { violated } = candidates.pattern(action.parameters.map(({ name }) => binding.get(name) ?? name));
  const literals = atoms.flatMap((atom, candidate) => (holds(atom) ? literalFor(candidate, 1) : []));
  return { literals: [...literals, ...violated.map((literal) => literal ^ 1)], rest: 0, effects: [] };
}
