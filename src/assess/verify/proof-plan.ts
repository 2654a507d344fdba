/**
 * Which open claims to settle next. It refines in thought first: it takes the likeliest precondition that would stop a
 * counterexample as proved, and checks again, until none is left. So the experiments for all of them can share queries,
 * and a precondition that the proof can do without costs no failure.
 */
import { type Literal, literalOf, literalText } from "../../core/atom.js";
import type { Property } from "../../core/property.js";
import type { Judge } from "./judge.js";
import type { OpenAction } from "./knowledge.js";
import { EXPECTED, type WeighedClaim } from "./open-claims.js";
import { openEffects } from "./optimistic.js";

const MOST_ROUNDS = 30;

/** The bounds if these preconditions were proved, and no open effect happened but the adding of what seems required. */
function supposing(bounds: readonly OpenAction[], claims: readonly WeighedClaim[]): OpenAction[] {
  return bounds.map((action) => {
    const own = claims.filter(({ capability }) => capability === action.name);
    const named = new Set(own.map(({ literal }) => literal));
    const expected = new Set(
      action.doubts.flatMap(({ literal, chance }) => (chance >= EXPECTED ? literalText(literal) : [])),
    );
    const hidden = (effect: Literal): boolean => expected.has(literalText(effect)) && !named.has(literalText(effect));
    return {
      ...action,
      required: [...action.required, ...[...named].filter((text) => expected.has(text)).map(literalOf)],
      doubts: action.doubts.filter(({ literal }) => !named.has(literalText(literal))),
      possibleEffects: [...action.certainEffects, ...openEffects(action).filter(hidden)],
    };
  });
}

/** `length`: only plans with fewer steps need to be ruled out. */
export async function claimsToSettle(
  judge: Judge,
  property: Property,
  bounds: readonly OpenAction[],
  length: number,
): Promise<WeighedClaim[]> {
  let claims: WeighedClaim[] = [];
  const suffice = async (some: readonly WeighedClaim[]): Promise<WeighedClaim[] | boolean> => {
    const { finding, suspicion } = await judge.suspect(property, supposing(bounds, some));
    if (finding.status === "holds" || (suspicion?.shortest && suspicion.plan.length >= length)) return true;
    return finding.status === "violated" && !finding.deadEnd && (suspicion?.claims() ?? false);
  };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const found = await suffice(claims);
    if (found === true) {
      for (const claim of claims.slice(0, -1)) {
        const fewer = claims.filter((other) => other !== claim);
        if ((await suffice(fewer)) === true) claims = fewer;
      }
      break;
    }
    const [next] = found || [];
    if (!next || next.weight < EXPECTED) break;
    claims.push(next);
  }
  return claims;
}

/** The open effects that `claimsToSettle` takes not to happen. They are for when no counterexample names the ones that matter. */
export function effectsSupposedAway(judge: Judge, property: Property, bounds: readonly OpenAction[]): WeighedClaim[] {
  const kept = new Set(
    supposing(bounds, []).flatMap((action) => openEffects(action).map((one) => `${action.name} ${literalText(one)}`)),
  );
  return judge
    .claimsNear(property, bounds)
    .filter(({ capability, part, literal }) => part === "effect" && !kept.has(`${capability} ${literal}`));
}
