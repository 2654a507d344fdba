import { atomText } from "../../core/atom.js";
import type { ObservationLog } from "../../evidence/log.js";
import { citationText } from "../../evidence/proof.js";
import { readTraces, TraceObjects, type TraceStep } from "../../traces/index.js";
import type { LearningTask } from "./inputs.js";
import type { RunOptions } from "./options.js";

/** Feeds the log every step of the traces. */
export async function witnessTraces(
  log: ObservationLog,
  {
    vocabulary,
    problems,
    inputs,
  }: Pick<LearningTask, "vocabulary" | "problems"> & { inputs: Pick<LearningTask["inputs"], "traces"> },
  { signal, onWarning }: RunOptions,
  onStep?: (step: TraceStep) => void,
): Promise<void> {
  const objects = new TraceObjects(vocabulary, problems);
  // Only rules have quantifiers, and so only they are worth reading the traces twice.
  if (log.evidence.modelClass === "adl")
    for await (const seen of readTraces(inputs.traces, vocabulary, problems)) {
      signal?.throwIfAborted();
      objects.survey(seen);
    }
  const warned = new Set<string>();
  for await (const seen of readTraces(inputs.traces, vocabulary, problems, onWarning)) {
    signal?.throwIfAborted();
    const { before, step, after, failed, trace, index } = seen;
    const source = { trace, step: index };
    if (failed && !objects.isWellTyped(seen)) {
      if (!warned.has(trace))
        onWarning?.(
          `${citationText(source)}: ${atomText(step)} has an argument of the wrong type; such failures are not used`,
        );
      warned.add(trace);
      continue;
    }
    log.witness({
      before,
      source,
      ...(failed ? { step, state: after } : { steps: [step], after }),
      // Not every class reads them, and a long trace should not pay for what none reads.
      get objects() {
        return objects.of(seen);
      },
    });
    onStep?.(seen);
  }
}
