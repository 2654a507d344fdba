import { type Command, InvalidArgumentError, Option } from "commander";
import type { Fit } from "../../llm/select/measure.js";
import type { Selection, SelectOptions } from "../../llm/select/select.js";
import { EXIT, interruption } from "../exit.js";
import { positiveNumber } from "../options.js";
import { counted, print, printJson } from "../terminal.js";

export function share(text: string): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (!(value >= 0 && value <= 1)) throw new InvalidArgumentError("It must be a number from 0 to 1, such as 0.6.");
  return value;
}

export const methodOption = (): Option =>
  new Option(
    "--method <name>",
    "each assertion within tau, the fewest within both limits, or the fewest that also subsume the rest",
  ).choices(["baseline", "cov", "sub"]);

export function addSelect(llm: Command): void {
  llm
    .command("select")
    .description("choose assertions that catch the bad outputs and spare the good; exit 1 if no set can")
    .argument("<file>", "JSON with labels, passes and subsumes, such as the matrix.json of `llm assertions`")
    .addOption(methodOption().makeOptionMandatory())
    .option("--alpha <share>", "the least coverage (default: the file's, or 0.6)", share)
    .option("--tau <share>", "the greatest false failure rate (default: the file's, or 0.25)", share)
    .option("--time-limit <seconds>", "for the solver (default: 60)", positiveNumber)
    .option("--json", "print the selection as JSON")
    .action(async (matrix: string, { json, ...flags }: Omit<SelectOptions, "matrix"> & { json?: boolean }) => {
      const { select } = await import("../../llm/select/select.js");
      const result = await select({ matrix, ...flags, signal: interruption() });
      if (json) printJson(result);
      else print(describeSelection(result));
      process.exitCode = exitCodeOfSelection(result);
    });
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
