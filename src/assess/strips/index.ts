import { ObservationLog } from "../../evidence/log.js";
import { Evidence } from "../../evidence/strips/evidence.js";
import type { ModelClass } from "../learn/model-class.js";
import { conclusionOf, guideFor } from "./drift/compare.js";
import { foldClaims } from "./fold.js";
import { stripsStrategies } from "./strategies.js";
import { StripsFocus } from "./verify/focus.js";

export { checkAction, type OpenClaim } from "../../evidence/strips/check-action.js";

/** Conjunctive preconditions and unconditional effects, over an action's arguments and the constants. */
export const strips: ModelClass = (vocabulary, settings) => {
  const log = new ObservationLog(vocabulary, settings, (covered, assumptions) => new Evidence(covered, assumptions));
  return {
    log,
    strategies: stripsStrategies(log),
    guidedBy: async (expected) => (await import("./trace-guide.js")).guidedByTraces(log, expected),
    fold: (record, problems) => foldClaims(log, record, problems),
    focus: (question, earlier) => new StripsFocus(log, question && guideFor(log, question), earlier),
    compare(question) {
      const guide = guideFor(log, question);
      return { strategies: stripsStrategies(log, guide), conclude: conclusionOf(guide) };
    },
  };
};
