/** Holds a learned model against the true one. Nothing here reaches a learner. */

import { diffModels, type LiteralChange } from "../../core/diff.js";
import type { Model } from "../../core/model.js";
import { normalForm } from "../../core/normal-form.js";
import type { AssessmentRecord } from "../../formats/assessment.js";
import type { Row } from "../../formats/sweep.js";

type Judgement = Pick<Row, "outcome" | "differences" | "detail">;

/** The precondition literals that make a difference. Each needs a failure of its own, and so a query. */
export function floorOf(truth: Model): number {
  return truth.actions.reduce((sum, action) => sum + (normalForm(truth, action)?.precondition.length ?? 0), 0);
}

function changeText({ capability, part, literal, change }: LiteralChange): string {
  return `${capability} ${change === "added" ? "has the extra" : "lacks the"} ${part} ${literal}`;
}

/** Assay is wrong if it calls even one capability exact that is not, or finds no model where the true one fits. */
export function judgeAssay(truth: Model, learned: Model, record: AssessmentRecord): Judgement {
  const { equal, changes, signatures } = diffModels(truth, learned);
  const differences = changes.length + signatures.length;
  const wrong = (detail: string): Judgement => ({ outcome: "wrong", differences, detail });
  const exact = new Set(record.capabilities.filter(({ status }) => status === "exact").map(({ name }) => name));
  const mistake = changes.find(({ capability }) => exact.has(capability));
  if (mistake) return wrong(`called exact, but ${changeText(mistake)}`);
  if (record.status === "contradicted") return wrong("called contradicted, but the domain is within the model class");
  if (record.status === "partial") return { outcome: "partial", differences };
  return equal ? { outcome: "exact", differences } : wrong("called exact, but the model differs from the domain");
}

/** The baseline claims no proof, so its model is only right or not. */
export function judgeBaseline(truth: Model, learned: Model): Judgement {
  const { changes } = diffModels(truth, learned);
  const differences = changes.length;
  return differences
    ? { outcome: "inexact", differences, detail: changeText(changes[0]) }
    : { outcome: "exact", differences };
}
