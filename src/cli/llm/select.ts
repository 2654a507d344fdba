import type { Given } from "../../core/options.js";
import type { Fit } from "../../llm/select/measure.js";
import { selectOptions } from "../../llm/select/options.js";
import type { Selection } from "../../llm/select/select.js";
import { EXIT, interruption } from "../exit.js";
import { json } from "../flags.js";
import { counted, print, printJson } from "../terminal.js";

export const flags = selectOptions.extend({ json: json("print the selection as JSON") });

export async function run(matrix: string, given: Given<typeof flags>): Promise<void> {
  const { select } = await import("../../llm/select/select.js");
  const result = await select({ ...given, matrix, signal: interruption() });
  if (given.json) printJson(result);
  else print(describeSelection(result));
  process.exitCode = exitCodeOfSelection(result);
}

export const exitCodeOfSelection = ({ status }: Selection): number =>
  ({ done: EXIT.done, infeasible: EXIT.finding, "time-limit": EXIT.inconclusive })[status];

export const rate = (value: number | null): string => (value === null ? "undefined" : value.toFixed(3));

export const fitLine = ({ caught, bad, falseFailures, good }: Fit): string =>
  `catches ${caught} of ${bad} bad, fails ${falseFailures} of ${good} good`;

function verdict({ status, feasible, alpha, tau, bestCoverage }: Selection): string {
  const limits = `coverage at least ${alpha} and a false failure rate at most ${tau}`;
  if (status === "done") return `Together these ${feasible ? "have" : "do not have both"} ${limits}.`;
  if (status === "time-limit") {
    const found = feasible
      ? `this set has ${limits}, but a better one may exist`
      : `no set with ${limits} was found or ruled out`;
    return `Time ran out: ${found}. Raise --time-limit.`;
  }
  const best =
    bestCoverage === undefined
      ? "Time ran out in the search for the best coverage."
      : `The best coverage possible is ${rate(bestCoverage)}, with this set.`;
  return `Infeasible: no set has ${limits}.\n${best}`;
}

export function describeSelection(result: Selection): string {
  const { selected, names = [], unsubsumed, ungraded, unknownVerdicts, refutedSubsumptions } = result;
  const sub = result.method === "sub";
  return [
    verdict(result),
    `selected          ${selected.join(", ") || "none"} (${selected.length} of ${result.candidates})`,
    ...names.map((name, index) => `  ${String(selected[index]).padStart(3)}  ${name}`),
    `coverage          ${rate(result.coverage)} (${result.caught} of ${counted(result.bad, "bad output")})`,
    `falseFailureRate  ${rate(result.falseFailureRate)} (${result.falseFailures} of ${counted(result.good, "good output")})`,
    `alignment         ${rate(result.alignment)}`,
    sub && `objective         ${result.objective} (${unsubsumed.length} neither selected nor subsumed)`,
    ungraded > 0 && `Left out: ${counted(ungraded, "output")} without a grade.`,
    unknownVerdicts > 0 && `Counted against their assertions: ${counted(unknownVerdicts, "unknown verdict")}.`,
    sub &&
      refutedSubsumptions > 0 &&
      `Used as listed, though the matrix contradicts them: ${counted(refutedSubsumptions, "subsumption")}.`,
  ]
    .filter(Boolean)
    .join("\n");
}
