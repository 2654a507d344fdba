/**
 * Mutex groups for one kind of object, by Helmert's monotonicity invariants. A group is some places in predicates, such
 * as the first of `at` and the first of `in`, of which an object fills at most one at a time, and that in one atom.
 * This holds if it does at the start, and no step adds such an atom without taking the one before it away.
 */
import { type Atom, EQUALS, isVariable, literalText, substitute } from "../../core/atom.js";
import type { Action } from "../../core/domain.js";
import { isA } from "../../core/types.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { Effort } from "../join.js";
import { type Absence, accompanies, type Change, sameAtom, unequal } from "./changes.js";

export interface Member {
  readonly predicate: Signature;
  /** Where an atom has the object. The predicate is at 0. */
  readonly place: number;
  readonly events: Event[];
  /** The objects that fill it at the start, once for each atom. */
  readonly atStart: readonly string[];
}

/** A change, as it concerns one of the objects in its atom. */
export interface Event {
  readonly change: Change;
  readonly member: Member;
  readonly subject: string;
}

export type Group = readonly Member[];

/** The atoms of the group that the subject must be in for the event to happen. */
export function requiredBy({ change, subject }: Event, group: Group): { member: Member; atom: Atom }[] {
  return change.known.flatMap(({ atom, positive }) =>
    group.flatMap((member) =>
      positive && member.predicate.name === atom[0] && atom[member.place] === subject ? { member, atom } : [],
    ),
  );
}

