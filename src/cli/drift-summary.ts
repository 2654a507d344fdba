import type { DriftAssessment } from "../commands/drift.js";
import { atomText } from "../core/atom.js";
import { merged } from "../folder/changes.js";
import { driftRemedies } from "../folder/next-steps.js";
import type { Mismatch, RuleChange } from "../formats/drift.js";
import { nextLines } from "./next-step.js";
import { standing } from "./summary.js";
import { counted } from "./terminal.js";

type Suspect = DriftAssessment["suspects"][number];

const MOST_LINES = 40;
const MOST_MISMATCHES = 8;
const MOST_LITERALS = 4;

/** Then, and now. */
const RESULTS: Record<Mismatch["now"], [string, string]> = {
  runs: ["ran", "runs"],
  fails: ["failed", "fails"],
  ends: ["ended the episode", "ends the episode"],
  refused: ["was refused", "is refused"],
};

const CAUSES: Record<Suspect["cause"], string> = {
  mismatch: "a step went against the old model",
  trace: "a trace went against the old model on this atom",
  "shorter-plan": "it is in a plan that is cheaper than a trace",
  guess: "today's best guess differs",
  "unknown-before": "the old model only guessed otherwise",
};

/** The verdict, the changes and the suspects, and then today's model as `learn` sums it up. */
export function driftSummary(assessment: DriftAssessment, out: string): string {
  const { domain, signatures, changes, ruleChanges = [], mismatches = [], suspects, optimal } = assessment;
  const renamed = signatures.map(
    ({ kind, name, change }) => `${kind} ${name}: ${change === "parameters" ? "other parameters" : change}`,
  );
  const changed = merged(changes).map(({ capability, part, literal, change, direction, status, reversed }) => {
    const notes = status === "likely" ? `${direction}, likely` : direction;
    return `${capability}: ${change === "added" ? "+" : "-"} ${part} ${literal}${reversed ? `, in place of ${reversed.literal}` : ""}  [${notes}]`;
  });
  const shortcuts = (optimal?.shortcuts ?? []).map(
    ({ trace, from, to, plan }) => `${trace} steps ${from + 1} to ${to}: ${plan.map(atomText).join(" ") || "no step"}`,
  );
  const differing = mismatches.filter(({ oldQuery }) => oldQuery !== undefined);
  const wrong = mismatches.filter(({ oldQuery }) => oldQuery === undefined);
  return [
    `${domain}: ${verdict(assessment)}`,
    ...block("Changes (+ new, - gone):", [...renamed, ...changed, ...ruleChanges.flatMap(ruleLines)]),
    ...block("Answers that differ:", differing.map(mismatchText), MOST_MISMATCHES),
    ...block("Steps that the old model gets wrong:", wrong.map(mismatchText), MOST_MISMATCHES),
    ...block("Suspects, not proved:", suspects.map(suspectText)),
    ...block("Plans of the old model that are cheaper than a trace:", shortcuts),
    "",
    ...caveats(assessment),
    `Today's model is ${assessment.status}.`,
    standing(assessment, out),
    ...nextLines(out, (origin) => driftRemedies(assessment, assessment, origin)),
  ].join("\n");
}

function verdict(assessment: DriftAssessment): string {
  const { drift, signatures, status, scope, assumptions, suspects, capabilities } = assessment;
  const changes = merged(assessment.changes);
  const { ruleChanges = [], mismatches = [], replay } = assessment;
  if (replay) {
    const asked = `${counted(replay.asked, "old query", "old queries")} asked again`;
    return drift === "changed"
      ? `changed. Of ${asked}, ${mismatches.length} had another answer.`
      : `no change found. Of ${asked}, none had another answer.`;
  }
  const count = changes.length + ruleChanges.length + signatures.length;
  const again = mismatches.filter(({ oldQuery }) => oldQuery !== undefined).length;
  const answers = again > 0 ? ` ${counted(again, "old query now has", "old queries now have")} another answer.` : "";
  const proved = count > changes.filter((one) => one.status === "likely").length;
  if (count > 0) return `changed${proved ? "" : ", most likely"}. Found ${counted(count, "change")}.${answers}`;
  if (answers) return `changed.${answers}`;
  if (status === "contradicted") {
    return drift === "changed"
      ? "changed. No model of the class fits what the agent did."
      : "could not tell. No model of the class fits what the agent did, but the old model did not rule that out.";
  }
  if (drift === "changed") {
    const refuted = new Set([
      ...suspects.filter(({ cause }) => cause === "mismatch").map(({ capability }) => capability),
      ...mismatches.flatMap(({ steps }) => steps.map(([name]) => name)),
    ]);
    return `changed. The old model of ${[...refuted].join(", ")} is refuted, but the answers do not yet say how.`;
  }
  if (drift === "unknown") return "could not tell. No change is proved, but not every change is ruled out.";
  const some = capabilities.some((one) => one.status === "not-assessed");
  const where = some ? " in the capabilities that were assessed" : "";
  if (scope === "suspects") return `no change found${where}. There is no new precondition and no changed effect.`;
  if (assessment.modelClass === "adl") return `no change found${where}. The old model predicted every test.`;
  const sure = assumptions.includes("fails-at-random") ? "most likely " : "";
  return `unchanged${where}. The agent ${sure}behaves as the old model says.`;
}

