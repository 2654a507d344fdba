import { type Literal, literalOf, literalText } from "../../src/core/atom.js";
import type { Model } from "../../src/core/model.js";
import type { Claim } from "../../src/formats/assessment.js";

/** The model with the literal of each claim taken out if it has it, and put in if it has not. */
export function reversed(model: Model, claims: readonly (Claim & { readonly action: string })[]): Model {
  const actions = model.actions.map((action) => {
    const toggled = (part: Claim["part"], literals: readonly Literal[]): Literal[] => {
      const texts = new Set(literals.map(literalText));
      for (const { literal } of claims.filter((claim) => claim.action === action.name && claim.part === part))
        if (!texts.delete(literal)) texts.add(literal);
      return [...texts].map(literalOf);
    };
    // To delete and add one atom is to add it, and that is how the claims count it.
    const stated = action.effect.map(literalText);
    const effect = action.effect.filter(
      ({ atom, positive }) => positive || !stated.includes(literalText({ atom, positive: true })),
    );
    return { ...action, precondition: toggled("precondition", action.precondition), effect: toggled("effect", effect) };
  });
  return { ...model, actions };
}
