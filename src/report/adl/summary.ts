/** The top of the report on a model of rules. */

import { allTestsPassed } from "../../folder/rules.js";
import { type Block, heading, list, paragraph, remark, type Section } from "../document.js";
import type { Context } from "../extension.js";
import { overview } from "../sections/overview.js";
import { assumptionsOf, circumstancesOf, figure, QUERY, refusals, SCOPE } from "../sections/summary.js";

const TERMS =
  "A rule is one condition or effect of a capability. A fresh test is a step that the finished rules had to predict.";

export function summarySection(context: Context): Section {
  const { record } = context;
  const { agent, cost, inputs, traceSteps, capabilities } = record;
  const circumstances = circumstancesOf(record);
  const items = [
    figure(cost.queries + cost.auditQueries, "query", "queries", cost.steps + cost.auditSteps),
    ...(inputs.traces.length > 0 ? [figure(inputs.traces.length, "trace", "traces", traceSteps)] : []),
    figure(capabilities.flatMap(({ rules = [] }) => rules).length, "rule", "rules"),
    figure(allTestsPassed(record), "fresh test passed", "fresh tests passed"),
  ];
  const blocks: Block[] = [
    { kind: "numbers", items },
    remark(agent === "none" ? TERMS : `${QUERY} ${TERMS}`),
    ...(circumstances ? [paragraph(circumstances)] : []),
    ...overview(context),
    ...refusals(context),
    heading("Assumptions"),
    list(assumptionsOf(record)),
    paragraph([
      "No number of tests can rule out a rule for a situation that did not come up: see ",
      { link: "what was not seen", to: "limits" },
      `. ${SCOPE}`,
    ]),
  ];
  return { id: "summary", title: "Summary", blocks };
}
