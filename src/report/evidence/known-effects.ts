import { type Atom, atomKey, type Literal, literalOf, literalText, type Step, substitute } from "../../core/atom.js";
import { bind, type Signature, type Vocabulary } from "../../core/vocabulary.js";
import type { Folder, StoredCapability } from "../../folder/read.js";
import { type Bit, Candidates } from "../../lifted/candidates.js";

/** An atom over a capability's parameters, with what is proved: undefined where neither yes nor no is. */
export interface KnownEffect {
  readonly atom: Atom;
  readonly adds: boolean | undefined;
  readonly deletes: boolean | undefined;
}

/** By capability, the atoms that it is not proved to leave alone. One that is missing might do anything. */
export type KnownEffects = ReadonlyMap<string, readonly KnownEffect[]>;

export function knownEffects({ record, vocabulary }: Folder): KnownEffects {
  // A rule may change a fact about any object.
  if (record.modelClass === "adl") return new Map();
  const modelled = record.capabilities.filter(
    ({ status, unlisted }) => (status === "exact" || status === "partial") && !unlisted?.open,
  );
  return new Map(modelled.map((capability) => [capability.name, effectsOf(capability, vocabulary)]));
}

/** The effects of a step, by the key of their ground atom. Undefined if it might do anything. */
export function effectsOfStep(
  [name, ...objects]: Step,
  signatures: readonly Signature[],
  effects: KnownEffects,
): ReadonlyMap<string, readonly KnownEffect[]> | undefined {
  const [signature, known] = [signatures.find((one) => one.name === name), effects.get(name)];
  if (!signature || !known) return undefined;
  const binding = bind(signature, objects);
  const groups = new Map<string, KnownEffect[]>();
  for (const effect of known) {
    const key = atomKey(substitute(effect.atom, binding));
    groups.set(key, [...(groups.get(key) ?? []), effect]);
  }
  return groups;
}

/** An atom's value after a step. Equal arguments can make several effects meet in it, and then an add wins. */
export function outcome(group: readonly KnownEffect[], before: Bit): Bit | undefined {
  if (group.some(({ adds }) => adds)) return 1;
  if (before && group.every(({ deletes }) => deletes === false)) return 1;
  if (group.some(({ adds }) => adds === undefined)) return undefined;
  return !before || group.some(({ deletes }) => deletes) ? 0 : undefined;
}

function effectsOf(capability: StoredCapability, vocabulary: Vocabulary): KnownEffect[] {
  const claims = new Map(capability.claims.map((claim) => [`${claim.part} ${claim.literal}`, claim]));
  const proved = (literal: Literal): boolean | undefined => {
    const [effect, required] = ["effect", "precondition"].map((part) => claims.get(`${part} ${literalText(literal)}`));
    if (effect) return effect.status === "proved" ? effect.holds : undefined;
    // An effect has no claim if it can make no difference. Any other gap in the claims proves nothing.
    return capability.status === "exact" || (required?.holds && required.status === "proved") ? false : undefined;
  };
  // What is not listed is proved to be no effect.
  const { atoms, count } = capability.unlisted ? { atoms: [], count: 0 } : new Candidates(vocabulary, capability);
  // The claims also name the ill-typed atoms that the problems hold.
  const claimed = capability.claims
    .filter(({ part }) => part === "effect")
    .map(({ literal }) => literalOf(literal).atom);
  return [...new Map([...atoms.slice(0, count), ...claimed].map((atom) => [atomKey(atom), atom])).values()]
    .map((atom) => ({ atom, adds: proved({ atom, positive: true }), deletes: proved({ atom, positive: false }) }))
    .filter(({ adds, deletes }) => adds !== false || deletes !== false);
}
