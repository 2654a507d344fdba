import { atomText } from "../core/atom.js";
import type { DomainDiff } from "../lifted/equivalence/diff.js";
import type { Counterexample, Coverage, StepOutcome } from "../lifted/equivalence/index.js";
import { counted } from "./terminal.js";

const FAULTS: Record<Counterexample["fault"], string> = {
  "only-before": "only the first model allows this step",
  "only-after": "only the second model allows this step",
  effect: "this step has different results",
  derived: "only one model derives this atom",
};

function outcomeText(outcome: StepOutcome | boolean): string {
  if (typeof outcome === "boolean") return String(outcome);
  if (!outcome.applies) return `needs ${outcome.missing.join(" ")}`;
  return outcome.changes.length > 0 ? `leads to ${outcome.changes.join(" ")}` : "runs, and changes nothing";
}

function counterexampleLines(example: Counterexample): string[] {
  const [label, subject] = example.fault === "derived" ? ["atom", example.atom] : ["step", example.step];
  const objects = Object.entries(example.objects).map(([name, type]) => `${name} - ${type}`);
  const rows = [
    ["objects", objects.join(", ") || "none"],
    ["state", example.state.map(atomText).join(" ") || "nothing is true"],
    [label, atomText(subject)],
    ["first", outcomeText(example.before)],
    ["second", outcomeText(example.after)],
  ];
  return [`${subject[0]}: ${FAULTS[example.fault]}`, ...rows.map(([name, text]) => `  ${name.padEnd(8)} ${text}`)];
}

function extentText(objects: Coverage["objects"]): string {
  if (objects === "any") return "Alike in every state";
  if (objects === "none") return "Too large to compare";
  const further = objects === 0 ? "no objects" : `up to ${counted(objects, "object")} of each type`;
  return `Alike in every state with ${further} besides the constants and arguments`;
}

function coverageLines(coverage: readonly Coverage[]): string[] {
  return [...new Set(coverage.map(({ objects }) => objects))].map((objects) => {
    const names = coverage.filter((one) => one.objects === objects).map(({ name }) => name);
    return `${extentText(objects)}: ${names.join(", ")}`;
  });
}

export function diffText(result: DomainDiff): string {
  const { equal, inconclusive, changes, signatures, derivedInOne = [], counterexamples, coverage = [] } = result;
  if (equal && coverage.every(({ objects }) => objects === "any")) return "The models behave alike.";
  if (equal) return ["No difference was found.", ...coverageLines(coverage)].join("\n");
  if (inconclusive)
    return ["No difference was found, but the search gave up early.", ...coverageLines(coverage)].join("\n");
  const lines = signatures.map(
    ({ kind, name, change }) => `${kind} ${name}: ${change === "parameters" ? "other parameters" : change}`,
  );
  lines.push(...derivedInOne.map((name) => `predicate ${name}: derived in only one model`));
  if (counterexamples) {
    const examples = counterexamples.map((example) => counterexampleLines(example).join("\n"));
    const blocks = ["The models differ.", lines.join("\n"), ...examples, coverageLines(coverage).join("\n")];
    return blocks.filter(Boolean).join("\n\n");
  }
  for (const [index, { capability, part, literal, change }] of changes.entries()) {
    if (changes[index - 1]?.capability !== capability) lines.push(`${capability}:`);
    lines.push(`  ${change === "added" ? "+" : "-"} ${part} ${literal}`);
  }
  return ["The models differ (- only the first, + only the second).", ...lines].join("\n");
}
