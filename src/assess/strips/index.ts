import { ObservationLog } from "../../evidence/log.js";
import { Evidence } from "../../evidence/strips/evidence.js";
import type { ModelClass } from "../learn/model-class.js";
import { stripsStrategies } from "./strategies.js";

export { checkAction, type OpenClaim } from "../../evidence/strips/check-action.js";

/** Conjunctive preconditions and unconditional effects, over an action's arguments and the constants. */
export const strips: ModelClass = (vocabulary, settings) => {
  const log = new ObservationLog(vocabulary, settings, (covered, assumptions) => new Evidence(covered, assumptions));
  return {
    log,
    strategies: stripsStrategies(log),
    guidedBy: async (expected) => (await import("./trace-guide.js")).guidedByTraces(log, expected),
    async fold(record, problems) {
      const restricted = record.start === "reachable" || record.start === "seen";
      return restricted ? (await import("./fold.js")).foldClaims(log, record, problems) : record;
    },
    async focus(question, earlier) {
      const { StripsFocus } = await import("./verify/focus.js");
      return new StripsFocus(log, question && (await import("./drift/compare.js")).guideFor(log, question), earlier);
    },
    async compare(question) {
      const { conclusionOf, guideFor } = await import("./drift/compare.js");
      const guide = guideFor(log, question);
      return { strategies: stripsStrategies(log, guide), conclude: conclusionOf(guide) };
    },
  };
};