export class Groups {
  private readonly byAction = new Map<Action, Event[]>();

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly members: readonly Member[],
    private readonly effort: Effort,
  ) {
    for (const event of members.flatMap(({ events }) => events)) {
      const { action } = event.change;
      if (!this.byAction.get(action)?.push(event)) this.byAction.set(action, [event]);
    }
  }

  /** Each is grown from a member that no earlier one has, for as long as it stays a mutex group. */
  find(): Group[] {
    const found: Group[] = [];
    for (const seed of this.members) {
      let group = found.some((one) => one.includes(seed)) ? undefined : this.repaired([seed]);
      for (let at = 0; group && at < group.length; at++) {
        const linked = group[at].events.flatMap((event) => this.opposites(event).map(({ member }) => member));
        for (const member of new Set(linked))
          if (!group.includes(member)) group = this.repaired([...group, member]) ?? group;
      }
      if (this.effort.left < 0) break;
      if (group) found.push(group);
    }
    const within = (one: Group, other: Group): boolean =>
      one !== other && one.every((member) => other.includes(member));
    return found.filter((one) => !found.some((other) => within(one, other)));
  }

  /** What the same step may do to the same object the other way round. */
  opposites({ change, subject }: Event): Event[] {
    const events = this.byAction.get(change.action) ?? [];
    this.effort.left -= events.length / 16;
    return events.filter((other) => other.subject === subject && other.change.positive !== change.positive);
  }

  /** Whether the event happens only to an object that does not fill this place. */
  excludes({ change, subject }: Event, member: Member): boolean {
    return change.absent.some((absence) => this.covers(absence, member, subject));
  }

  /** A mutex group that has all these members, if one is found. */
  private repaired(group: Group): Group | undefined {
    const atStart = group.flatMap((member) => member.atStart);
    const adds = group.flatMap(({ events }) => events.filter(({ change }) => change.positive));
    this.effort.left -= group.length * adds.length + atStart.length / 16;
    if (this.effort.left < 0 || new Set(atStart).size < atStart.length) return undefined;
    const unbalanced = adds.find((add) => !this.isBalanced(add, group));
    if (!unbalanced) return adds.some((add) => this.mayAddTwo(add, group)) ? undefined : group;
    for (const { member, change } of this.opposites(unbalanced)) {
      const helps = requiredBy(unbalanced, [member]).some(({ atom }) => sameAtom(atom, change.atom));
      const larger = helps && !group.includes(member) && this.repaired([...group, member]);
      if (larger) return larger;
    }
    return undefined;
  }

  /** Whether the object is in no other atom of the group afterwards, unless the step adds that too. */
  private isBalanced(add: Event, group: Group): boolean {
    const deletes = this.opposites(add);
    const cleared = (member: Member): boolean =>
      (member === add.member && add.change.atom.length === 2) ||
      this.excludes(add, member) ||
      deletes.some(({ change }) => {
        if (!this.covers(change, member, add.subject)) return false;
        const free = change.atom.filter((_, at) => at > 0 && at !== member.place);
        const spared =
          member === add.member ? change.atom.flatMap((term, at) => unequal(term, add.change.atom[at])) : [];
        return accompanies(change, add.change, free, [{ atom: change.atom, positive: true }, ...spared]);
      });
    const left = ({ member, atom }: { member: Member; atom: Atom }): boolean =>
      sameAtom(atom, add.change.atom) ||
      deletes.some(({ change }) => sameAtom(atom, change.atom) && accompanies(change, add.change)) ||
      cleared(member);
    return requiredBy(add, group).some(left) || group.every(cleared);
  }

  /** Whether a quantified atom stands for all those in which the subject fills a place. */
  private covers({ atom, variables }: Absence, { predicate, place }: Member, subject: string): boolean {
    const ranges = (term: string, type: string): boolean =>
      variables.some((one) => one.name === term && isA(this.vocabulary.types, type, one.type));
    return (
      atom[0] === predicate.name &&
      new Set(atom.slice(1)).size === atom.length - 1 &&
      predicate.parameters.every(({ type }, at) =>
        at + 1 === place ? atom[place] === subject : ranges(atom[at + 1], type),
      )
    );
  }

  /** Whether one step may put an object in two atoms of the group. */
  private mayAddTwo(one: Event, group: Group): boolean {
    return (this.byAction.get(one.change.action) ?? []).some((given) => {
      if (!given.change.positive || !group.includes(given.member)) return false;
      if (given === one && one.change.variables.length === 0) return false;
      this.effort.left -= one.change.known.length;
      const other = withOwnVariables(given);
      const required = [one, other].flatMap((event) => requiredBy(event, group));
      if (required.some(({ member }) => member !== required[0].member)) return false;
      // Before the step the object was in at most one atom, so all that are required are the same.
      const same = required.flatMap(({ atom }) => atom.slice(1).map((term, at) => [term, required[0].atom[at + 1]]));
      const equal = unifier([[one.subject, other.subject], ...same]);
      if (!equal || sameAtom(substitute(one.change.atom, equal), substitute(other.change.atom, equal))) return false;
      const known = [...one.change.known, ...other.change.known].map((literal) => ({
        ...literal,
        atom: substitute(literal.atom, equal),
      }));
      const texts = new Set(known.map(literalText));
      return !known.some(
        ({ atom, positive }) =>
          !positive && (atom[0] === EQUALS ? atom[1] === atom[2] : texts.has(literalText({ atom, positive: true }))),
      );
    });
  }
}

/** Two changes under a `forall` may happen for different values of its variables. */
function withOwnVariables(event: Event): Event {
  const { change, subject } = event;
  const names = new Map(change.variables.map(({ name }) => [name, `${name}'`]));
  const known = change.known.map(({ atom, positive }) => ({ atom: substitute(atom, names), positive }));
  return {
    ...event,
    subject: names.get(subject) ?? subject,
    change: { ...change, atom: substitute(change.atom, names), known },
  };
}

/** The substitution that makes the terms of each pair equal. Undefined if two constants would have to be. */
function unifier(pairs: readonly (readonly string[])[]): Map<string, string> | undefined {
  const equal = new Map<string, string>();
  for (const pair of pairs) {
    const [first, second] = pair.map((term) => equal.get(term) ?? term);
    if (first === second) continue;
    const [lost, kept] = isVariable(first) ? [first, second] : [second, first];
    if (!isVariable(lost)) return undefined;
    for (const [term, leader] of equal) if (leader === lost) equal.set(term, kept);
    equal.set(lost, kept);
  }
  return equal;
}
