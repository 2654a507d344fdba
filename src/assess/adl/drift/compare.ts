/** Holds an old model against today's agent. Its rules are the first guess, and only today's answers are evidence. */
import type { RuleSpace } from "../../../evidence/adl/space.js";
import type { ObservationLog } from "../../../evidence/log.js";
import type { Comparison, DriftQuestion } from "../../drift/comparison.js";
import type { Strategies } from "../../strategy/strategy.js";
import { AnyStateStrategy } from "../any-state/strategy.js";
import { ruleChanges, wrongPlans, wrongSteps } from "./differences.js";
import { OldRules } from "./old-rules.js";
import { Retester } from "./retester.js";

/** `learning` are the strategies that learn anew. */
export function compareRules(
  log: ObservationLog<RuleSpace>,
  learning: Strategies,
  question: DriftQuestion,
): Comparison {
  const old = new OldRules(question.old, log.vocabulary);
  const replayed = question.scope === "replay";
  // A derived atom cannot be set, so no state can be made to suit a rule that reads one.
  const guides = replayed || !log.vocabulary.predicates.some(({ derived }) => derived);
  if (guides) log.startFrom((space) => old.assumeIn(space));
  const strategies: Strategies = {
    ...learning,
    fromAnyState(settings) {
      const anew = learning.fromAnyState(settings);
      return guides ? new AnyStateStrategy(log, settings, Retester) : anew;
    },
  };
  return {
    strategies,
    conclude() {
      const spaceOf = (name: string): RuleSpace => log.lastGuesses.get(name) ?? log.evidence;
      const wrong = new Map(
        [...old.rules].map(([name, rules]) => [name, wrongSteps(rules, spaceOf(name).rulesOf(name))]),
      );
      const unexplained = wrongPlans(old, log.evidence).filter(
        ({ steps }) => !steps.some(([name]) => wrong.get(name)?.length),
      );
      return {
        describe(name, situation) {
          // The old tests were aimed at the old rules, and so do not test any others.
          if (!replayed || wrong.get(name)?.length === 0) return undefined;
          const found = log.evidence.describe(name, situation);
          return { ...found, capability: { ...found.capability, status: "partial" } };
        },
        differences: (capabilities) =>
          capabilities.map((capability) => {
            const [rules, steps = []] = [old.rules.get(capability.name), wrong.get(capability.name)];
            if (!rules) return undefined;
            const plans = unexplained.filter(({ steps }) => steps[0][0] === capability.name);
            // Rules that were mended with few examples at hand lack much that has not changed.
            const reliable = capability.status === "tested" || (replayed && capability.status === "partial");
            return {
              capability,
              changes: [],
              suspects: [],
              ruleChanges: reliable ? ruleChanges(rules, capability, steps) : [],
              mismatches: [...steps, ...plans].slice(0, 1),
            };
          }),
      };
    },
  };
}
