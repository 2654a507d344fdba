/** Sorts moves into groups whose changes are equal up to renaming objects. The changed objects are the parameters. */
import type { Vocabulary } from "../../../core/vocabulary.js";
import type { Move } from "../world/log.js";
import { type Args, alignments, type Condition, produces, UNBOUND } from "../world/schema.js";
import { candidateCount, MAX_CANDIDATES } from "./language.js";

export const MAX_CHANGED_OBJECTS = 10;
export const MAX_GROUPS = 100;

export interface Group {
  readonly id: number;
  readonly core: number;
  readonly effect: readonly Condition[];
  readonly moves: Move[];
}

export class Groups {
  readonly all: Group[] = [];
  readonly undescribed = new Set<Move>();
  /** The predicates that some move changes. */
  readonly fluent = new Set<number>();
  private readonly sorted = new Set<Move>();
  private readonly readings = new Map<Group, Map<Move, Args[]>>();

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
    const types = objects.map((object) => move.before.level.typeOf(object));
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

  /** The arguments with which a group's effect is this move, if the move's changes show them all. */
  argsFor(group: Group, move: Move): Args[] {
    const readings = this.readings.get(group) ?? new Map<Move, Args[]>();
    const args =
      readings.get(move) ??
      alignments(group, move).filter((one) => !one.includes(UNBOUND) && produces(group.effect, move, one));
    this.readings.set(group, readings.set(move, args));
    return args;
  }
}
