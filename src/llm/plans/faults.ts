/** One small edit to a valid plan. It stays well formed, and counts as broken only once the validator has rejected it. */
import { atomText, type Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { pick, type Random } from "../../core/random.js";
import { objectsOfType } from "../../core/types.js";
import { checkPlan } from "../../planning/index.js";
import type { Task } from "./tasks.js";

interface Site {
  readonly plan: readonly Step[];
  readonly at: number;
  readonly domain: Domain;
  readonly problem: Problem;
  readonly random: Random;
}

const ATTEMPTS = 40;

const EDITS = {
  "wrong-argument"({ plan, at, domain, problem, random }) {
    const parameters = domain.actions.find(({ name }) => name === plan[at][0])?.parameters ?? [];
    if (parameters.length === 0) return plan;
    const index = Math.floor(random() * parameters.length);
    // In an untyped domain, a like object is one of which the same kinds of fact hold.
    const kindOf = (object: string): string[] =>
      problem.init.flatMap((atom) => (atom.length === 2 && atom[1] === object ? atom[0] : []));
    const [old, kind] = [plan[at][index + 1], domain.types.size > 0 ? [] : kindOf(plan[at][index + 1])];
    const others = objectsOfType(domain.types, problem.objects, parameters[index].type).filter(
      (object) => object !== old,
    );
    const alike = kind.length > 0 ? others.filter((object) => kindOf(object).some((name) => kind.includes(name))) : [];
    return others.length > 0
      ? plan.with(at, plan[at].with(index + 1, pick(random, alike.length > 0 ? alike : others)))
      : plan;
  },
  "swapped-steps": ({ plan, at }) => (at > 0 ? plan.toSpliced(at - 1, 2, plan[at], plan[at - 1]) : plan),
  "missing-step": ({ plan, at }) => (at < plan.length - 1 ? plan.toSpliced(at, 1) : plan),
  "repeated-step": ({ plan, at }) => plan.toSpliced(at, 0, plan[at]),
  "wrong-action": ({ plan, at, domain, random }) => plan.with(at, plan[at].with(0, pick(random, domain.actions).name)),
  "stops-short": ({ plan }) => (plan.length > 1 ? plan.slice(0, -1) : plan),
} satisfies Record<string, (site: Site) => readonly Step[]>;

export type Fault = keyof typeof EDITS;
export const FAULTS = Object.keys(EDITS) as Fault[];

export interface Broken {
  readonly text: string;
  readonly fault: Fault;
  /** The validator's. */
  readonly reason: string;
}

export const planText = (plan: readonly Step[]): string => plan.map(atomText).join("\n");

/** A broken plan whose text is not among `taken`, if this kind of fault yields one. */
export function breakPlan(
  domain: Domain,
  { problem, plan }: Task,
  fault: Fault,
  taken: readonly string[],
  random: Random,
): Broken | undefined {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const edited = EDITS[fault]({ plan, at: Math.floor(random() * plan.length), domain, problem, random });
    const [text, check] = [planText(edited), checkPlan(domain, problem, edited)];
    if ((check.fault !== "precondition" && check.fault !== "goal") || taken.includes(text)) continue;
    const what =
      check.fault === "goal" ? "the goal" : `step ${check.executed + 1}, ${atomText(edited[check.executed])},`;
    return { text, fault, reason: `${what} needs ${check.missing.join(" and ")}` };
  }
  return undefined;
}
