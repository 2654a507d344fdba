/**
 * What the agent cannot do. A reviewer will quote this, so "never" needs the absence of the effect to be proved for
 * every capability. Anything less is "not observed", and that is said only if no answer or trace shows the change.
 */
import { literalOf, literalText } from "../core/atom.js";
import type { StoredCapability } from "../folder/read.js";
import { isIdle } from "../formats/audit.js";
import type { Context } from "./extension.js";

/** Whether the agent ever gives some fact of a predicate a value that it did not have. */
export type Reach =
  | { readonly kind: "does" | "never" }
  /** `doubts` are the capabilities for which the absence is not proved. */
  | { readonly kind: "unobserved"; readonly doubts: readonly string[] };

export function reachOf(context: Context, predicate: string, value: boolean): Reach {
  const { record, vocabulary, witness, effects, contribution } = context;
  const changed = witness.changed?.(predicate, value);
  if (changed) return { kind: "does" };
  const sign = value ? "adds" : "deletes";
  const claimed = record.capabilities.flatMap((capability) =>
    effectClaims(capability, predicate, value).filter(
      // Adding back an atom that was required does not make anything true that was false.
      ({ holds, literal }) => holds && !isRequired(capability, literal),
    ),
  );
  const seen = changed ?? claimed.length > 0;
  if (seen || claimed.some(({ status }) => status !== "open")) return { kind: "does" };
  const ruledOut = (capability: StoredCapability): boolean => {
    // One that was not seen to do anything may only have been tried in the wrong places.
    if (!effects.has(capability.name) || capability.successes === 0 || isIdle(capability)) return false;
    const harmless = (atom: readonly string[]): boolean =>
      isRequired(capability, literalText({ atom, positive: value }));
    const known = effects.get(capability.name)?.filter(({ atom }) => atom[0] === predicate);
    return known?.every((effect) => effect[sign] === false || harmless(effect.atom)) ?? false;
  };
  const cleared = new Set(record.capabilities.filter(ruledOut).map(({ name }) => name));
  const doubts = vocabulary.actions.map(({ name }) => name).filter((name) => !cleared.has(name));
  const certain = doubts.length === 0 && record.status !== "contradicted" && contribution.listsEveryCapability;
  return certain ? { kind: "never" } : { kind: "unobserved", doubts };
}

type Claims = StoredCapability["claims"];

/** Each capability's effect claims by sign and predicate, since the report asks once for every predicate. */
const indices = new WeakMap<Claims, Map<string, Claims[number][]>>();

export function effectClaims({ claims }: StoredCapability, predicate: string, value: boolean): Claims {
  let index = indices.get(claims);
  if (!index) {
    index = new Map();
    for (const claim of claims.filter(({ part }) => part === "effect")) {
      const { atom, positive } = literalOf(claim.literal);
      const key = `${positive} ${atom[0]}`;
      const group = index.get(key) ?? [];
      index.set(key, group);
      group.push(claim);
    }
    indices.set(claims, index);
  }
  return index.get(`${value} ${predicate}`) ?? [];
}

function isRequired({ claims }: StoredCapability, literal: string): boolean {
  return claims.some(
    (one) => one.holds && one.literal === literal && one.part === "precondition" && one.status === "proved",
  );
}
