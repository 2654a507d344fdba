/** Sorts moves into groups whose changes are equal up to renaming objects. The changed objects are the parameters. */

import { eitherType, ROOT_TYPE } from "../../../core/types.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import type { LiftedLiteral } from "../../../lifted/formula.js";
import { type Binding, UNBOUND } from "../../../lifted/problem-instance.js";
import { alignments, produces, SchemaMatcher } from "../schema.js";
import type { Move } from "../transitions.js";
import { candidateCount, MAX_CANDIDATES } from "./language.js";

export const MAX_CHANGED_OBJECTS = 10;
export const MAX_GROUPS = 100;
const MAX_READINGS = 32;
const MAX_TRIED = 2000;
const SAMPLES = 20;

export interface Group {
  readonly id: number;
  readonly core: number;
  readonly effect: readonly LiftedLiteral[];
  readonly moves: Move[];
}

export class Groups {
  readonly all: Group[] = [];
  readonly undescribed = new Set<Move>();
  /** The predicates that some move changes. */
  readonly fluent = new Set<number>();
  private readonly sorted = new Set<Move>();
  private readonly readings = new Map<Group, Map<Move, Binding[]>>();

  constructor(private readonly vocabulary: Vocabulary) {}

  add(move: Move): void {
    if (this.sorted.has(move)) return;
    this.sorted.add(move);
    const changes = move.changes.toSorted(
      (a, b) => Number(a.positive) - Number(b.positive) || a.fact.predicate - b.fact.predicate,
    );
    const objects = [...new Set(changes.flatMap(({ fact }) => fact.objects))];
    const fits = (group: Group): boolean =>
      group.core === objects.length && group.effect.length === changes.length && this.argsFor(group, move).length > 0;
    const group = this.all.find(fits);
    const types = objects.map((object) => move.before.instance.typeOf(object));
    const tooLarge = (): boolean =>
      objects.length > MAX_CHANGED_OBJECTS || candidateCount(this.vocabulary, types) > MAX_CANDIDATES;
    if (group) group.moves.push(move);
    else if (this.all.length === MAX_GROUPS || tooLarge()) this.undescribed.add(move);
    else {
      const effect = changes.map(({ fact, positive }) => ({
        predicate: fact.predicate,
        terms: fact.objects.map((object) => objects.indexOf(object)),
        positive,
      }));
      this.all.push({ id: this.all.length, core: objects.length, effect, moves: [move] });
      for (const { predicate } of effect) this.fluent.add(predicate);
    }
  }

  /** The arguments with which a group's effect is this move. If a part of it already held, there may be many. */
  argsFor(group: Group, move: Move): Binding[] {
    const readings = this.readings.get(group) ?? new Map<Move, Binding[]>();
    const args = readings.get(move) ?? this.read(group, move);
    this.readings.set(group, readings.set(move, args));
    return args;
  }

  private read(group: Group, move: Move): Binding[] {
    const { core, effect } = group;
    const found = new Map<string, Binding>();
    // A parameter that the changes do not show needs the type of an object that has been changed in its place.
    const typesAt = (at: number): string[] =>
      group.moves.slice(0, SAMPLES).map((own) => own.before.instance.typeOf(this.argsFor(group, own)[0][at]));
    for (const given of alignments(group, move)) {
      const types = given.map((object, at) => (object === UNBOUND ? eitherType([...new Set(typesAt(at))]) : ROOT_TYPE));
      const added = effect.filter(({ positive }) => positive);
      let tried = 0;
      new SchemaMatcher({ types, core, effect }, added).each(move.after, given, (args) => {
        if (produces(effect, move, args)) found.set(args.join(), [...args]);
        return found.size >= MAX_READINGS || ++tried === MAX_TRIED;
      });
    }
    return [...found.values()];
  }
}
