/**
 * Which preconditions still fit. A success refutes every literal that its state violates. A failure is a
 * clause, "one of the violated literals is required", and proves a literal once that one alone is left.
 */
import type { Proof } from "../proof.js";

export const OPEN = 0;
export const REFUTED = 1;
export const PROVED = 2;

export interface Clause {
  /** The literal of each candidate that the failed step violated, in the candidates' order. */
  readonly violated: Int32Array;
  /** Those not refuted yet. */
  suspects: number[];
  /** The failed step and, if its state was partial, what tells the rest of that. */
  readonly failure: Proof;
}

export class Preconditions {
  readonly status: Uint8Array;
  /** Why each settled literal is settled. */
  readonly proofs: Proof[];
  readonly proved: number[] = [];
  /** The failure that proved each of those. */
  readonly decisive = new Map<number, Clause>();
  /** The failures that no proved literal explains. */
  clauses: Clause[] = [];
  /** Grows with each new fact. */
  revision = 0;
  /** How many literals are open. */
  open: number;
  private propagated = 0;

  constructor(
    literals: number,
    private readonly onConflict: (proof: Proof) => void,
  ) {
    this.status = new Uint8Array(literals);
    this.open = literals;
    this.proofs = new Array<Proof>(literals);
  }

  refute(literal: number, proof: Proof): void {
    if (this.status[literal] === PROVED) this.onConflict([proof, this.proofs[literal]]);
    else if (this.status[literal] === OPEN) this.settle(literal, REFUTED, proof);
  }

  fail(violated: Int32Array, failure: Proof): void {
    const suspects: number[] = [];
    for (let at = 0; at < violated.length; at++) if (this.status[violated[at]] !== REFUTED) suspects.push(violated[at]);
    if (this.mustFail(suspects)) return;
    this.clauses.push({ violated, suspects, failure });
    this.revision++;
  }

  /** Whether a step that violates these literals is already known to fail. */
  mustFail(violated: readonly number[]): boolean {
    if (violated.some((literal) => this.status[literal] === PROVED)) return true;
    if (this.clauses.length === 0) return false;
    const set = new Set(violated);
    return this.clauses.some(({ suspects }) => suspects.every((literal) => set.has(literal)));
  }

  /** The suspects of the unexplained failure that has the fewest, of those that suspect this literal. */
  fewestSuspectsWith(literal: number): readonly number[] | undefined {
    const lists = this.clauses.map(({ suspects }) => suspects).filter((suspects) => suspects.includes(literal));
    return lists.sort((a, b) => a.length - b.length).at(0);
  }

  /** Draws the conclusions of the latest refutations and failures. */
  propagate(): void {
    if (this.propagated === this.revision) return;
    for (const clause of this.clauses) {
      clause.suspects = clause.suspects.filter((literal) => this.status[literal] !== REFUTED);
      const [suspect] = clause.suspects;
      if (clause.suspects.length === 0) this.onConflict(this.proofOf(clause));
      else if (clause.suspects.length === 1 && this.status[suspect] === OPEN) {
        this.settle(suspect, PROVED, this.proofOf(clause));
        this.proved.push(suspect);
        this.decisive.set(suspect, clause);
      }
    }
    this.clauses = this.clauses.filter(
      ({ suspects }) => suspects.length > 0 && suspects.every((literal) => this.status[literal] === OPEN),
    );
    this.propagated = this.revision;
  }

  private proofOf({ violated, failure }: Clause): Proof {
    const alibis = new Set<Proof>();
    for (const literal of violated) if (this.status[literal] === REFUTED) alibis.add(this.proofs[literal]);
    return [failure, ...alibis];
  }

  private settle(literal: number, status: number, proof: Proof): void {
    this.status[literal] = status;
    this.proofs[literal] = proof;
    this.open--;
    this.revision++;
  }
}