/** For a result that no model fits. */
function otherWays({ capabilities, assumptions, modelClass }: DriftAssessment): string | false {
  if (capabilities.some(({ contradiction }) => contradiction?.cause === "chance"))
    return (
      !assumptions.includes("fails-at-random") &&
      "To compare an agent that fails by chance, use --confirm on both days."
    );
  const replay = "--scope replay asks the old queries again, and compares the answers.";
  return modelClass === "adl"
    ? replay
    : `To compare such an agent, use --class adl, which allows more kinds of rule. Or else ${replay}`;
}

function caveats(assessment: DriftAssessment): string[] {
  const { capabilities, unknownBefore, optimal, drift, assumptions, replay, status } = assessment;
  const skipped = capabilities.filter(({ status }) => status === "not-assessed").map(({ name }) => name);
  return [
    drift === "unknown" && status === "contradicted" && otherWays(assessment),
    capabilities.some(({ claims }) => claims.some(({ status }) => status === "carried")) &&
      "Dropped preconditions were not checked: the old ones are carried over. --scope all checks them.",
    drift === "unchanged" &&
      assumptions.includes("positive-preconditions") &&
      "This assumes that no precondition is negative, so a new negative one can go unseen.",
    replay !== undefined &&
      replay.asked < replay.queries &&
      `Not asked again: ${replay.queries - replay.asked} of the old folder's ${replay.queries} queries.`,
    skipped.length > 0 && `Not assessed, so not compared: ${skipped.join(", ")}.`,
    unknownBefore.length > 0 &&
      `The old model left claims of ${unknownBefore.join(", ")} open, so a change in those cannot be told.`,
    optimal?.complete === false &&
      capabilities.some(({ claims }) => claims.some(({ status }) => status === "open")) &&
      "The search for cheaper plans was cut short. A higher --time-limit may find more.",
    drift === "unchanged" &&
      !!optimal?.shortcuts.length &&
      "Nothing that those plans use has changed, so the traces are not optimal.",
  ].filter((line) => line !== false);
}

function ruleLines({ capability, part, before, after, words, direction, status }: RuleChange): string[] {
  const notes = [direction, status === "guess" && "today's rules are a guess"].filter(Boolean).join(", ");
  const lines = (sign: string, formulas: readonly string[], sentences?: readonly string[]): string[] =>
    formulas.flatMap((formula, at) =>
      sentences ? [`  ${sign} ${sentences[at]}`, `    ${formula}`] : `  ${sign} ${formula}`,
    );
  return [
    `${capability}: ${part}${notes && `  [${notes}]`}`,
    ...lines("-", before, words?.before),
    ...lines("+", after, words?.after),
  ];
}

function mismatchText({ steps, before, now, gained, lost, evidence: [source], oldQuery }: Mismatch): string {
  const what = steps.length === 1 ? atomText(steps[0]) : `a plan of ${counted(steps.length, "step")}`;
  const literals = [...gained, ...lost.map((atom) => `(not ${atom})`)];
  const more = literals.length > MOST_LITERALS ? ` and ${literals.length - MOST_LITERALS} more` : "";
  const how =
    before === now
      ? `now ends with ${literals.slice(0, MOST_LITERALS).join(" ")}${more}, unlike ${oldQuery === undefined ? "in the old model" : "before"}`
      : `${RESULTS[now][1]}, where ${oldQuery === undefined ? `in the old model it ${RESULTS[before][1]}` : `before it ${RESULTS[before][0]}`}`;
  const place = `${"trace" in source ? source.trace : `query ${source.query}`} step ${source.step + 1}`;
  return `${what} ${how}  [${place}${oldQuery === undefined ? "" : `, old query ${oldQuery}`}]`;
}

function suspectText({ capability, part, literals, cause }: Suspect): string {
  const more = literals.length > MOST_LITERALS ? ` or one of ${literals.length - MOST_LITERALS} more` : "";
  const what = part ? `${part} ${literals.slice(0, MOST_LITERALS).join(" or ")}${more}` : "any part";
  return `${capability}: ${what}  [${CAUSES[cause]}]`;
}

function block(title: string, lines: readonly string[], most = MOST_LINES): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > most ? [`and ${lines.length - most} more, in assessment.json`] : [];
  return ["", title, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)];
}
