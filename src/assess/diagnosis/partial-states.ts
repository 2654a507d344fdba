/** A conflict that rests on partial states cannot be asked again, and may pass through the steps of several actions. */
import type { ObservationLog } from "../../evidence/log.js";
import { stepsOf } from "../../evidence/observation.js";
import { type Citation, type Conflict, citationsOf, citationText } from "../../evidence/proof.js";

const MOST_NAMED = 4;

/** Sets aside every action that it relies on, for the one of these conflicts that relies on the fewest. */
export function setAsidePartial(log: ObservationLog, conflicts: readonly Conflict[]): void {
  const [{ conflict, evidence, actions }] = conflicts
    .filter(({ proof }) => log.restsOnPartial(proof))
    .map((conflict) => {
      const evidence = citationsOf(conflict.proof);
      const cited = evidence.flatMap((citation) => actionOf(log, citation) ?? []);
      const actions = [...new Set([...conflict.actions, ...cited])].filter((one) => log.evidence.covers(one));
      return { conflict, evidence, actions };
    })
    .sort((a, b) => a.actions.length - b.actions.length);
  const more = evidence.length > MOST_NAMED ? ` and ${evidence.length - MOST_NAMED} more` : "";
  const places = evidence.slice(0, MOST_NAMED).map(citationText).join("; ") + more;
  const account =
    conflict.account && conflict.part === "stray"
      ? conflict.account
      : `${conflict.account ?? "No model fits these steps, whatever the facts that were not seen."} The steps are: ${places}.`;
  const guess = {
    stray: "a change to an object that it was not given",
    effect: "an effect that depends on the situation",
    precondition: "an either-or condition",
  }[conflict.part];
  const others = actions.length > 1 ? ` The fault lies with one of ${actions.join(", ")}.` : "";
  const explanation = `${account} The likely cause is a state that was logged wrongly, or ${guess}.${others}`;
  for (const action of actions) log.setAside(action, { cause: "unknown", explanation, evidence });
}

function actionOf(log: ObservationLog, citation: Citation): string | undefined {
  const time = log.partial.timeOf(citation);
  if (time !== undefined) return log.partial.actionRelied(time);
  const seen = log.cited(citation);
  return seen && stepsOf(seen)[citation.step - seen.source.step][0];
}
