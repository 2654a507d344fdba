/** What a step of a partial trace may do to one atom, by all that is known of its action. */
import { type Bit, type Group, violatedBy } from "../../lifted/candidates.js";
import type { Proof } from "../proof.js";
import {
  ANY_TRANSITION,
  BITS,
  EITHER,
  type Link,
  only,
  other,
  type Premise,
  startingFrom,
  transition,
} from "./chain.js";
import { PROVED } from "./preconditions.js";
import type { VersionSpace } from "./version-space.js";

/** What follows if no values fit once these transitions are forbidden. */
export interface Hypothesis {
  readonly before: Bit;
  readonly forbids: number;
  /** Set once it has been, even if that only caused a conflict. */
  rejected?: boolean;
  isOpen(): boolean;
  reject(proof: Proof): void;
}

/** The steps that worked, and in which the atom was this group of candidates. */
export class Ran implements Link {
  readonly possible = ANY_TRANSITION;
  allowed = ANY_TRANSITION;
  /** The values before the step about which something is left to learn. */
  open = EITHER;
  /** Grows when either of the two changes. */
  version = 0;
  /** That the step needs the other value; and that it keeps, or changes, this one. */
  readonly hypotheses: Hypothesis[];
  private revision = -1;

  /** Only if `failuresProve` may a precondition tell a value: the safe model must not rest on a failure by chance. */
  constructor(
    readonly space: VersionSpace,
    private readonly group: Group,
    private readonly failuresProve: boolean,
  ) {
    this.hypotheses = BITS.flatMap((before) => this.hypothesesOn(before));
  }

  /** Whether the step is known neither to read the atom nor to change it. */
  get isInert(): boolean {
    return this.open === 0 && this.allowed === UNCHANGED;
  }

  refresh(): this {
    if (this.revision === this.space.revision) return this;
    this.revision = this.space.revision;
    const allowed = this.premises().reduce((mask, { forbids }) => mask & ~forbids, ANY_TRANSITION);
    const open = this.hypotheses.reduce((mask, one) => (one.isOpen() ? mask | only(one.before) : mask), 0);
    if (allowed !== this.allowed || open !== this.open) this.version++;
    [this.allowed, this.open] = [allowed, open];
    return this;
  }

  premises(): Premise[] {
    const { preconditions, effects } = this.space;
    const required = BITS.flatMap((before) => {
      const literal = this.violated(before).find((one) => preconditions.status[one] === PROVED);
      if (literal === undefined || !this.failuresProve) return [];
      return { forbids: startingFrom(before), proof: preconditions.proofs[literal] };
    });
    const outcomes = BITS.flatMap((before) => {
      const known = effects.explain(this.group, before);
      return known ? { forbids: transition(before, other(known.value)), proof: known.proof } : [];
    });
    return [...required, ...outcomes];
  }

  private hypothesesOn(before: Bit): Hypothesis[] {
    const { space, group } = this;
    const literals = this.violated(before);
    const outcome = (after: Bit): Hypothesis => ({
      before,
      // A step that changes an atom gives it that value whatever it had.
      forbids: transition(before, other(after)) | (after === before ? 0 : transition(after, before)),
      isOpen: () => space.effects.outcome(group, before) === undefined,
      reject: (proof) => space.effects.observe(group, before, other(after), proof),
    });
    const needed: Hypothesis = {
      before,
      forbids: startingFrom(before),
      isOpen: () => literals.some((literal) => space.mayRequire(literal)),
      reject(proof) {
        for (const literal of literals) space.preconditions.refute(literal, proof);
      },
    };
    return [needed, ...BITS.map(outcome)];
  }

  private violated(value: Bit): number[] {
    return this.group.map((candidate) => violatedBy(candidate, value));
  }
}

const UNCHANGED = transition(0, 0) | transition(1, 1);

/** One step that failed. It changed nothing, and needs to know the atom's value. */
export class Reading implements Link {
  readonly possible = UNCHANGED;
  allowed = UNCHANGED;
  version = 0;
  values = EITHER;
  /** Why the atom cannot have had the other value, once only one is left. */
  why: () => Proof = () => [];
  private fixed: Premise[] = [];

  refresh(): this {
    return this;
  }

  premises(): Premise[] {
    return this.fixed;
  }

  /** Nothing but this value can explain the failure. */
  fix(value: Bit, proof: Proof): void {
    this.fixed = [{ forbids: startingFrom(other(value)), proof }];
    [this.allowed, this.values, this.why] = [transition(value, value), only(value), () => proof];
    this.version++;
  }
}
