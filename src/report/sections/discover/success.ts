/** How often each capability worked, for an agent that may fail by chance. */
import { percent, wilson } from "../../../core/statistics.js";
import { paragraph, remark, type Section } from "../../document.js";
import type { Context } from "../../extension.js";
import { linkTo } from "../capabilities.js";
import type { Findings, Found } from "./findings.js";

export const hasTrials = ({ capabilities }: Findings): boolean => capabilities.some(({ trials }) => trials);

export function rateText({ trials }: Found): string {
  return trials?.asked
    ? `${trials.taken} of ${trials.asked} times (${percent(trials.taken / trials.asked)})`
    : "not tried";
}

export function successSection(context: Context, findings: Findings): Section {
  const rows = findings.capabilities.map((found, at) => {
    const { asked = 0, taken = 0 } = found.trials ?? {};
    const interval = asked > 0 ? wilson(taken, asked).map((end) => percent(end)) : ["–"];
    return [[linkTo(context, context.record.capabilities[at].name)], rateText(found), interval.join(" to ")];
  });
  const blocks = [
    paragraph(
      "Assay asked for each capability in situations that met its conditions. It counts as a success if the agent took exactly that step.",
    ),
    { kind: "table", head: ["Capability", "Observed success rate", "95% interval"], rows } as const,
    remark(
      "The rates hold for the situations that Assay chose, which may be harder than the agent’s own tasks. A capability that seldom works on request may be an accident that happens on the way to something else.",
    ),
  ];
  return { id: "success", title: "How often it succeeds", blocks: hasTrials(findings) ? blocks : [] };
}
