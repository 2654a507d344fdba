import type { Atom } from "../core/atom.js";
import type { Fact, ProblemInstance } from "./problem-instance.js";

export interface Change {
  readonly fact: Fact;
  readonly positive: boolean;
}

const NO_FACTS: readonly Fact[] = [];

/** An immutable set of facts, one bit each. Only states of one problem instance can be compared. */
export class State {
  /** Built when first needed, since most successors are never matched against. */
  private byPredicate?: (Fact[] | undefined)[];

  private constructor(
    readonly instance: ProblemInstance,
    /** By fact id. The facts past its end are false. */
    private readonly words: Int32Array,
  ) {}

  static of(instance: ProblemInstance, atoms: readonly Atom[]): State {
    return State.ofFacts(
      instance,
      atoms.map((atom) => instance.fact(atom)),
    );
  }

  static ofFacts(instance: ProblemInstance, facts: readonly Fact[]): State {
    const words = new Int32Array((instance.facts.length + 31) >> 5);
    for (const { id } of facts) words[id >> 5] |= 1 << id;
    return new State(instance, words);
  }

  has(fact: Fact | undefined): boolean {
    return fact !== undefined && fact.id >> 5 < this.words.length && (this.words[fact.id >> 5] & (1 << fact.id)) !== 0;
  }

  /** By rising id, as are all lists of facts. */
  facts(): Fact[] {
    return this.differences(undefined);
  }

  factsOf(predicate: number): readonly Fact[] {
    if (!this.byPredicate) {
      this.byPredicate = new Array(this.instance.vocabulary.predicates.length);
      for (const fact of this.facts()) {
        const facts = this.byPredicate[fact.predicate];
        if (facts) facts.push(fact);
        else this.byPredicate[fact.predicate] = [fact];
      }
    }
    return this.byPredicate[predicate] ?? NO_FACTS;
  }

  atoms(): Atom[] {
    return this.facts().map((fact) => this.instance.atom(fact));
  }

  /** Of two changes to one fact, the later holds. */
  with(changes: readonly Change[]): State {
    const words = new Int32Array((this.instance.facts.length + 31) >> 5);
    words.set(this.words);
    for (const { fact, positive } of changes) {
      if (positive) words[fact.id >> 5] |= 1 << fact.id;
      else words[fact.id >> 5] &= ~(1 << fact.id);
    }
    return new State(this.instance, words);
  }

  changesTo(after: State): Change[] {
    return this.differences(after).map((fact) => ({ fact, positive: after.has(fact) }));
  }

  equals(other: State): boolean {
    const length = Math.max(this.words.length, other.words.length);
    for (let at = 0; at < length; at++) if (this.word(at) !== other.word(at)) return false;
    return true;
  }

  /** Identifies the state in a map. */
  key(): string {
    return this.words.subarray(0, this.words.findLastIndex((word) => word !== 0) + 1).join();
  }

  private word(at: number): number {
    return at < this.words.length ? this.words[at] : 0;
  }

  private differences(other: State | undefined): Fact[] {
    const facts: Fact[] = [];
    const length = Math.max(this.words.length, other?.words.length ?? 0);
    for (let at = 0; at < length; at++) {
      for (let bits = this.word(at) ^ (other?.word(at) ?? 0); bits !== 0; bits &= bits - 1)
        facts.push(this.instance.facts[32 * at + 31 - Math.clz32(bits & -bits)]);
    }
    return facts;
  }
}
