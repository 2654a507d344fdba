/** Groups segments and learns an operator for each group, with the lifting and generalisation of `discover`. */
import { agree, generalise } from "../../assess/discover/describe/generalise.js";
import { type Group, Groups } from "../../assess/discover/describe/groups.js";
import { Language } from "../../assess/discover/describe/language.js";
import { type Move, Transitions } from "../../assess/discover/transitions.js";
import { capabilityNames, parameterNames } from "../../assess/discover/verdict/names.js";
import { EQUALS, type Literal, literalText } from "../../core/atom.js";
import type { ActionModel } from "../../core/model.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Operator } from "../../formats/skills.js";
import { EQUALITY, type LiftedLiteral } from "../../lifted/formula.js";
import type { Binding } from "../../lifted/problem-instance.js";
import type { Segment } from "./segments.js";

export interface Member {
  readonly segment: Segment;
  /** The object for each of the operator's parameters. */
  readonly args: readonly string[];
}

export interface SkillData {
  readonly operator: Operator;
  readonly members: readonly Member[];
}

interface Bound {
  readonly segment: Segment;
  readonly move: Move;
  readonly args: Binding;
}

/** A kind of segment that is rarer than this, beside the commonest kind with its effects, is taken for an accident. */
const RARE = 0.05;

export function learnOperators(vocabulary: Vocabulary, segments: readonly Segment[]): SkillData[] {
  const [transitions, groups, language] = [
    new Transitions(vocabulary),
    new Groups(vocabulary),
    new Language(vocabulary),
  ];
  const byMove = new Map<Move, Segment[]>();
  for (const [id, segment] of segments.entries()) {
    const answer = { objects: segment.objects, trace: [segment.before, segment.after] };
    const [move] = transitions.absorb({ id, purpose: "learn", method: "demonstrate", query: { seed: id }, answer });
    groups.add(move);
    append(byMove, move, segment);
  }
  const kinds = groups.all.flatMap((group) => {
    const readings = group.moves.map((move) => ({ move, options: groups.argsFor(group, move) }));
    const bound = agree(language, readings).flatMap(({ move, args }) =>
      (byMove.get(move) ?? []).map((segment) => ({ segment, move, args })),
    );
    return byMovedObjects(bound)
      .map(withSingledOutObjects)
      .map((members) => ({ members, action: actionOf(language, group, members) }));
  });
  const names = capabilityNames(kinds.map(({ action }) => action));
  return kinds.map(({ members, action: { parameters, precondition, effect } }, at) => ({
    operator: {
      name: names[at],
      parameters,
      precondition: precondition.map(literalText),
      effect: effect.map(literalText),
    },
    members: members.map(({ segment, move, args }) => ({
      segment,
      args: args.map((object) => move.before.instance.names[object]),
    })),
  }));
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key) ?? [];
  list.push(item);
  lists.set(key, list);
}

/**
 * A policy must see the objects that it moves, although no effect may name them. So each becomes a further parameter,
 * if it is the only one of its type to move. One effect that is brought about by moving different things gives two skills.
 */
function byMovedObjects(bound: readonly Bound[]): Bound[][] {
  const kinds = new Map<string, Bound[]>();
  for (const { segment, move, args } of bound) {
    const { names } = move.before.instance;
    const { objects, states } = segment;
    const moves = (name: string): boolean =>
      Object.entries(states[0][name]).some(([feature, value]) =>
        states.some((state) => state[name][feature] !== value),
      );
    const moved = names.filter((name, object) => !args.includes(object) && moves(name));
    const types = moved.map((name) => objects[name]);
    const single = types.filter((type) => types.indexOf(type) === types.lastIndexOf(type)).sort();
    const further = single.map((type) => names.indexOf(moved[types.indexOf(type)]));
    append(kinds, single.join(), { segment, move, args: [...args, ...further] });
  }
  const commonest = Math.max(...[...kinds.values()].map(({ length }) => length));
  return [...kinds.values()].filter(({ length }) => length >= RARE * commonest);
}

/**
 * A step may need an object that it leaves as it is, such as the hose over the tank that it fills. That becomes a further
 * parameter if the same atom singles it out before every segment. Only a type that is not yet a parameter's counts:
 * among the few objects of a demonstration, "the other tank" is singled out by chance.
 */
function withSingledOutObjects(members: readonly Bound[]): readonly Bound[] {
  const roles = members.map(rolesIn);
  const role = [...roles[0].keys()].find((key) => roles.every((one) => one.get(key)?.length === 1));
  if (role === undefined) return members;
  return withSingledOutObjects(
    members.map((member, at) => ({ ...member, args: [...member.args, ...(roles[at].get(role) ?? [])] })),
  );
}

/** A role is a true atom over the arguments and one object of another type. It gives the objects that have each role. */
function rolesIn({ segment: { objects, before }, move, args }: Bound): Map<string, number[]> {
  const { names } = move.before.instance;
  const named = args.map((object) => names[object]);
  const roles = new Map<string, number[]>();
  for (const [predicate, ...terms] of before) {
    const others = [...new Set(terms)].filter((term) => !named.includes(term));
    if (others.length !== 1 || named.some((name) => objects[name] === objects[others[0]])) continue;
    append(roles, `${predicate} ${terms.map((term) => named.indexOf(term))}`, names.indexOf(others[0]));
  }
  return roles;
}

/** Its precondition is every literal over its parameters that held before all the segments. */
function actionOf(language: Language, group: Group, members: readonly Bound[]): Omit<ActionModel, "name"> {
  const { vocabulary } = language;
  const examples = members.map(({ move, args }) => ({ move, state: move.before, args }));
  const hypothesis = generalise(language, group, examples);
  const { types, precondition, effect } = hypothesis;
  const names = parameterNames(vocabulary, hypothesis, []);
  const literal = ({ predicate, terms, positive }: LiftedLiteral): Literal => ({
    atom: [predicate === EQUALITY ? EQUALS : vocabulary.predicates[predicate].name, ...terms.map((at) => names[at])],
    positive,
  });
  return {
    parameters: names.map((name, at) => ({ name, type: types[at] })),
    precondition: precondition.map(literal),
    effect: effect.map(literal),
    cost: [],
  };
}
