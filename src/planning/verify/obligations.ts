import type { Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { objectsOfType } from "../../core/types.js";
import { type Goal, Instantiation, type LiteralTask } from "../grounding/operators.js";
import type { Reachability } from "../grounding/reachability.js";
import type { Limit, Meter, Work } from "../meter.js";
import { mapped, type Pattern, type Shape } from "./pattern.js";

/** In the order of their cost. */
export const PROOFS = ["reachability", "invariants", "search"] as const;
export type Proof = (typeof PROOFS)[number];

/** The check of one property, as far as it has come. */
export interface Inquiry {
  readonly patterns: readonly Pattern[];
  /** Only plans with fewer steps count. */
  readonly bound: number;
  /** Once they are ground. */
  obligations?: readonly Obligation[];
  /** The shortest counterexample so far. */
  plan?: readonly Step[];
  broken?: Obligation;
  /** What stopped one of its searches. */
  limit?: Limit | "states";
  /** In its largest search. */
  states: number;
}

/** To show that no plan has one pattern's shape, for one value of its variables. */
export interface Obligation {
  readonly inquiry: Inquiry;
  readonly pattern: Pattern;
  readonly objects: readonly string[];
  /** Over the gates of the whole task. */
  readonly shape: Shape<number>;
  /** How it was shown that it has no counterexample shorter than the inquiry's. */
  proof?: Proof;
}

/** With more values than this, a pattern that asks only for a state is ground as one condition. */
const MOST_APART = 5000;
/** Any other takes a search for each value. */
const MOST_OBLIGATIONS = 200_000;

/** Grounds the task together with the inquiries' patterns, and gives each inquiry its obligations. */
export function* obligationsOf(
  inquiries: readonly Inquiry[],
  domain: Domain,
  problem: Problem,
  reached: Reachability,
  meter: Meter,
): Work<LiteralTask> {
  const { names } = reached.database;
  const numbers = new Map(names.map((name, number) => [name, number]));
  const objects = new Map([...domain.constants, ...problem.objects]);
  const valuesOf = ({ variables }: Pattern): number[][] =>
    variables.map(({ type }) => objectsOfType(domain.types, objects, type).map((name) => numbers.get(name) as number));
  const count = (pattern: Pattern): number => valuesOf(pattern).reduce((product, { length }) => product * length, 1);
  const isPlain = ({ stages, meanwhile, lost }: Pattern): boolean => stages.length === 1 && !meanwhile && !lost;
  const goals: Goal[] = [];
  const drafts = inquiries.flatMap((inquiry) => {
    if (inquiry.patterns.some((pattern) => !isPlain(pattern) && count(pattern) > MOST_OBLIGATIONS)) {
      inquiry.limit = "memory";
      return [];
    }
    const parts = inquiry.patterns.map((pattern) => {
      const own: Pattern =
        isPlain(pattern) && count(pattern) > MOST_APART
          ? { variables: [], stages: [{ kind: "exists", variables: pattern.variables, body: pattern.stages[0] }] }
          : pattern;
      const bindings = valuesOf(own).reduce<number[][]>(
        (heads, values) => heads.flatMap((head) => values.map((value) => [...head, value])),
        [[]],
      );
      const shape = mapped(own, (condition) => goals.push({ condition, variables: own.variables, bindings }) - 1);
      return { pattern, bindings, shape };
    });
    return [{ inquiry, parts }];
  });
  const whole = yield* new Instantiation(reached, meter).task(domain, goals);
  for (const { inquiry, parts } of drafts) {
    inquiry.obligations = parts.flatMap(({ pattern, bindings, shape }) =>
      bindings.map((binding, at) => ({
        inquiry,
        pattern,
        objects: binding.map((object) => names[object]),
        shape: mapped(shape, (goal) => whole.goals[goal][at]),
      })),
    );
  }
  return whole;
}
