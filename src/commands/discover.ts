import { type OpenDiscovery, openDiscovery } from "../agents/index.js";
import { Discoverer } from "../assess/discover/discoverer.js";
import { type DiscoveryVerdict, verdictOf } from "../assess/discover/verdict/verdict.js";
import { produce } from "../core/produce.js";
import type { DiscoveryRecord, Example } from "../formats/discovery.js";
import { readDiscoveryTask } from "./discover/inputs.js";
import { type DiscoverOptions, discoverOptions, SKILL_TRIALS } from "./discover/options.js";
import { checkedRun } from "./learn/options.js";
import { type Models, modelTexts, Run } from "./run.js";

/** The content of `assessment.json`, with the two models as PDDL. */
export interface DiscoveryAssessment extends DiscoveryRecord, Models {}

/**
 * Finds and describes the capabilities of an agent that names no actions. Rejects with an `InputError` for bad input,
 * and with an `AgentError` if the agent fails, in which case `out` holds the partial result and `resume` goes on from it.
 */
export async function discover(given: DiscoverOptions): Promise<DiscoveryAssessment> {
  const options = checkedRun(discoverOptions, given);
  const { seed, patience } = options;
  const { vocabulary, agent, inputs, findings } = await readDiscoveryTask(options);
  const trials = options.trials ?? (findings && SKILL_TRIALS);
  const run = new Run(options);
  const interview = await openDiscovery({ ...options, agent, vocabulary, journal: run.journal });
  try {
    await run.begin(inputs);
    const onProgress = (phase: "watching" | "asking"): void => {
      const { transitions, theory } = discoverer;
      options.onProgress?.({
        phase,
        queries: transitions.inquiries.length,
        capabilities: theory.describer.groups.all.length,
      });
    };
    const discoverer: Discoverer = new Discoverer(vocabulary, { seed, patience, trials, onProgress }, interview);
    const ending = (await run.attempt(() => discoverer.run())) ?? "done";
    const verdict = verdictOf(discoverer.theory, { agent: "external", ending, quietDemonstrations: discoverer.quiet });
    const drawn = run.journal && (await run.attempt(() => pictures(verdict, interview)));
    const record = produce(verdict.record, (draft) => {
      draft.ending = run.failure?.ending ?? ending;
      for (const [at, pair] of drawn ?? []) Object.assign(draft.capabilities[at].example, pair);
    });
    return await run.finish(
      { ...record, ...(findings && { skills: findings(record.capabilities) }) },
      modelTexts(verdict),
    );
  } finally {
    await interview.close();
  }
}

type Pictures = Map<number, Pick<Example, "before" | "after">>;

/** Of each capability's example that the agent can draw, by the capability's index. */
async function pictures({ scenes }: DiscoveryVerdict, agent: OpenDiscovery): Promise<Pictures> {
  const drawn: Pictures = new Map();
  for (const [at, scene] of scenes.entries()) {
    const before = await agent.draw(scene[0]);
    const after = before && (await agent.draw(scene[1]));
    if (after) drawn.set(at, { before, after });
  }
  return drawn;
}
