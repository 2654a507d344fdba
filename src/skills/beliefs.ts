/** Compares the operators that an agent plans with and the capabilities that `discover` found it to have. */
import { literalOf, literalText, substitute } from "../core/atom.js";
import type { Parameter } from "../core/vocabulary.js";
import type { Belief, DiscoveredCapability } from "../formats/discovery.js";
import type { Operator } from "../formats/skills.js";

type Renaming = ReadonlyMap<string, string>;
type Pairing = Belief["capabilities"][number];

/** Each capability goes to the operators that its effects are most like. Operators with the same effects share it. */
export function beliefsOf(operators: readonly Operator[], capabilities: readonly DiscoveredCapability[]): Belief[] {
  const beliefs = operators.map((operator) => ({ operator, capabilities: [] as Pairing[] }));
  for (const capability of capabilities) {
    const options = beliefs.flatMap((belief) =>
      renamings(belief.operator.parameters, capability.parameters).flatMap((renaming) => {
        const pairing = compare(belief.operator, capability, renaming);
        const shared = belief.operator.effect.length - pairing.missingEffects.length;
        const distance = pairing.missingEffects.length + pairing.extraEffects.length;
        const conditions = pairing.extraConditions.length + pairing.needlessConditions.length;
        return shared > 0 ? { belief, pairing, distance, conditions } : [];
      }),
    );
    const least = Math.min(...options.map(({ distance }) => distance));
    const best = options.filter(({ distance }) => distance === least).sort((a, b) => a.conditions - b.conditions);
    for (const belief of beliefs) {
      const found = best.find((option) => option.belief === belief);
      if (found) belief.capabilities.push(found.pairing);
    }
  }
  return beliefs;
}

/** From parameters to different ones of the same type. A parameter may go without, but only if no other is free. */
function renamings([first, ...rest]: readonly Parameter[], free: readonly Parameter[]): Renaming[] {
  if (!first) return [new Map()];
  const alike = (all: readonly Parameter[]): Parameter[] => all.filter(({ type }) => type === first.type);
  const named = alike(free).flatMap((chosen) =>
    renamings(
      rest,
      free.filter((other) => other !== chosen),
    ).map((renaming) => new Map([...renaming, [first.name, chosen.name]])),
  );
  return alike(rest).length >= alike(free).length ? [...named, ...renamings(rest, free)] : named;
}

function compare(operator: Operator, { name, claims }: DiscoveredCapability, renaming: Renaming): Pairing {
  /** In the capability's parameters, if it has them all. */
  const renamed = (text: string): string | undefined => {
    const { atom, positive } = literalOf(text);
    const known = atom.slice(1).every((term) => renaming.has(term));
    return known ? literalText({ atom: substitute(atom, renaming), positive }) : undefined;
  };
  const found = (part: string, wanted: (claim: (typeof claims)[number]) => boolean): (string | undefined)[] =>
    claims.filter((claim) => claim.part === part && wanted(claim)).map(({ literal }) => literal);
  const [effect, precondition] = [found("effect", ({ holds }) => holds), found("precondition", ({ holds }) => holds)];
  const refuted = found("precondition", ({ holds, status }) => !holds && status === "proved");
  const beyond = (literals: typeof effect, believed: readonly string[]): string[] =>
    literals.flatMap((literal) => (literal && !believed.map(renamed).includes(literal) ? literal : []));
  return {
    name,
    extraEffects: beyond(effect, operator.effect),
    missingEffects: operator.effect.filter((literal) => !effect.includes(renamed(literal))),
    extraConditions: beyond(precondition, operator.precondition),
    needlessConditions: operator.precondition.filter((literal) => refuted.includes(renamed(literal))),
  };
}
