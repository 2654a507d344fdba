/** Holds a learned model against the true one. Nothing here reaches a learner. */

import { atomText } from "../../core/atom.js";
import { diffModels, type LiteralChange } from "../../core/diff.js";
import type { Domain, Problem } from "../../core/domain.js";
import type { Model } from "../../core/model.js";
import { normalForm } from "../../core/normal-form.js";
import { clipped } from "../../core/text.js";
import { ROOT_TYPE } from "../../core/types.js";
import type { AssessmentRecord } from "../../formats/assessment.js";
import type { Row } from "../../formats/sweep.js";
import { diffDomains } from "../../lifted/equivalence/diff.js";
import type { Counterexample } from "../../lifted/equivalence/index.js";

const MOST_DETAIL = 300;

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

/** Tested rules claim no proof, so a model that differs is `inexact`. To find no model is wrong, as ever. */
export function judgeRules(
  truth: Domain,
  learned: Domain,
  record: AssessmentRecord,
  problems: readonly Problem[],
): Judgement {
  // No object is declared with a type that has subtypes, unless a problem does so.
  const parents = new Set([...truth.types.values()].flat());
  const declared = new Set(problems.flatMap(({ objects }) => [...objects.values()]));
  const objectTypes = [ROOT_TYPE, ...truth.types.keys()].filter((type) => !parents.has(type) || declared.has(type));
  const { inconclusive, changes, signatures, counterexamples = [] } = diffDomains(truth, learned, { objectTypes });
  const faults = new Map([
    ...changes.map((change) => [change.capability, changeText(change)] as const),
    ...signatures.map(({ name }) => [name, `${name} is missing`] as const),
    ...counterexamples.flatMap((one) => ("step" in one ? [[one.step[0], counterexampleText(one)] as const] : [])),
  ]);
  const [differences, [first]] = [faults.size, faults.values()];
  const contradicted = record.capabilities.find(({ status }) => status === "contradicted");
  if (contradicted) return { outcome: "wrong", differences, detail: `no rules were found for ${contradicted.name}` };
  if (record.status === "partial") return { outcome: "partial", differences };
  if (first) return { outcome: "inexact", differences, detail: `called tested, but ${first}` };
  return inconclusive
    ? { outcome: "undecided", detail: "too large to compare" }
    : { outcome: "equivalent", differences };
}

function counterexampleText({ fault, step, state }: Extract<Counterexample, { step: unknown }>): string {
  const what = { "only-before": "forbids", "only-after": "allows", effect: "has another result for" }[fault];
  const where = state.length > 0 ? `only ${state.map(atomText).join(" ")}` : "nothing";
  return clipped(`the model ${what} ${atomText(step)} where ${where} is true`, MOST_DETAIL);
}

/** The baseline claims no proof, so its model is only right or not. */
export function judgeBaseline(truth: Model, learned: Model): Judgement {
  const { changes } = diffModels(truth, learned);
  const differences = changes.length;
  return differences
    ? { outcome: "inexact", differences, detail: changeText(changes[0]) }
    : { outcome: "exact", differences };
}
