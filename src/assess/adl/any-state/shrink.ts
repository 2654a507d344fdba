/**
 * Shrinks a step that the rules get wrong until nothing more can be taken away, as delta debugging does (Zeller and
 * Hildebrandt, 2002). What is left reads as a rule or an exception, and each of its atoms has been seen to matter.
 */
import type { Misfit } from "../../../evidence/adl/action-rules.js";
import type { Concept, Item } from "../../../evidence/rules/concept.js";
import { factOf, isConstant, objectsIn, type Point, substituted, withFacts } from "../../../evidence/rules/point.js";
import { range } from "../../../evidence/rules/rule.js";
import type { Fact } from "../../../lifted/problem-instance.js";
import { Bisection } from "./bisection.js";
import { cloned, greedily, splits } from "./edits.js";
import { type Experiment, type Experimenter, itemOf } from "./experimenter.js";
import { isShared } from "./pack.js";

/** So few atoms are tried one by one, which their witnesses need anyway. */
const FEW = 3;
/** An outcome that so many similar steps in a row do not have may have come about by chance. */
const SUSPICIOUS = 12;

/** After so many wrong guesses, the scenes of an action are taken to disturb each other. */
const MOST_MISLED = 2;

const MOST_SPLITS = 5;

export class Shrinker {
  private readonly concept: Concept;
  /** The agent's answer, which the rules deny. */
  private readonly value: boolean;
  private point: Point;
  private item: Item;
  private misses = 0;

  constructor(
    private readonly experimenter: Experimenter,
    { concept, item }: Misfit,
  ) {
    this.concept = concept;
    this.item = item;
    this.point = experimenter.supply.accepted(item) ?? item;
    this.value = concept.label(item.example, item.binding) as boolean;
  }

  /** `close` says that little is to be taken away. Undefined if the precondition turned out wrong meanwhile. */
  *run(close: boolean): Experiment<Item | undefined> {
    const { supply } = this.experimenter;
    if (!supply.accepted(this.item)) return this.item;
    yield* this.removeObjects();
    const split = yield* this.splitArguments();
    if (split || !close) yield* this.removeAtoms();
    let splitsLeft = MOST_SPLITS;
    for (let before: Point | undefined; before !== this.point; ) {
      if (before && !close) yield* this.removeAtoms();
      let freed = 0;
      before = this.point;
      // Taking one atom away may free many, as when it kept a rule from applying.
      for (const fact of this.removable()) {
        if (
          (yield* this.attempt(withFacts(this.point, [fact], false))) &&
          this.removable().length > 2 * FEW &&
          ++freed % FEW === 0
        )
          break;
      }
      yield* this.removeObjects();
      if (before === this.point && splitsLeft-- > 0) yield* this.splitRoles();
      if (before === this.point) yield* this.replaceConstants();
    }
    return this.isOvertaken() ? undefined : this.item;
  }

  /** Whether the rules deny the agent's answer here too, and the answer would show. */
  private readonly isCandidate = (point: Point): boolean => {
    const { concept, value, experimenter } = this;
    if (concept.holds(point) === value) return false;
    return concept.kind === "precondition" || (experimenter.rules.runs(point) && concept.isVisible(point));
  };

  private isOvertaken(): boolean {
    return this.concept.kind !== "precondition" && this.experimenter.rules.precondition.errors.size > 0;
  }

  /** Goes on from the point if the agent still disagrees with the rules there. */
  private *attempt(point: Point | undefined): Experiment<boolean> {
    const { experimenter, concept, value } = this;
    if (!point || this.isOvertaken() || !this.isCandidate(point)) return false;
    const example = yield* experimenter.ask(point);
    const item = example && itemOf(example, point);
    if (item && concept.label(item.example, item.binding) === value && this.isCandidate(item)) {
      [this.point, this.item, this.misses] = [point, item, 0];
      return true;
    }
    if (example) yield* experimenter.doubt(example);
    if (++this.misses === SUSPICIOUS) yield* experimenter.repeat(this.item.example);
    return false;
  }

  private *removeObjects(): Experiment {
    const { supply } = this.experimenter;
    const spare = (from: Point): number[] =>
      greedily(
        supply.objectsOf(from).filter((object) => !from.binding.includes(object)),
        (some) => this.isCandidate(supply.without(from, some)),
      );
    const first = spare(this.point);
    if (first.length === 0 || (yield* this.attempt(supply.without(this.point, first)))) return;
    const near = supply.connected(this.point);
    if (near !== this.point) yield* this.attempt(near);
    const from = this.point;
    yield* this.remove(spare(from), (some) => supply.without(from, some), true);
  }

  private *removeAtoms(): Experiment {
    const { instance } = this.point.state;
    // Scenes can differ only in their own atoms.
    for (const shared of [true, false]) {
      const from = this.point;
      const facts = this.removable().filter((fact) => isShared(instance, fact) === shared && !this.isConsumed(fact));
      if (facts.length > (shared ? 1 : FEW)) yield* this.remove(facts, (some) => withFacts(from, some, false), !shared);
    }
  }

