import type { Text } from "../document.js";
import { sentence, wordsOf } from "./english.js";

const ASSUMPTIONS = new Map([
  ["deterministic", "In the same situation, the agent always does the same thing."],
  ["fails-at-random", "The agent may fail by chance, but when it succeeds it always does the same thing."],
  [
    "conjunctive-preconditions",
    "Each capability has one fixed list of conditions, all of which must hold, about the objects it is given.",
  ],
  ["unconditional-effects", "Each capability always has the same effects, and only on the objects it is given."],
  ["positive-preconditions", "No capability needs a fact to be false."],
  [
    "takes-direct-step",
    "Given a target, the agent takes the direct step to it whenever it can. So a detour, or giving up, shows that it cannot.",
  ],
  ["parameters-found", "Whether the agent can take a step depends only on the objects that its capability lists."],
  ["episode-goes-on", "The episode has not ended. The agent ended some, and this report does not say when it does."],
  [
    "noisy-traces",
    "The traces are of this agent and name its steps rightly. Their facts are wrong only by chance, each apart from the others.",
  ],
  ["complete-traces", "The traces are of this agent, and each of their states lists every fact that was true."],
  [
    "partial-traces",
    "The traces are of this agent, miss none of its steps, and are right in the facts that they show.",
  ],
]);

export function assumptionWords(word: string): Text {
  return ASSUMPTIONS.get(word) ?? sentence(wordsOf(word).join(" "));
}
