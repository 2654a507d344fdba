import { foldedSentence } from "../folder/folded.js";
import type { AssessmentRecord } from "../formats/assessment.js";

const MOST_SHOWN = 8;

/** One line for the folded claims, and the invariants that it rests on. Empty if no claim is folded. */
export function foldedLines({ capabilities, invariants }: AssessmentRecord): string[] {
  if (!invariants) return [];
  const all = [
    ...(invariants.static.length > 0
      ? [`these facts never change from the start: ${invariants.static.join(", ")}`]
      : []),
    ...invariants.rules.map(({ premises, conclusion }) =>
      premises.length > 0 ? `if ${premises.join(" and ")}, then ${conclusion}` : `always ${conclusion}`,
    ),
  ];
  const more = all.length - MOST_SHOWN;
  const shown = more > 1 ? [...all.slice(0, MOST_SHOWN), `and ${more} more, which the report lists`] : all;
  return [
    foldedSentence(capabilities),
    "This rests on invariants inferred from the states seen and the model, which other problems may break:",
    ...shown.map((line) => `  ${line}`),
    "",
  ];
}
