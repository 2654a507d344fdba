import { InputError } from "../../core/errors.js";
import { RuleSpace } from "../../evidence/adl/space.js";
import { ObservationLog } from "../../evidence/log.js";
import type { ModelClass } from "../learn/model-class.js";
import { AnyStateStrategy } from "./any-state/strategy.js";
import { compareRules } from "./drift/compare.js";

/** Deterministic actions with any precondition, and with conditional and quantified effects. */
export const adl: ModelClass = (vocabulary, settings) => {
  const log = new ObservationLog(vocabulary, settings, (covered, assumptions) => new RuleSpace(covered, assumptions));
  return {
    log,
    strategies: {
      focus: () => log.evidence,
      fromAnyState: (limits) => new AnyStateStrategy(log, limits),
      fromReachableStates: () => {
        throw new InputError("--class adl needs an agent that starts in any state");
      },
    },
    compare(question) {
      return compareRules(log, this.strategies, question);
    },
  };
};
