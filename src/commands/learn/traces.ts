import { atomText } from "../../core/atom.js";
import { isPartial, type ObservedState } from "../../core/observed-state.js";
import { isWellTyped } from "../../core/typing.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { ObjectTypes } from "../../evidence/observation.js";
import { citationText } from "../../evidence/proof.js";
import { atomCount } from "../../lifted/candidates.js";
import type { TraceStep } from "../../traces/index.js";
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
  onStep?: (step: TraceStep, whole: boolean) => void,
): Promise<undefined> {
  if (inputs.traces.length === 0) return void log.endTraces();
  const { isPipe, readTraces, TraceObjects } = await import("../../traces/index.js");
  const objects = new TraceObjects(vocabulary, problems);
  // Only rules have quantifiers, and so only they are worth reading the traces twice.
  const surveyed = log.evidence.modelClass === "adl";
  if (surveyed)
    for await (const seen of readTraces(
      inputs.traces.filter((path) => !isPipe(path)),
      vocabulary,
      problems,
    )) {
      signal?.throwIfAborted();
      objects.survey(seen);
    }
  const areWhole = wholeness(vocabulary);
  const warned = new Set<string>();
  const warn = (key: string, message: string): void => {
    if (warned.size < warned.add(key).size) onWarning?.(message);
  };
  for await (const seen of readTraces(inputs.traces, vocabulary, problems, onWarning)) {
    signal?.throwIfAborted();
    const { before, step, after, failed, states, trace, index } = seen;
    const source = { trace, step: index };
    const illTyped = failed && !objects.isWellTyped(seen);
    if (illTyped)
      warn(
        trace,
        `${citationText(source)}: ${atomText(step)} has an argument of the wrong type; such failures are not used`,
      );
    const whole = (): boolean => areWhole(states, () => objects.of(seen));
    if (log.evidence.recordPartial && states.some(isPartial)) {
      log.witnessPartial({ step, states, source, outcome: illTyped ? "unusable" : failed ? "failed" : "worked" });
      onStep?.(seen, whole());
      continue;
    }
    if (illTyped) continue;
    if (!whole()) {
      warn("", `${citationText(source)}: a state leaves atoms unknown; --class adl does not use such steps`);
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
    onStep?.(seen, true);
  }
  log.endTraces();
}

/** A state that lists false atoms is whole if it has every well-typed atom over its objects. */
function wholeness(vocabulary: Vocabulary): (states: readonly ObservedState[], objects: () => ObjectTypes) => boolean {
  const { constants } = vocabulary;
  const counts = new WeakMap<ObjectTypes, number>();
  const countOver = (types: ObjectTypes): number => {
    const count =
      counts.get(types) ?? atomCount(vocabulary, Object.values({ ...types, ...Object.fromEntries(constants) }));
    counts.set(types, count);
    return count;
  };
  return (states, objects) => {
    let known: ObjectTypes | undefined;
    return states.every(({ atoms, absent, unknown }) => {
      if (!absent) return !unknown;
      known ??= objects();
      const types = known;
      const typeOf = (object: string): string => constants.get(object) ?? types[object];
      return [...atoms, ...absent].filter((atom) => isWellTyped(vocabulary, atom, typeOf)).length >= countOver(types);
    });
  };
}
