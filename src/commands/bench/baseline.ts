/**
 * The baseline: one single-step query for each candidate, after agent interrogation (AIA; Verma, Marpally and
 * Srivastava, 2021). For each action it is told one step and a state in which that works. It asks for the step
 * there, and then once more with each candidate flipped. A failure makes the candidate a precondition, and a change
 * makes it an effect. It never tries other arguments, so it misses whatever shows only when two are equal.
 */
import type { Agent, Query } from "../../agents/agent.js";
import { Aliasing } from "../../core/aliasing.js";
import { type Atom, atomKey, EQUALS, isVariable, type Literal, substitute } from "../../core/atom.js";
import type { ActionModel, Model } from "../../core/model.js";
import { commonSubtype, ROOT_TYPE } from "../../core/types.js";
import { bind, type Signature, type Vocabulary } from "../../core/vocabulary.js";
import { Candidates } from "../../lifted/candidates.js";

/** All that the baseline is told of an action, beside the vocabulary. */
export interface Hint extends Pick<Query, "objects" | "state"> {
  readonly args: readonly string[];
}

/** From the true model: an object for each parameter, shared only where it must be, and the required atoms true. */
export function hintFor(vocabulary: Vocabulary, action: ActionModel): Hint {
  const required = action.precondition.filter(({ positive }) => positive).map(({ atom }) => atom);
  const aliasing = required
    .filter(([predicate]) => predicate === EQUALS)
    .reduce((so, [, first, second]) => so.merge(first, second) ?? so, Aliasing.none(vocabulary, action));
  const objects = new Map(vocabulary.constants);
  const named = new Map<string, string>();
  for (const leader of new Set(aliasing.args.filter(isVariable))) {
    let name = leader.slice(1);
    while (objects.has(name)) name += "_";
    objects.set(name, commonSubtype(vocabulary.types, aliasing.typesOf(leader)) ?? ROOT_TYPE);
    named.set(leader, name);
  }
  const args = aliasing.args.map((leader) => named.get(leader) ?? leader);
  const state = required.filter(([name]) => name !== EQUALS).map((atom) => substitute(atom, bind(action, args)));
  return { objects: Object.fromEntries(objects), state, args };
}

/** `hints` are in the order of the vocabulary's actions. */
export async function interrogate(vocabulary: Vocabulary, hints: readonly Hint[], agent: Agent): Promise<Model> {
  const actions: ActionModel[] = [];
  for (const [at, action] of vocabulary.actions.entries()) {
    const { atoms, distinct } = new Candidates(vocabulary, action, { wellTypedOnly: true });
    const candidates = distinct.groups.map(([candidate]) => atoms[candidate]);
    actions.push(await interrogateAction(action, candidates, hints[at], agent));
  }
  return { ...vocabulary, actions };
}

async function interrogateAction(
  action: Signature,
  candidates: readonly Atom[],
  { objects, state, args }: Hint,
  agent: Agent,
): Promise<ActionModel> {
  const context = { signal: new AbortController().signal };
  const ask = async (atoms: readonly Atom[]): Promise<Set<string> | undefined> => {
    const answer = await agent.execute({ objects, state: atoms, plan: [[action.name, ...args]] }, context);
    return answer.executed === 1 ? new Set(answer.state.map(atomKey)) : undefined;
  };
  const [precondition, effect]: Literal[][] = [[], []];
  const [before, after] = [new Set(state.map(atomKey)), await ask(state)];
  const binding = bind(action, args);
  for (const atom of candidates) {
    const ground = substitute(atom, binding);
    const key = atomKey(ground);
    const value = before.has(key);
    const afterFlip = await ask(value ? state.filter((other) => atomKey(other) !== key) : [...state, ground]);
    if (!afterFlip) precondition.push({ atom, positive: value });
    if (after?.has(key) === !value) effect.push({ atom, positive: !value });
    else if (afterFlip?.has(key) === value) effect.push({ atom, positive: value });
  }
  return { ...action, precondition, effect, cost: [] };
}
