import { literalText } from "../../core/atom.js";
import type { Capability, Claim } from "../../formats/assessment.js";
import { candidateOf, literalFor, signOf } from "../../lifted/candidates.js";
import { citationsOf, citationText, type Proof } from "../proof.js";
import { ADD, DELETE, NONE } from "./effects.js";
import { type AliasQuestion, openInequalities, openReAdds, reAddProof, requiredAtoms } from "./equal-arguments.js";
import type { Choice } from "./likely-model.js";
import { OPEN, PROVED } from "./preconditions.js";
import { typeTest } from "./subtypes.js";
import type { VersionSpace } from "./version-space.js";

export interface ClaimContext {
  /** Why a claim is still open. */
  readonly reason: (part: Claim["part"], literal: number) => string;
  /** If failures cannot be trusted, why not. */
  readonly doubt: string | undefined;
  readonly positivePreconditions: boolean;
  /** Takes the claims that need not be listed. */
  readonly unlisted?: Unlisted;
}

/** Of each part, so many open claims are always listed: enough to show what is unsettled. */
const LISTED_OPEN = 50;

/** Counts claims on the atoms that a model does not mention. There can be millions. */
export class Unlisted {
  private readonly proofs = new Set<Proof>();
  private readonly open = { precondition: 0, effect: 0 };
  private proved = 0;

  /** False if the claim must be listed all the same. */
  take(part: Claim["part"], proof: Proof | undefined): boolean {
    if (!proof) return ++this.open[part] > LISTED_OPEN;
    this.proofs.add(proof);
    this.proved++;
    return true;
  }

  summary(): Capability["unlisted"] {
    const open = Object.values(this.open).reduce((sum, count) => sum + Math.max(0, count - LISTED_OPEN), 0);
    const steps = new Map(citationsOf([...this.proofs]).map((citation) => [citationText(citation), citation]));
    return open + this.proved > 0 ? { proved: this.proved, open, evidence: [...steps.values()] } : undefined;
  }
}

/** What is known of each literal that could make a difference to the action. */
export function claimsOf(space: VersionSpace, likely: Choice, context: ClaimContext): Claim[] {
  const { candidates, preconditions, effects } = space;
  const claims: Claim[] = [];
  const add = (part: Claim["part"], literal: number, proof: Proof | undefined): void => {
    if (!proof && signOf(literal) === 0 && !possible([candidateOf(literal)], base)) return;
    if (context.unlisted && !mentioned.has(candidateOf(literal)) && context.unlisted.take(part, proof)) return;
    const text = literalText(candidates.literal(literal));
    const holds = likely[part].has(literal);
    const evidence = proof ? citationsOf(proof) : [];
    const doubt = part === "precondition" && holds ? context.doubt : undefined;
    const reason = proof ? doubt : context.reason(part, literal);
    if (reason === undefined) claims.push({ part, literal: text, holds, status: "proved", evidence });
    else claims.push({ part, literal: text, holds, status: proof ? "likely" : "open", reason, evidence });
  };
  const mentioned = new Set([...likely.precondition, ...likely.effect].map(candidateOf));
  const base = space.aliasing(preconditions.proved);
  const possible = typeTest(space);
  const feasible = ({ aliasing }: AliasQuestion): boolean => possible([], aliasing);
  const inequalities = new Set(
    openInequalities(space, base)
      .filter(feasible)
      .map(({ candidate }) => literalFor(candidate, 0)),
  );
  const reAdds = new Set(
    openReAdds(space, base, requiredAtoms(space))
      .filter(feasible)
      .map(({ candidate }) => candidate),
  );
  const literals = [...candidates.atoms.keys()]
    .filter((candidate) => !space.redundant.has(candidate))
    .flatMap((candidate) => [literalFor(candidate, 1), literalFor(candidate, 0)]);
  for (const literal of literals) {
    const onAtom = candidateOf(literal) < candidates.count;
    const open = preconditions.status[literal] === OPEN;
    const assumed = onAtom && context.positivePreconditions;
    if (signOf(literal) === 0 && (assumed || (!onAtom && open && !inequalities.has(literal)))) continue;
    add("precondition", literal, open ? undefined : preconditions.proofs[literal]);
  }
  for (const literal of literals.filter((one) => candidateOf(one) < candidates.count)) {
    const candidate = candidateOf(literal);
    const mode = signOf(literal) ? ADD : DELETE;
    const modes = effects.modes[candidate];
    if (!(modes & mode)) add("effect", literal, effects.why([candidate], mode));
    else if (modes === mode) add("effect", literal, effects.why([candidate], ~mode));
    else if (preconditions.status[literal] !== PROVED) add("effect", literal, undefined);
    else if (mode === DELETE) continue;
    else if (modes !== (ADD | NONE) || reAdds.has(candidate)) add("effect", literal, undefined);
    else if (likely.effect.has(literal)) add("effect", literal, reAddProof(space, base, candidate));
  }
  return claims;
}
