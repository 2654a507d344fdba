import type { Problem } from "../core/domain.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { fail } from "../pddl/place.js";
import { unclearOutcome } from "./outcome.js";
import { StaticFacts } from "./static-facts.js";
import { Survey } from "./survey.js";
import { readTrajectory, type TraceStep, type Transition } from "./trajectory.js";

export { isPipe, traceFiles } from "./files.js";
export { TraceObjects } from "./objects.js";
export type { TraceState } from "./trajectory.js";
export { readTrajectory, type TraceStep, type Transition };

/**
 * Streams the steps of several files. One that leaves out a problem's static facts is refused when it ends,
 * so nothing may be concluded from the steps before the last is read. In `noisy` traces, a change does not show that a step worked.
 */
export async function* readTraces(
  paths: readonly string[],
  vocabulary: Vocabulary,
  problems: readonly Problem[],
  onWarning?: (message: string) => void,
  noisy = false,
): AsyncIterable<TraceStep> {
  const staticFacts = new StaticFacts(vocabulary, problems);
  for (const trace of paths) {
    const survey = new Survey(trace);
    for await (const transition of readTrajectory(trace, vocabulary, problems)) {
      const { unclear } = transition;
      if (unclear && (noisy || !unclear.changed)) fail(unclear.place, unclearOutcome(unclear.hint, unclear.changed));
      survey.add(transition);
      yield { trace, ...transition };
    }
    if (survey.start) staticFacts.check(survey);
    else onWarning?.(`${trace}: has one state and no step, so it shows nothing`);
  }
  const warning = staticFacts.warning(!noisy);
  if (warning) onWarning?.(warning);
}
