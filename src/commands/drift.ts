import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { OldModel } from "../assess/drift/comparison.js";
import { driftVerdict } from "../assess/drift/verdict.js";
import { EQUALS, literalText } from "../core/atom.js";
import { InputError } from "../core/errors.js";
import { produce } from "../core/produce.js";
import { FILES } from "../folder/layout.js";
import type { DriftRecord } from "../formats/drift.js";
import { isDiscovered } from "../formats/model-header.js";
import { agentOfModel, isSimulated } from "./agent.js";
import { readEarlier } from "./drift/old-model.js";
import { OptimalTraces } from "./drift/optimal.js";
import { checkedDrift, type DriftOptions } from "./drift/options.js";
import { warnOfOtherVocabulary } from "./drift/simulated.js";
import { learningTaskFrom, readOrigin } from "./learn/inputs.js";
import { run } from "./learn/run.js";
import type { Models } from "./run.js";

/** The content of `assessment.json`, with today's two models as PDDL. */
export interface DriftAssessment extends DriftRecord, Models {}

/** Finds what has changed in an agent since an old model of it. It rejects as `learn` does. */
export async function drift(given: DriftOptions): Promise<DriftAssessment> {
  const options = checkedDrift(given);
  const { old, origin, directory } = await readEarlier(options.oldModel, options.onWarning);
  checkOut(options, directory);
  const today = options.vocabulary === undefined ? origin : await readOrigin(options.vocabulary);
  const problems = today.problems.length > 0 ? today.problems : origin.problems;
  const agent = options.agent && agentOfModel(options.agent, origin.source);
  const task = await learningTaskFrom({ ...today, problems }, { ...options, agent });
  if (agent && isSimulated(agent)) await warnOfOtherVocabulary(agent.pddl, today.vocabulary, options.onWarning);
  const inherited = isDiscovered(origin.source) ? (["takes-direct-step", "parameters-found"] as const) : [];
  const traces = options.optimal ? new OptimalTraces() : undefined;
  return run(
    { ...task, inputs: { ...task.inputs, before: origin.source.text } },
    { ...options, agent, positivePreconditions: options.positivePreconditions && allPositive(old, options) },
    {
      command: "drift",
      onStep: (step) => traces?.add(step),
      async prepare({ log, compare }) {
        const optimal = await traces?.search(old, task, options);
        const question = { old, scope: options.scope, optimal };
        const comparison = compare(question);
        return {
          strategies: comparison.strategies,
          verdict(circumstances) {
            return produce(driftVerdict(log, question, comparison, circumstances), ({ record }) => {
              record.assumptions.push(...inherited);
            });
          },
        };
      },
    },
  );
}

function checkOut({ out }: DriftOptions, oldFolder: string | undefined): void {
  if (out === undefined || !existsSync(join(out, FILES.assessment))) return;
  if (oldFolder !== undefined && realpathSync(oldFolder) === realpathSync(out)) {
    throw new InputError(`${out}: holds the old model, which would be overwritten; choose another --out`);
  }
}

/** Assuming that an old precondition is gone would report a change that nothing proves. */
function allPositive({ model }: OldModel, { onWarning }: DriftOptions): boolean {
  for (const { name, precondition } of model.actions) {
    const negative = precondition.find(({ atom, positive }) => !positive && atom[0] !== EQUALS);
    if (!negative) continue;
    onWarning?.(`--positive-preconditions is ignored, since ${name} needs ${literalText(negative)} in the old model`);
    return false;
  }
  return true;
}