  private *remove<T>(units: readonly T[], without: (some: readonly T[]) => Point, packs: boolean): Experiment {
    const bisection = new Bisection(this.experimenter, this.concept, this.value, units, without);
    const { state, changes } = this.item.example;
    if (
      packs &&
      this.experimenter.misled < MOST_MISLED &&
      units.length > 2 &&
      !changes.some(({ fact }) => isShared(state.instance, fact))
    ) {
      const guess = yield* bisection.packed(this.isCandidate);
      if (guess && guess.length > 0 && (yield* this.attempt(without(guess)))) return;
      if (guess?.length) this.experimenter.misled++;
    }
    yield* bisection.singly((point) => this.attempt(point));
  }

  /** The atoms that the rules can do without, those least likely to matter first. */
  private removable(): Fact[] {
    const { point, concept } = this;
    const { instance } = point.state;
    const head = point.binding.slice(concept.arity);
    const relevance = ({ objects }: Fact): number => {
      const distinct = new Set(objects);
      const bound = objects.filter((object) => point.binding.includes(object) && !isConstant(instance, object));
      const ofHead = head.filter((object) => distinct.has(object)).length;
      return 2 * (distinct.size - objects.length) + (bound.length + 1) / (objects.length + 1) + ofHead;
    };
    const facts = point.state.facts().filter(({ predicate }) => !instance.vocabulary.predicates[predicate].derived);
    const sorted = facts.sort((a, b) => relevance(a) - relevance(b) || a.predicate - b.predicate);
    return greedily(sorted, (some) => this.isCandidate(withFacts(point, some, false)));
  }

  /** A step mostly needs what it deletes, so a search would be wasted on that. */
  private isConsumed(fact: Fact): boolean {
    const { example } = this.item;
    const deleted = example.changes.filter(({ positive }) => !positive);
    if (this.concept.kind !== "precondition" || deleted.length > this.concept.arity + FEW) return false;
    const text = `${this.point.state.instance.atom(fact)}`;
    return deleted.some((change) => `${example.state.instance.atom(change.fact)}` === text);
  }

  /** Gives each argument that repeats another, or is a constant, an object of its own. Returns whether any could be. */
  private *splitArguments(): Experiment<boolean> {
    const { supply } = this.experimenter;
    const { arity } = this.concept;
    const start = this.point;
    for (const at of [...range(0, arity).reverse(), ...this.concept.head.toReversed()])
      for (const point of splits(supply, this.point, at, arity)) if (yield* this.attempt(point)) break;
    return this.point !== start;
  }

  /** An argument, or an object that an atom names twice, may stand for two. A copy then takes over some of its atoms. */
  private *splitRoles(): Experiment {
    const { concept, experimenter, point: from } = this;
    // The tests see to the first rule of a precondition, which mostly is plain.
    const first = concept.kind === "precondition" && concept.rules.length === 0;
    const isStated = ({ predicate, objects }: Fact): boolean =>
      concept.rules.some(({ atoms }) =>
        atoms.some(
          (atom) =>
            atom.predicate === predicate &&
            atom.terms.every((term, at) => term >= 0 && term < concept.arity && from.binding[term] === objects[at]),
        ),
      );
    const fresh = this.removable().filter((fact) => !isStated(fact));
    for (const fact of fresh) {
      for (const object of new Set(fact.objects)) {
        const repeated = fact.objects.indexOf(object) < fact.objects.lastIndexOf(object);
        const clone =
          repeated || (fresh.length > 1 && !first && from.binding.slice(0, concept.arity).includes(object))
            ? cloned(experimenter.supply, from, object)
            : undefined;
        if (!clone) continue;
        const { instance } = clone.point.state;
        const lists = [
          fact.objects,
          ...(repeated ? [fact.objects.map((one) => (one === object ? clone.copy : one))] : []),
        ];
        const gone = lists.map((list) => factOf(instance, fact.predicate, list));
        if (yield* this.attempt(withFacts(clone.point, gone, false))) return yield* this.removeAtoms();
      }
    }
  }

  /** A constant that a new object can stand in for is a variable. */
  private *replaceConstants(): Experiment {
    const { supply } = this.experimenter;
    const { state, binding } = this.point;
    const needed = new Set(this.removable().flatMap(({ objects }) => objects));
    for (const object of objectsIn(this.point)) {
      if (
        !isConstant(state.instance, object) ||
        !needed.has(object) ||
        binding.slice(0, this.concept.arity).includes(object)
      )
        continue;
      const { point, added } = supply.extended(this.point, [state.instance.typeOf(object)]);
      if (added.length > 0) yield* this.attempt(substituted(point, object, added[0], this.concept.types));
    }
  }
}
