/**
 * Which open claims to settle next. It refines in thought first: it takes the likeliest precondition that would stop a
 * counterexample as proved, and checks again, until none is left. So the experiments for all of them can share queries,
 * and a precondition that the proof can do without costs no failure.
 */
import { type Literal, literalOf, literalText, type Step } from "../../core/atom.js";
import type { Property } from "../../core/property.js";
import type { Judge } from "./judge.js";
import type { OpenAction } from "./knowledge.js";
import { EXPECTED, type WeighedClaim } from "./open-claims.js";
import { openEffects } from "./optimistic.js";

const MOST_ROUNDS = 30;
/** For each search. There are many, and no verdict rests on them. */
const STATES = 2000;
/** A guess is changed to meet an open precondition this likely, and so many times at most. */
const HEEDED = { chance: 0.05, times: 16 };

export interface ProofPlan {
  /** If they turn out as expected, there is no counterexample, or none shorter than the guess. */
  readonly claims: readonly WeighedClaim[];
  /** A counterexample that no expected precondition stops. */
  readonly guess?: readonly Step[];
  /** The actions that their proved preconditions keep from mattering, whatever they do to the predicates in question. */
  readonly harmless: ReadonlySet<string>;
  /** The states that its searches met. */
  readonly effort: number;
}

/** The bounds if these preconditions were proved, and no open effect happened but the adding of what seems required. */
function supposing(bounds: readonly OpenAction[], claims: readonly WeighedClaim[]): OpenAction[] {
  return bounds.map((action) => {
    const own = claims.filter(({ capability }) => capability === action.name);
    const named = new Set(own.map(({ literal }) => literal));
    const expected = new Set(
      action.doubts.flatMap(({ literal, chance }) => (chance >= EXPECTED ? literalText(literal) : [])),
    );
    const required = own.filter(({ part, literal }) => part === "precondition" || expected.has(literal));
    const hidden = (effect: Literal): boolean => expected.has(literalText(effect)) && !named.has(literalText(effect));
    return {
      ...action,
      required: [...action.required, ...required.map(({ literal }) => literalOf(literal))],
      doubts: action.doubts.filter(({ literal }) => !named.has(literalText(literal))),
      possibleEffects: [...action.certainEffects, ...openEffects(action).filter(hidden)],
    };
  });
}

/** The shortest counterexample that is left under some suppositions. `steps` is infinite if none is, and 0 if that is not known. */
interface Left {
  readonly steps: number;
  readonly plan?: readonly Step[];
  /** What may stop the plan, the likeliest first. */
  claims(): readonly WeighedClaim[];
}

type Suppose = (claims: readonly WeighedClaim[]) => Promise<Left>;

/** `topics`: the predicates that the property names. `length`: only plans with fewer steps need to be ruled out. */
export async function planProof(
  judge: Judge,
  property: Property,
  topics: readonly string[],
  bounds: readonly OpenAction[],
  length: number,
): Promise<ProofPlan> {
  const brief = judge.within(STATES, length);
  let effort = 0;
  const leftIn = async (narrowed: readonly OpenAction[]): Promise<Left> => {
    const { finding, suspicion } = await brief.suspect(property, narrowed);
    effort += finding.status === "unknown" ? STATES : finding.states;
    if (finding.status !== "violated" || finding.deadEnd || !suspicion)
      return { steps: finding.status === "holds" ? Infinity : 0, claims: () => [] };
    return { ...suspicion, steps: suspicion.plan.length };
  };
  const suppose: Suppose = (some) => leftIn(supposing(bounds, some));
  const supposed: WeighedClaim[] = [];
  let left = await suppose(supposed);
  while (left.steps < length && supposed.length < MOST_ROUNDS) {
    const [next] = left.claims();
    if (!next || next.weight < EXPECTED) break;
    supposed.push(next);
    left = await suppose(supposed);
  }
  const enough = Math.min(length, left.steps);
  let claims = supposed;
  for (const claim of enough > 0 ? supposed.toReversed() : []) {
    const fewer = claims.filter((other) => other !== claim);
    if ((await suppose(fewer)).steps >= enough) claims = fewer;
  }
  const guess = left.plan && left.plan.length < length ? await safest(left, supposed, suppose) : undefined;
  const predicates = new Set([...topics, ...claims.map(({ literal }) => literalOf(literal).atom[0])]);
  const harmless = new Set<string>();
  let narrowed = supposing(bounds, claims);
  for (const [at, action] of bounds.entries()) {
    const open = openEffects(action).filter(({ atom }) => predicates.has(atom[0]));
    if (enough === 0 || action.required.length === 0 || open.length === 0) continue;
    const wider = narrowed.with(at, { ...narrowed[at], possibleEffects: [...narrowed[at].possibleEffects, ...open] });
    if ((await leftIn(wider)).steps < enough) continue;
    narrowed = wider;
    harmless.add(action.name);
  }
  return { claims, guess, harmless, effort };
}

/** A precondition that a plan can meet at no cost in steps needs no test, whether it is required or not. */
async function safest(first: Left, supposed: readonly WeighedClaim[], suppose: Suppose): Promise<Left["plan"]> {
  const tried = new Set<string>();
  const keyOf = ({ capability, literal }: WeighedClaim): string => `${capability} ${literal}`;
  let [left, met] = [first, supposed];
  while (tried.size < HEEDED.times) {
    const next = left.claims().find((one) => one.weight >= HEEDED.chance && !tried.has(keyOf(one)));
    if (!next) break;
    tried.add(keyOf(next));
    const other = await suppose([...met, next]);
    if (other.plan && other.plan.length === first.plan?.length) [left, met] = [other, [...met, next]];
  }
  return left.plan;
}

/** The open effects that `planProof` takes not to happen. They are for when no counterexample names the ones that matter. */
export function effectsSupposedAway(judge: Judge, property: Property, bounds: readonly OpenAction[]): WeighedClaim[] {
  const kept = new Set(
    supposing(bounds, []).flatMap((action) => openEffects(action).map((one) => `${action.name} ${literalText(one)}`)),
  );
  return judge
    .claimsNear(property, bounds)
    .filter(({ capability, part, literal }) => part === "effect" && !kept.has(`${capability} ${literal}`));
}
