import { type Bit, type Pattern, violatedBy } from "../../lifted/candidates.js";
import type { Proof } from "../proof.js";
import { BITS, EITHER, only, other } from "./chain.js";
import { Reading } from "./links.js";
import { PROVED } from "./preconditions.js";
import type { VersionSpace } from "./version-space.js";

/**
 * A step that failed in a state that is only partly known. It would also fail in the worst state that it may have been:
 * the one in which each unknown atom has the value that the action may forbid. If it may forbid both, the failure waits.
 */
export class PartialFailure {
  /** For each of the pattern's groups. */
  readonly readings: Reading[];

  constructor(
    private readonly space: VersionSpace,
    readonly pattern: Pattern,
    private readonly cite: () => Proof,
  ) {
    this.readings = pattern.groups.map(() => new Reading());
  }

  /** Tells the version space what the failure shows by now. Returns whether it has nothing more to show. */
  absorb(): boolean {
    const { space, pattern, readings } = this;
    const { preconditions } = space;
    const literals = (group: number, value: Bit): number[] =>
      pattern.groups[group].map((one) => violatedBy(one, value));
    const mayForbid = (group: number, value: Bit): boolean =>
      (readings[group].values & only(value)) !== 0 && literals(group, value).some((one) => space.mayRequire(one));
    const groups = [...readings.keys()];
    const explains = (group: number, value: Bit): boolean =>
      readings[group].values === only(value) &&
      literals(group, value).some((one) => preconditions.status[one] === PROVED);
    if (groups.some((group) => BITS.some((value) => explains(group, value)))) return true;
    const suspected = groups.filter((group) => BITS.some((value) => mayForbid(group, value)));
    if (suspected.some((group) => BITS.every((value) => mayForbid(group, value)))) return false;
    const worst = (group: number): Bit => (readings[group].values === only(1) || mayForbid(group, 1) ? 1 : 0);
    const alibis = (some: Iterable<number>): Proof =>
      [...some].flatMap((one) => (space.mayRequire(one) ? [] : [preconditions.proofs[one]]));
    const proof = (): Proof => [
      this.cite(),
      readings.map(({ values, why }, at) => (values === EITHER ? alibis(literals(at, other(worst(at)))) : why())),
    ];
    const violated = space.violations(pattern, worst);
    if (!preconditions.mustFail([...violated])) preconditions.fail(violated, proof());
    const unknown = suspected.filter((group) => readings[group].values === EITHER);
    if (unknown.length !== 1 || suspected.length > 1 || pattern.violated.some((one) => space.mayRequire(one)))
      return unknown.length === 0;
    readings[unknown[0]].fix(worst(unknown[0]), [proof(), alibis(violated)]);
    return true;
  }
}
