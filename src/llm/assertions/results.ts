import type { Assertion, Criterion } from "../../formats/llm/criteria.js";
import type { Usage } from "../client/index.js";
import { type Fit, fitOf } from "../select/measure.js";
import type { Selection } from "../select/select.js";
import { describeAssertion } from "./assertion.js";
import type { Subsumption } from "./subsumption.js";
import type { Workbench } from "./workbench.js";

export interface Tried extends Fit {
  /** Its index among the criteria. */
  readonly criterion: number;
  readonly assertion: Assertion;
  readonly name: string;
  /** Of all outputs, graded or not. */
  readonly failed: number;
  readonly unknown: number;
}

export interface AssertionsResult {
  readonly format: 1;
  readonly command: "llm assertions";
  readonly out: string;
  readonly model?: string;
  readonly outputs: { readonly total: number; readonly good: number; readonly bad: number };
  readonly criteria: readonly Omit<Criterion, "assertions">[];
  /** In the order of the matrix's columns. */
  readonly assertions: readonly Tried[];
  readonly subsumption: readonly Subsumption[];
  /** Absent until there is an assertion and a grade. */
  readonly selection?: Selection;
  /** The outputs that a selected assertion (without a selection, any) fails or has no verdict on, by line. */
  readonly flagged: readonly { readonly line: number; readonly failed: number[]; readonly unknown: number[] }[];
  readonly rejected: readonly string[];
  readonly notes: readonly string[];
  /** Absent if no model was named. */
  readonly usage?: Usage;
}

export function triedIn(bench: Workbench): Tried[] {
  const matrix = bench.matrix();
  return bench.candidates.map((candidate, at) => ({
    ...candidate,
    name: describeAssertion(candidate.assertion),
    failed: matrix.passes.filter((row) => row[at] === 0).length,
    unknown: matrix.passes.filter((row) => row[at] === null).length,
    ...fitOf(matrix, [at]),
  }));
}

export async function resultsOf(
  bench: Workbench,
  out: string,
  tableNotes: readonly string[],
): Promise<AssertionsResult> {
  const { outputs, asker, grades } = bench.inputs;
  const [matrix, selection, assertions] = [bench.matrix(), await bench.select(), triedIn(bench)];
  const { good, bad } = fitOf(matrix, []);
  const active = selection?.selected ?? [...assertions.keys()];
  const having = (output: number, verdict: 0 | null): number[] =>
    active.filter((at) => matrix.passes[output][at] === verdict);
  const keys = new Set(outputs.map(({ key }) => key));
  const stray = [...grades.given].filter(([key, label]) => label !== null && !keys.has(key)).length;
  const notes = [
    ...tableNotes,
    ...(stray > 0 ? [`saved grades of outputs that are no longer in the table, kept but not used: ${stray}`] : []),
    ...bench.criteria.filter((one) => one.assertions.length === 0).map(({ text }) => `no assertion checks "${text}"`),
    ...assertions.flatMap(({ name, unknown, assertion }) => {
      const cause = assertion.type === "judge" ? "" : ", which are too long for it";
      return unknown > 0 ? [`no verdict on ${unknown} of the outputs${cause}: ${name}`] : [];
    }),
  ];
  return {
    format: 1,
    command: "llm assertions",
    out,
    model: asker?.model,
    outputs: { total: outputs.length, good, bad },
    criteria: bench.criteria.map(({ text, category, version }) => ({ text, category, version })),
    assertions,
    subsumption: bench.subsumption,
    selection,
    flagged: outputs
      .map(({ line }, output) => ({ line, failed: having(output, 0), unknown: having(output, null) }))
      .filter(({ failed, unknown }) => failed.length + unknown.length > 0),
    rejected: bench.rejected,
    notes,
    usage: asker?.client.usage(),
  };
}
