/** Sorts one capability's differences from the old model into changes, which are proved, and suspects. */
import { type Literal, literalOf, literalText } from "../../../core/atom.js";
import type { LiteralChange } from "../../../core/diff.js";
import { tidyLiterals } from "../../../core/normal-form.js";
import { citationsOf } from "../../../evidence/proof.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Capability, Claim } from "../../../formats/assessment.js";
import type { Change, Suspect } from "../../../formats/drift.js";
import { candidateOf, literalFor } from "../../../lifted/candidates.js";
import type { Expectation, Part } from "./baseline.js";
import { type Surprise, settled, surprisesOf } from "./surprises.js";

export interface Comparison {
  readonly space: VersionSpace;
  readonly old: Expectation;
  readonly capability: Capability;
  /** Where the traces alone refuted the old model. */
  readonly traced: readonly Surprise[];
  /** Whether today's vocabulary has lost the means to say this. */
  readonly unsayable: (literal: Literal) => boolean;
  /** Whether failures prove what they seem to, are confirmed failures of an unreliable agent, or may be chance. */
  readonly failures: "proved" | "likely" | "doubtful";
}

export interface Difference extends LiteralChange {
  readonly parsed: Literal;
}

export function withLiteral(change: LiteralChange): Difference {
  return { ...change, parsed: literalOf(change.literal) };
}

export type Finding = Omit<Change, "direction"> & Difference;

/** `differences` are those between the normal forms of the old model and of today's most likely one. */
export function sortOut(
  comparison: Comparison,
  differences: readonly Difference[],
): { changes: Finding[]; suspects: Suspect[] } {
  const { space, old, capability, traced, failures } = comparison;
  const surprises = surprisesOf(space, old);
  const [changes, suspects]: [Finding[], Suspect[]] = [[], []];
  const textOf = (literal: number): string => literalText(space.candidates.literal(literal));
  const suspect = (cause: Suspect["cause"], part: Part, literals: string[], evidence: Suspect["evidence"]): void => {
    const named = (text: string): boolean => suspects.some((one) => one.part === part && one.literals.includes(text));
    if (!literals.every(named)) suspects.push({ capability: capability.name, cause, part, literals, evidence });
  };
  // The old assessment blamed the failures that such a literal causes on others, so its proofs are void.
  const misled = [...old.assumedAway].some((literal) => settled(space, "precondition", literal) === true);
  const vague = misled || isComplete(capability) ? [] : surprises.filter(({ change }) => change === "unlocated");
  vague.sort((a, b) => a.literals.length - b.literals.length);
  // With no success to narrow them down, every failure blames much the same long list.
  for (const { part, literals, proof } of capability.successes > 0 ? vague : vague.slice(0, 1)) {
    const cause = part === "precondition" && failures === "doubtful" ? "guess" : "mismatch";
    suspect(cause, part, literals.map(textOf), citationsOf(proof));
  }
  const open = new Set(capability.claims.filter(({ status }) => status === "open").map(keyOf));
  for (const { part, literals, proof } of traced) {
    const tuple = literals.flatMap((literal) => [1, 0].map((sign) => literalFor(candidateOf(literal), sign)));
    const unsettled = tuple.map(textOf).filter((literal) => open.has(keyOf({ part, literal })));
    suspect("trace", part, unsettled, citationsOf(proof));
  }
  // Under a new equality, an old literal is still there with another parameter in it.
  const equal = space.aliasing(space.preconditions.proved);
  const merged = ({ atom, positive }: Literal): string =>
    literalText(tidyLiterals(space.action, [{ atom: equal.apply(atom), positive }])[0]);
  const isRespelled = ({ part, parsed, change }: Difference): boolean =>
    change === "removed"
      ? capability.claims.some(
          (one) => one.part === part && one.holds && merged(literalOf(one.literal)) === merged(parsed),
        )
      : differences.some(
          (one) => one.part === part && one.change === "removed" && merged(one.parsed) === merged(parsed),
        );
  for (const difference of differences) {
    const { part, literal, parsed } = difference;
    const number = old.numberOf(parsed);
    if (misled || (number !== undefined && old.unsure[part].has(number))) {
      if (number === undefined || settled(space, part, number) !== undefined)
        suspect("unknown-before", part, [literal], []);
      continue;
    }
    const found = groundsFor(comparison, difference, surprises);
    const grounds: typeof found =
      found && space.redundant.size > 0 && isRespelled(difference) ? { ...found, follows: "precondition" } : found;
    const byFailure = grounds?.follows === "precondition" || (part === "precondition" && difference.change === "added");
    const status = byFailure ? failures : "proved";
    if (grounds && status !== "doubtful") changes.push({ ...difference, status, ...grounds });
    else if (capability.successes > 0) suspect("guess", part, [literal], []);
  }
  return { changes, suspects };
}

/** With nothing left open, all the models that fit have one normal form, even if they spell it differently. */
function isComplete({ successes, claims }: Capability): boolean {
  return successes > 0 && claims.every(({ status }) => status !== "open");
}

function keyOf({ part, literal }: Pick<Claim, "part" | "literal">): string {
  return `${part} ${literal}`;
}

/** Why every model that fits differs from the old one in this way. Undefined if that is not proved. */
function groundsFor(
  { space, old, capability, unsayable }: Comparison,
  { part, parsed, change }: Difference,
  surprises: readonly Surprise[],
): Pick<Change, "evidence" | "follows"> | undefined {
  const number = old.numberOf(parsed);
  if (number === undefined && unsayable(parsed)) return { follows: "vocabulary", evidence: [] };
  const surprise = surprises.find((one) => one.part === part && one.change === change && one.literals[0] === number);
  if (surprise) return { evidence: citationsOf(surprise.proof) };
  const text = number === undefined ? undefined : literalText(space.candidates.literal(number));
  const claimOn = (wanted: Part): Claim | undefined =>
    capability.claims.find((claim) => claim.part === wanted && claim.literal === text);
  const [claim, required] = [claimOn(part), claimOn("precondition")];
  // Of two required atoms that are added back for the same equal arguments, the normal form keeps only one.
  const moot = part === "effect" && change === "removed" && (!claim || (claim.holds && claim.status !== "open"));
  if (moot && required?.holds && required.evidence.length > 0) {
    return { follows: "precondition", evidence: required.evidence };
  }
  const needs = capability.claims.filter((one) => one.part === "precondition" && one.holds);
  return isComplete(capability)
    ? { evidence: claim?.evidence ?? needs.flatMap(({ evidence }) => evidence.slice(0, 1)) }
    : undefined;
}
