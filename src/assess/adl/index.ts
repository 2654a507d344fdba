import { RuleSpace } from "../../evidence/adl/space.js";
import { ObservationLog } from "../../evidence/log.js";
import type { ModelClass } from "../learn/model-class.js";
import { AnyStateStrategy } from "./any-state/strategy.js";
import { ReachableStrategy } from "./reachable/strategy.js";

/** Deterministic actions with any precondition, and with conditional and quantified effects. */
export const adl: ModelClass = (vocabulary, settings) => {
  const induction = { shrunk: false };
  const log = new ObservationLog(
    vocabulary,
    settings,
    (covered, assumptions) => new RuleSpace(covered, assumptions, induction),
  );
  return {
    log,
    strategies: {
      focus: () => log.evidence,
      fromAnyState(limits) {
        induction.shrunk = true;
        return new AnyStateStrategy(log, limits);
      },
      fromReachableStates(limits, visited) {
        induction.shrunk = false;
        return new ReachableStrategy(log, limits, visited);
      },
    },
    async compare(question) {
      const { compareRules } = await import("./drift/compare.js");
      return compareRules(log, induction, this.strategies, question);
    },
  };
};
