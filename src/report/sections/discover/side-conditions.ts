/**
 * Conditions on objects that a capability does not change, nor reaches through a fact about one that it changes.
 * They are the ones that a reader would not guess, and where two agents of one world tend to differ.
 */
import { isVariable, literalOf } from "../../../core/atom.js";
import type { StoredCapability, StoredClaim } from "../../../folder/read.js";

const variablesOf = ({ literal }: StoredClaim): string[] => literalOf(literal).atom.filter(isVariable);

export function sideConditions(capability: StoredCapability): StoredClaim[] {
  if (capability.status === "contradicted") return [];
  const held = (part: StoredClaim["part"]): StoredClaim[] =>
    capability.claims.filter((claim) => claim.holds && claim.part === part);
  const involved = new Set(held("effect").flatMap(variablesOf));
  const links = held("precondition")
    .filter(({ literal }) => literalOf(literal).positive)
    .map(variablesOf);
  // A set's iteration also visits what is added during it.
  for (const variable of involved)
    for (const other of links.filter((link) => link.includes(variable)).flat()) involved.add(other);
  return held("precondition").filter(
    (claim) => variablesOf(claim).length > 0 && !variablesOf(claim).some((variable) => involved.has(variable)),
  );
}

/** Stands below such a condition. */
export function sideNote(claim: StoredClaim, capability: StoredCapability): string | undefined {
  if (!sideConditions(capability).includes(claim)) return undefined;
  return "It waits for this, though these objects take no other part in the step. That may be a rule of the world, or a blind spot of this agent.";
}
