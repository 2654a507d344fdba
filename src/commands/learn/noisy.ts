/** `learn --noisy`, and the test that suggests it. */
import type { Weighed } from "../../assess/noisy/verdict.js";
import { literalText } from "../../core/atom.js";
import { rounded } from "../../core/statistics.js";
import { type Fit, fitModel } from "../../evidence/likelihood/fit.js";
import { Histories } from "../../evidence/likelihood/histories.js";
import { type LoggedStep, looksLikeNoise } from "../../evidence/likelihood/surprises.js";
import { SuspectSearch } from "../../evidence/likelihood/suspects.js";
import type { AssessmentRecord } from "../../formats/assessment.js";
import type { Noise, SuspectRecord } from "../../formats/noise.js";
import { locate } from "../../pddl/place.js";
import { isPipe, readTraces, readTrajectory } from "../../traces/index.js";
import { type LearningTask, selected } from "./inputs.js";
import type { CheckedRunOptions } from "./options.js";

export { noisyVerdict } from "../../assess/noisy/verdict.js";

const MOST_SUSPECTS = 200;
/** To tell noise from other causes, so many steps are read around a contradiction, and so many of the other traces. */
const SAMPLE = { around: 500, others: 1000 };

export interface NoisyTraces extends Weighed {
  readonly steps: number;
  readonly noise: Noise;
}

export async function weighTraces(task: LearningTask, options: CheckedRunOptions): Promise<NoisyTraces> {
  const { signal, onWarning, positivePreconditions, seed } = options;
  // What one action leaves in doubt, the steps around it tell. So `--only` narrows the result, and not the fit.
  const histories = new Histories({
    ...task.assessed,
    actions: selected(task.vocabulary, { skip: options.skip }).actions,
  });
  const paths: string[] = [];
  // Without the problems: a noisy first state that lacks some of their facts is no sign of a logger that omits them.
  for await (const { step, states, failed = false, trace, index } of readTraces(
    task.inputs.traces,
    task.vocabulary,
    [],
    onWarning,
    true,
  )) {
    signal?.throwIfAborted();
    if (index === 0) paths.push(trace);
    histories.add(step, ...states, failed, index === 0);
  }
  const fit = fitModel(histories, { noisy: true, positivePreconditions, seed });
  const predicates = [...histories.predicates.keys()].map((name, at) => {
    const [rightlyFalse, wronglyTrue, wronglyFalse, rightlyTrue] = fit.confusions[at];
    const wrong = wronglyTrue + wronglyFalse;
    return { name, observations: Math.round(rightlyFalse + rightlyTrue + wrong), wrong: Math.round(wrong) };
  });
  const noise = {
    wronglyTrue: rounded(fit.rates.wronglyTrue),
    wronglyFalse: rounded(fit.rates.wronglyFalse),
    predicates,
    suspects: await suspectsOf(paths, task, histories, fit, signal),
  };
  const counts = new Map(
    [...histories.actions].filter(([name]) => task.assessed.actions.some((one) => one.name === name)),
  );
  const probabilities = new Map([...fit.actions].filter(([name]) => counts.get(name)?.successes));
  return { counts, probabilities, steps: histories.steps, noise };
}

async function suspectsOf(
  paths: readonly string[],
  { vocabulary }: LearningTask,
  { table }: Histories,
  { models }: Fit,
  signal: AbortSignal | undefined,
): Promise<SuspectRecord[]> {
  const search = new SuspectSearch(models, table, MOST_SUSPECTS);
  const found: SuspectRecord[] = [];
  for (const [number, trace] of paths.entries()) {
    search.startTrace(number);
    if (search.done || isPipe(trace)) continue;
    for await (const { index, states } of readTrajectory(trace, vocabulary)) {
      signal?.throwIfAborted();
      for (const [offset, state] of states.entries()) {
        if (offset === 0 ? index > 0 : state === states[0]) continue;
        for (const { atom, logged, probability } of search.suspectsIn(state)) {
          const literal = literalText({ atom, positive: logged });
          found.push({ trace, line: locate(state.place).line, step: index + offset, literal, probability });
        }
      }
      if (search.done) break;
    }
  }
  return found.sort((a, b) => b.probability - a.probability);
}

/** Whether the traces that a contradiction cites go against every model in the way that wrong states do. */
export async function seemsNoisy(
  { assessed, vocabulary, inputs }: LearningTask,
  { capabilities }: AssessmentRecord,
): Promise<boolean> {
  const cited = new Map<string, number>();
  for (const citation of capabilities.flatMap(({ contradiction }) => contradiction?.evidence ?? []))
    if ("trace" in citation) cited.set(citation.trace, Math.max(citation.step, cited.get(citation.trace) ?? 0));
  const stretches: LoggedStep[][] = [];
  let others = SAMPLE.others;
  for (const trace of cited.size > 0 ? inputs.traces.filter((path) => !isPipe(path)) : []) {
    const at = cited.get(trace);
    const [first, last] = at === undefined ? [0, others] : [at - SAMPLE.around, at + SAMPLE.around];
    const steps: LoggedStep[] = [];
    for await (const transition of last > 0 ? readTrajectory(trace, vocabulary) : []) {
      if (transition.index >= last) break;
      if (transition.index >= first) steps.push(transition);
    }
    if (at === undefined) others -= steps.length;
    if (steps.length > 0) stretches.push(steps);
  }
  return stretches.length > 0 && looksLikeNoise(assessed, stretches);
}
