/** Holds an old model against today's agent. Its rules are the first guess, and only today's answers are evidence. */
import type { Induction, RuleSpace } from "../../../evidence/adl/space.js";
import type { ObservationLog } from "../../../evidence/log.js";
import type { Comparison, DriftQuestion } from "../../drift/comparison.js";
import type { Strategies } from "../../strategy/strategy.js";
import { AnyStateStrategy } from "../any-state/strategy.js";
import { ruleChanges, wrongPlans, wrongSteps } from "./differences.js";
import { OldRules } from "./old-rules.js";
import { Retester } from "./retester.js";
import { Walker } from "./walker.js";

/** `learning` are the strategies that learn anew. */
export function compareRules(
  log: ObservationLog<RuleSpace>,
  induction: Induction,
  learning: Strategies,
  question: DriftQuestion,
): Comparison {
  const old = new OldRules(question.old, log.vocabulary);
  const replayed = question.scope === "replay";
  // A derived atom cannot be set, and the model does not predict it, so no test can be aimed at a rule that reads one.
  const guides = replayed || !log.vocabulary.predicates.some(({ derived }) => derived);
  if (guides) log.startFrom((space) => old.assumeIn(space));
  // A replay has no strategy to say how its steps came about.
  if (replayed) induction.shrunk = question.old.start === "any";
  const strategies: Strategies = {
    ...learning,
    fromAnyState(settings) {
      induction.shrunk = true;
      return guides ? new AnyStateStrategy(log, settings, Retester) : learning.fromAnyState(settings);
    },
    fromReachableStates(settings, visited) {
      induction.shrunk = false;
      const { learningSteps } = question.old;
      return guides
        ? new Walker(log, settings, visited, old, learningSteps)
        : learning.fromReachableStates(settings, visited);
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
