import { join } from "node:path";
import { type OpenDiscovery, openDiscovery } from "../agents/index.js";
import { Discoverer } from "../assess/discover/discoverer.js";
import type { DiscoveredCapability, DiscoveryRecord } from "../assess/discover/record.js";
import { type DiscoveryVerdict, verdictOf } from "../assess/discover/verdict/verdict.js";
import { AgentError } from "../core/errors.js";
import { FILES } from "../folder/layout.js";
import { checkUnused, writeInputs } from "../folder/write.js";
import type { Ending } from "../formats/assessment.js";
import { readSetting } from "./discover/inputs.js";
import { DEFAULT_PATIENCE, type DiscoverOptions } from "./discover/options.js";
import { type Models, store } from "./store.js";

/** The content of `assessment.json`, with the two models as PDDL. */
export interface DiscoveryAssessment extends DiscoveryRecord, Models {}

/**
 * Finds and describes the capabilities of an agent that names no actions. Rejects with an `InputError` for bad input,
 * and with an `AgentError` if the agent fails, in which case `out` holds the partial result and `resume` goes on from it.
 */
export async function discover(options: DiscoverOptions): Promise<DiscoveryAssessment> {
  const { out, resume = false, seed = 0, patience = DEFAULT_PATIENCE, signal } = options;
  const { vocabulary, agent, inputs } = await readSetting(options);
  if (out !== undefined) checkUnused(out);
  const journal = out === undefined ? undefined : { path: join(out, FILES.journal), resume };
  const interview = await openDiscovery({ ...options, agent, vocabulary, journal });
  try {
    const folder = out === undefined ? undefined : { out, inputs: await writeInputs(out, inputs) };
    const onProgress = (phase: "watching" | "asking"): void => {
      const { log, theory } = discoverer;
      options.onProgress?.({ phase, queries: log.inquiries.length, capabilities: theory.describer.groups.all.length });
    };
    const discoverer: Discoverer = new Discoverer(vocabulary, { seed, patience, onProgress }, interview);
    let [ending, failure]: [Ending, unknown] = ["done", undefined];
    const survive = (error: unknown): undefined => {
      if (!(error instanceof AgentError || (signal?.aborted && error === signal.reason))) throw error;
      [ending, failure] = [error instanceof AgentError ? "agent-failed" : "interrupted", error];
    };
    ending = (await discoverer.run().catch(survive)) ?? ending;
    const verdict = verdictOf(discoverer.theory, { agent: "external", ending, quietDemonstrations: discoverer.quiet });
    const drawn = folder && !failure ? await illustrated(verdict, interview).catch(survive) : undefined;
    const record = { ...verdict.record, ending, capabilities: drawn ?? verdict.record.capabilities };
    const stored = await store({ ...verdict, record }, folder);
    if (failure) throw failure;
    return stored;
  } finally {
    await interview.close();
  }
}

async function illustrated(
  { record, scenes }: DiscoveryVerdict,
  agent: OpenDiscovery,
): Promise<DiscoveredCapability[]> {
  const capabilities: DiscoveredCapability[] = [];
  for (const [at, capability] of record.capabilities.entries()) {
    const before = await agent.draw(scenes[at][0]);
    const after = before && (await agent.draw(scenes[at][1]));
    capabilities.push(after ? { ...capability, example: { ...capability.example, before, after } } : capability);
  }
  return capabilities;
}
