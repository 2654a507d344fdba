/** The states of one mutex group and the moves between them. It may have a move too many, but never one too few. */
import { type Atom, isVariable } from "../../core/atom.js";
import { accompanies, type Change, sameAtom } from "./changes.js";
import { type Event, type Group, type Groups, type Member, requiredBy } from "./groups.js";
import type { Kind, Kinds } from "./kinds.js";

/** The object itself, any object of a kind, or a constant. */
export type StateTerm = "self" | { readonly kind: string } | { readonly constant: string };

/** The object is in some atom of this form. */
export interface ObjectState {
  readonly predicate: string;
  readonly terms: readonly StateTerm[];
}

/** Between states, by their indices. It leads to the same state if only the other objects in the atom change. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly actions: readonly string[];
  /** No moves lead back. */
  readonly final: boolean;
}

export interface Machine {
  /** The index one past these stands for an object that is in none of them. */
  readonly states: readonly ObjectState[];
  readonly moves: readonly Move[];
}

/** An atom of an action, with the kinds or the constant that each of its terms may be. */
interface Mention {
  readonly member: Member;
  readonly atom: Atom;
  readonly change: Change;
  readonly values: readonly (readonly (Kind | string)[])[];
}

/** `startsOutside`: whether some object is in none of the states at the start. */
export function machineOf(group: Group, groups: Groups, kinds: Kinds, startsOutside: boolean): Machine {
  const mention = (member: Member, atom: Atom, change: Change): Mention => {
    const values = atom
      .slice(1)
      .map((term) => (isVariable(term) ? kinds.all.filter((kind) => kinds.fits(kind, change, term)) : [term]));
    return { member, atom, change, values };
  };
  const events = group
    .flatMap(({ events }) => events)
    .map((event) => {
      const [required] = requiredBy(event, group);
      const { member, change } = event;
      return {
        event,
        own: mention(member, change.atom, change),
        before: required && mention(required.member, required.atom, change),
      };
    });
  const classes = overlapping(events.flatMap(({ own, before }) => (before ? [own, before] : [own])));
  const indices = new Map(classes.flatMap((mentions, at) => mentions.map((one) => [one, at] as const)));
  const none = classes.length;
  const sources = (add: Event): number[] =>
    [...classes.keys()].filter((at) => !groups.excludes(add, classes[at][0].member));
  const steps = events.flatMap(({ event, own, before }) => {
    const { change } = event;
    const [state, required, action] = [indices.get(own) as number, indices.get(before), change.action.name];
    if (change.positive) {
      const stays = change.atom.length === 2 || (before && sameAtom(before.atom, change.atom));
      const froms = (required === undefined ? [...sources(event), none] : [required]).filter(
        (from) => from !== state || !stays,
      );
      return froms.map((from) => ({ from, to: state, action, needed: froms.length === 1 }));
    }
    const replaced = groups
      .opposites(event)
      .some((add) => group.includes(add.member) && accompanies(add.change, change));
    return replaced || (required ?? state) !== state ? [] : [{ from: state, to: none, action, needed: true }];
  });
  const outside = startsOutside || steps.some(({ from, to, needed }) => needed && (from === none || to === none));
  return {
    states: classes.map((mentions) => stateOf(mentions, kinds)),
    moves: movesOf(steps.filter(({ from }) => outside || from !== none)),
  };
}

/** Atoms that can never be the same are different states: a package in a truck, and a package in a plane. */
function overlapping(mentions: readonly Mention[]): Mention[][] {
  const meet = (one: Kind | string, other: Kind | string): boolean =>
    one === other || (typeof one === "string" && typeof other !== "string" && other.objects.has(one));
  const overlap = (one: Mention, other: Mention): boolean =>
    one.member === other.member &&
    one.values.every(
      (values, at) =>
        at + 1 === one.member.place ||
        values.length * other.values[at].length === 0 ||
        values.some((a) => other.values[at].some((b) => meet(a, b) || meet(b, a))),
    );
  let classes: Mention[][] = [];
  for (const mention of mentions) {
    const [first, ...others] = classes.filter((some) => some.some((other) => overlap(mention, other)));
    if (first) first.push(mention, ...others.flat());
    classes = first ? classes.filter((some) => !others.includes(some)) : [...classes, [mention]];
  }
  return classes;
}

function stateOf(mentions: readonly Mention[], kinds: Kinds): ObjectState {
  const { predicate, place } = mentions[0].member;
  const terms = predicate.parameters.map(({ type }, at): StateTerm => {
    if (at + 1 === place) return "self";
    const all = [...new Set(mentions.flatMap(({ values }) => values[at]))];
    if (all.length === 1 && typeof all[0] === "string") return { constant: all[0] };
    const widest = mentions.find(
      ({ atom, values }) =>
        isVariable(atom[at + 1]) && all.every((one) => typeof one === "string" || values[at].includes(one)),
    );
    return { kind: widest ? kinds.nameOf(widest.change, widest.atom[at + 1]) : type };
  });
  return { predicate: predicate.name, terms };
}

function movesOf(steps: readonly { from: number; to: number; action: string }[]): Move[] {
  const next = new Map<number, Map<number, Set<string>>>();
  for (const { from, to, action } of steps) {
    const targets = next.get(from) ?? new Map<number, Set<string>>();
    next.set(from, targets.set(to, (targets.get(to) ?? new Set()).add(action)));
  }
  const reachable = new Map(
    [...next.keys()].map((start) => {
      const reached = new Set([start]);
      for (const state of reached) for (const to of next.get(state)?.keys() ?? []) reached.add(to);
      return [start, reached];
    }),
  );
  return [...next]
    .flatMap(([from, targets]) =>
      [...targets].map(([to, actions]) => ({ from, to, actions: [...actions], final: !reachable.get(to)?.has(from) })),
    )
    .sort((a, b) => a.from - b.from || a.to - b.to);
}
