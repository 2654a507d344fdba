/**
 * SPADE's integer program, in CPLEX LP format. Binary xj selects assertion j. Between 0 and 1, ci says that a bad output
 * is caught, fi that a good one is failed, and uj that j is neither selected nor subsumed. Outputs that the same
 * assertions flag share one variable.
 */
import type { Matrix } from "../../formats/llm/matrix.js";
import { assertionsOf, flags } from "./measure.js";

export type Term = readonly [coefficient: number, variable: string];

export interface Program {
  readonly assertions: number;
  readonly constraints: readonly string[];
  readonly selected: readonly Term[];
  readonly unsubsumed: readonly Term[];
  readonly caught: readonly Term[];
  readonly falseFailures: readonly Term[];
}

export const times = (factor: number, terms: readonly Term[]): Term[] =>
  terms.map(([coefficient, variable]) => [factor * coefficient, variable]);

export const sum = (terms: readonly Term[]): string =>
  terms.map(([factor, variable]) => `${factor < 0 ? "-" : "+"} ${Math.abs(factor)} ${variable}`).join("\n ") || "0 x0";

/** The sets of assertions that flag the outputs with this label, and how many outputs have each. */
function patterns(matrix: Matrix, label: 0 | 1): { by: number[]; count: number }[] {
  const found = new Map<string, { by: number[]; count: number }>();
  for (const [output, row] of matrix.passes.entries()) {
    if (matrix.labels[output] !== label) continue;
    const by = row.flatMap((verdict, assertion) => (flags(label, verdict) ? [assertion] : []));
    if (by.length > 0) found.set(by.join(), { by, count: (found.get(by.join())?.count ?? 0) + 1 });
  }
  return [...found.values()];
}

/** `eligible` leaves out assertions that alone fail too many good outputs, which tightens the relaxation. */
export function programOf(matrix: Matrix, eligible: readonly number[]): Program {
  const all = assertionsOf(matrix);
  const chosen = (set: Iterable<number>): Term[] => [...set].map((assertion) => [1, `x${assertion}`]);
  const [bad, good] = [patterns(matrix, 0), patterns(matrix, 1)];
  const subsumers = all.map((assertion) => new Set([assertion]));
  for (const [strong, weak] of matrix.subsumes ?? []) subsumers[weak].add(strong);
  const allowed = new Set(eligible);
  return {
    assertions: all.length,
    constraints: [
      ...all.filter((assertion) => !allowed.has(assertion)).map((assertion) => `x${assertion} = 0`),
      ...bad.map(({ by }, index) => `${sum(chosen(by))} - c${index} >= 0`),
      ...good.flatMap(({ by }, index) => by.map((assertion) => `f${index} - x${assertion} >= 0`)),
      ...subsumers.map((by, assertion) => `${sum(chosen(by))} + u${assertion} >= 1`),
    ],
    selected: chosen(all),
    unsubsumed: all.map((assertion) => [1, `u${assertion}`]),
    caught: bad.map(({ count }, index) => [count, `c${index}`]),
    falseFailures: good.map(({ count }, index) => [count, `f${index}`]),
  };
}

export function lpText(program: Program, minimize: readonly Term[], limits: readonly string[]): string {
  const { constraints, selected, unsubsumed, caught, falseFailures } = program;
  return [
    `Minimize\n ${sum(minimize)}`,
    "Subject To",
    ...[...constraints, ...limits].map((constraint, index) => ` r${index}: ${constraint}`),
    "Bounds",
    ...[...unsubsumed, ...caught, ...falseFailures].map(([, variable]) => ` 0 <= ${variable} <= 1`),
    "Binary",
    ...selected.map(([, variable]) => ` ${variable}`),
    "End",
  ].join("\n");
}
