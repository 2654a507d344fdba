import { Aliasing } from "../../core/aliasing.js";
import { atomKey, EQUALS } from "../../core/atom.js";
import type { AtomTable } from "../../core/atom-table.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import {
  type Bit,
  Candidates,
  candidateOf,
  literalFor,
  type Pattern,
  signOf,
  violatedBy,
} from "../../lifted/candidates.js";
import type { Conflict, Proof } from "../proof.js";
import { ADD, DELETE, Effects, NONE } from "./effects.js";
import { OPEN, Preconditions, REFUTED } from "./preconditions.js";

/** An action with its arguments, and the ground atom of each of the pattern's groups. */
export interface Grounding {
  readonly space: VersionSpace;
  readonly args: readonly string[];
  readonly pattern: Pattern;
  readonly atoms: readonly number[];
}

/** Bounds the memory that groundings take: those of one action, and those of all together. */
const KEPT_ATOMS = { each: 50_000, all: 1_000_000 };

/** All the models of one action that fit the evidence, and why the others do not. */
export class VersionSpace {
  readonly candidates: Candidates;
  readonly preconditions: Preconditions;
  readonly effects: Effects;
  /** Candidates that a proved equality makes the same as an earlier one, which stands for them. */
  readonly redundant = new Set<number>();
  /** The ground atom of each of the candidates that name no parameter. */
  readonly sharedAtoms: readonly number[];
  successes = 0;
  /**
   * Successes in partial states. They join `successes` only once a state is known in which the action runs, since
   * the strategies and the safe model start from one.
   */
  unplacedSuccesses = 0;
  failures = 0;
  /** The failures that traces showed. They do not count against the search for a first success. */
  tracedFailures = 0;
  /** Whether any step of it had a partial state. */
  tracedPartly = false;
  private equalitiesMerged = 0;
  private readonly groundings = new Map<string, Grounding>();
  private readonly relevance = new Map<Pattern, { revision: number; groups: number[] }>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly action: Signature,
    private readonly table: AtomTable,
    onConflict: (conflict: Conflict) => void,
    /** Those of all the actions, this one included. */
    readonly peers: () => Iterable<VersionSpace> = () => [this],
  ) {
    const report = (part: Conflict["part"]) => (proof: Proof) => onConflict({ part, actions: [action.name], proof });
    this.candidates = new Candidates(vocabulary, action);
    this.sharedAtoms = this.candidates.shared.map((candidate) => table.id(this.candidates.atoms[candidate]));
    this.preconditions = new Preconditions(2 * this.candidates.atoms.length, report("precondition"));
    this.effects = new Effects(this.candidates.count, report("effect"));
  }

  /** Grows with each new fact. */
  get revision(): number {
    return this.preconditions.revision + this.effects.revision;
  }

  get allSuccesses(): number {
    return this.successes + this.unplacedSuccesses;
  }

  countPartial(successes: number, failures: number): void {
    this.tracedPartly = true;
    this.unplacedSuccesses += successes;
    this.failures += failures;
    this.tracedFailures += failures;
  }

  /** Whether a model that fits may require this literal. */
  mayRequire(literal: number): boolean {
    return this.preconditions.status[literal] !== REFUTED;
  }

  ground(args: readonly string[]): Grounding {
    const key = args.join(" ");
    let grounding = this.groundings.get(key);
    if (!grounding) {
      const pattern = this.candidates.pattern(args);
      grounding = {
        space: this,
        args,
        pattern,
        atoms: this.candidates.ground(this.table, pattern, args, this.sharedAtoms),
      };
      const room = Math.min(KEPT_ATOMS.each, KEPT_ATOMS.all / this.vocabulary.actions.length);
      if (this.groundings.size * this.candidates.atoms.length > room) this.groundings.clear();
      this.groundings.set(key, grounding);
    }
    return grounding;
  }

  /** The groups of a pattern that a model which fits may read or change. */
  relevant(pattern: Pattern): readonly number[] {
    const known = this.relevance.get(pattern);
    if (known?.revision === this.revision) return known.groups;
    const matters = (candidate: number): boolean =>
      this.effects.modes[candidate] !== NONE ||
      this.mayRequire(literalFor(candidate, 0)) ||
      this.mayRequire(literalFor(candidate, 1));
    const groups = (known?.groups ?? [...pattern.groups.keys()]).filter((at) => pattern.groups[at].some(matters));
    this.relevance.set(pattern, { revision: this.revision, groups });
    return groups;
  }

  /** The literals violated by a step with this pattern whose groups have these values, in the candidates' order. */
  violations(pattern: Pattern, valueAt: (group: number) => Bit): Int32Array {
    const violated = new Int32Array(this.candidates.atoms.length);
    for (let candidate = 0; candidate < this.candidates.count; candidate++) {
      violated[candidate] = violatedBy(candidate, valueAt(pattern.groupOf[candidate]));
    }
    violated.set(pattern.violated, this.candidates.count);
    return violated;
  }

  /** The arguments that are equal if each of the equalities among `literals` is required. */
  aliasing(literals: readonly number[]): Aliasing {
    let aliasing = Aliasing.none(this.vocabulary, this.action);
    for (const literal of literals.filter((one) => this.isEquality(one))) {
      const [, first, second] = this.candidates.atoms[candidateOf(literal)];
      aliasing = aliasing.merge(first, second) ?? aliasing;
    }
    return aliasing;
  }

  /** Whether this is a literal `(= a b)`. */
  isEquality(literal: number): boolean {
    return signOf(literal) === 1 && candidateOf(literal) >= this.candidates.count;
  }

  propagate(): void {
    this.preconditions.propagate();
    const equalities = this.preconditions.proved.filter((literal) => this.isEquality(literal));
    if (equalities.length > this.equalitiesMerged) {
      this.equalitiesMerged = equalities.length;
      this.mergeEqualTerms(equalities);
      this.propagate();
    }
    this.effects.propagate();
    const undecided = (_: unknown, candidate: number): boolean =>
      this.mayRequire(literalFor(candidate, 0)) && this.mayRequire(literalFor(candidate, 1));
    if (this.unplacedSuccesses > 0 && !this.candidates.atoms.some(undecided))
      [this.successes, this.unplacedSuccesses] = [this.successes + this.unplacedSuccesses, 0];
  }

  /** Under `(= a b)`, no answer can tell `(p a)` from `(p b)`. Keeping one of them loses no behaviour. */
  private mergeEqualTerms(equalities: readonly number[]): void {
    const aliasing = this.aliasing(equalities);
    const proof = equalities.map((literal) => this.preconditions.proofs[literal]);
    const seen = new Set<string>();
    this.candidates.atoms.forEach((atom, candidate) => {
      if (equalities.includes(literalFor(candidate, 1))) return;
      const [predicate, ...terms] = aliasing.apply(atom);
      const key = atomKey([predicate, ...(predicate === EQUALS ? terms.sort() : terms)]);
      if (seen.has(key) || (predicate === EQUALS && terms[0] === terms[1])) {
        this.redundant.add(candidate);
        for (const literal of [literalFor(candidate, 0), literalFor(candidate, 1)]) {
          if (this.preconditions.status[literal] === OPEN) this.preconditions.refute(literal, proof);
        }
        if (predicate !== EQUALS) this.effects.exclude(candidate, ADD | DELETE, proof);
      }
      seen.add(key);
    });
  }
}
