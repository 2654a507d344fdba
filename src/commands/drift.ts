import { castDraft } from "immer";
import type { OldModel } from "../assess/drift/comparison.js";
import { Recheck } from "../assess/drift/recheck.js";
import { Replay } from "../assess/drift/replay.js";
import { driftVerdict, replayVerdict } from "../assess/drift/verdict.js";
import { EQUALS, literalText } from "../core/atom.js";
import { InputError } from "../core/errors.js";
import { literalsIn } from "../core/formula.js";
import { produce } from "../core/produce.js";
import type { DriftRecord } from "../formats/drift.js";
import { isDiscovered } from "../formats/model-header.js";
import type { PropertyResult } from "../formats/verification.js";
import { agentOfModel, isSimulated } from "./agent.js";
import { acceptedBy, comparableJournal, oldJournal } from "./drift/old-journal.js";
import { checkOut, type Earlier, readEarlier } from "./drift/old-model.js";
import { OptimalTraces } from "./drift/optimal.js";
import { checkedDrift, type DriftOptions } from "./drift/options.js";
import { warnOfOtherVocabulary } from "./drift/simulated.js";
import { ruleWording } from "./drift/words.js";
import { learningTaskFrom, readOrigin } from "./learn/inputs.js";
import type { CheckedRunOptions } from "./learn/options.js";
import { run } from "./learn/run.js";
import { witnessTraces } from "./learn/traces.js";
import type { Models } from "./run.js";

/** The content of `assessment.json`, with today's two models as PDDL. */
export interface DriftAssessment extends DriftRecord, Models {
  /** With the option `properties`: as `verify` gives them, each with its verdict `before`. */
  readonly properties?: readonly PropertyResult[];
}

/** Finds what has changed in an agent since an old model of it. It rejects as `learn` does. */
export async function drift(given: DriftOptions): Promise<DriftAssessment> {
  const checked = checkedDrift(given);
  const earlier = await readEarlier(checked);
  const { old, origin, modelClass, folder } = earlier;
  const options = { ...checked, ...inheritedBy(given, earlier), modelClass };
  checkOut(options.out, folder?.directory);
  if (modelClass === "adl") checkAdl(options);
  const journal = options.scope === "replay" ? await oldJournal(earlier, options.onWarning) : undefined;
  const today =
    options.vocabulary === undefined
      ? origin
      : await readOrigin(options.vocabulary, options.onWarning, origin.vocabulary);
  const problems = today.problems.length > 0 ? today.problems : origin.problems;
  const agent = options.agent && agentOfModel(options.agent, origin.source);
  const task = await learningTaskFrom({ ...today, problems }, { ...options, agent });
  if (agent && isSimulated(agent)) await warnOfOtherVocabulary(agent.pddl, today.vocabulary, options.onWarning);
  if (old.unreliable && !journal && options.confirm === 0 && modelClass === "strips")
    options.onWarning?.(
      `${origin.source.name}: its agent acted by chance, so without --confirm no failure counts as a change`,
    );
  const inherited = isDiscovered(origin.source) ? (["takes-direct-step", "parameters-found"] as const) : [];
  const traces = options.optimal ? new OptimalTraces() : undefined;
  const checking =
    options.properties === undefined
      ? undefined
      : await (await import("./verify/since.js")).checkingSince(earlier, task, options);
  const oldModel = { name: options.oldModel, date: folder?.record.inputs.date };
  const assessment = await run(
    { ...task, inputs: { ...task.inputs, before: origin.source.text, oldModel } },
    { ...options, agent, positivePreconditions: options.positivePreconditions && allPositive(old, options) },
    {
      command: "drift",
      readTraces: (log) =>
        witnessTraces(log, task, { ...options, agent }, traces && ((step, whole) => traces.add(step, whole))),
      async prepare(inference) {
        const { log } = inference;
        const optimal = await traces?.search(old, task, options);
        const question = { old, scope: options.scope, optimal };
        const comparison = await inference.compare(question);
        const worded = modelClass === "adl" ? await ruleWording(task) : undefined;
        const replay = journal && new Replay(journal, task.assessed);
        let recheck: Recheck | undefined;
        return {
          ...checking?.hooks({ log, focus: await inference.focus?.(question, []) }, (circumstances) =>
            driftVerdict(log, question, comparison, circumstances),
          ),
          strategies: comparison.strategies,
          questioner:
            replay &&
            ((interview) => ({
              start: old.start,
              run: (onRound) => replay.run(interview, onRound),
            })),
          async afterwards(interview, start, onRound) {
            if (replay || !Recheck.isDue(log, question)) return undefined;
            recheck = new Recheck(
              await comparableJournal(earlier, task, options.onWarning),
              log,
              question,
              acceptedBy(task, start, options.maxPlanLength),
            );
            const ending = await recheck.run(interview, onRound);
            return ending === "done" ? undefined : ending;
          },
          verdict(circumstances) {
            const verdict = driftVerdict(log, question, comparison, circumstances, recheck);
            return produce(replay ? replayVerdict(verdict, replay.record) : verdict, ({ record }) => {
              record.assumptions.push(...inherited);
              if (worded) record.ruleChanges = castDraft(record.ruleChanges?.map(worded));
            });
          },
        };
      },
    },
  );
  return checking ? { ...assessment, properties: checking.result?.properties } : assessment;
}

/** What need not be said again. Under the class `strips`, a folder's start was never taken over. */
function inheritedBy(
  given: DriftOptions,
  { old, modelClass }: Earlier,
): Partial<Pick<CheckedRunOptions, "start" | "newObjects">> {
  const replayed = given.scope === "replay";
  const explored = old.start === "reachable" && given.start === undefined;
  // A replay makes up no state, so it has no need of a problem's objects.
  if (replayed) return { start: "any", newObjects: true };
  return explored && modelClass === "adl" ? { start: "reachable" } : {};
}

function checkAdl({ scope, optimal }: DriftOptions): void {
  const flag = scope === "suspects" ? "--scope suspects" : optimal && "--optimal";
  if (flag) throw new InputError(`${flag} is for the class strips, and this comparison is in the class adl`);
}

/** Assuming that an old precondition is gone would report a change that nothing proves. */
function allPositive({ domain }: OldModel, { onWarning }: DriftOptions): boolean {
  for (const { name, precondition } of domain.actions) {
    const negative = literalsIn(precondition).find(({ atom, positive }) => !positive && atom[0] !== EQUALS);
    if (!negative) continue;
    onWarning?.(`--positive-preconditions is ignored, since ${name} needs ${literalText(negative)} in the old model`);
    return false;
  }
  return true;
}
