import type { AgentSource, DiscoverySource } from "../agents/index.js";
import { simulatedAgent } from "../agents/simulated.js";
import { InputError } from "../core/errors.js";
import { modelOf } from "../core/model.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { isDiscovered } from "../formats/model-header.js";
import { loadPddl, readDomain, type Source } from "../pddl/index.js";

/** An agent in this process, a command, replicas behind URLs, a module's path, or a PDDL domain to simulate. */
export type AgentOption = AgentSource | { readonly pddl: string };

export function isSimulated(agent: AgentOption | DiscoverySource): agent is { readonly pddl: string } {
  return "pddl" in agent && !("execute" in agent);
}

/** Turns a PDDL file into a simulated agent, once it is seen to know the actions that it will be asked for. */
export async function agentSource(
  agent: AgentOption,
  vocabulary: Vocabulary,
  warn?: (message: string) => void,
): Promise<AgentSource> {
  if (!isSimulated(agent)) return agent;
  const domain = readDomain(await loadPddl(agent.pddl, warn), vocabulary);
  for (const { name, parameters } of vocabulary.actions) {
    const own = domain.actions.find((action) => action.name === name);
    if (!own) throw new InputError(`${agent.pddl}: the simulated agent has no action ${name}`);
    if (own.parameters.length !== parameters.length) {
      const counts = `${own.parameters.length} parameters here, and ${parameters.length} in the vocabulary`;
      throw new InputError(`${agent.pddl}: action ${name} has ${counts}`);
    }
  }
  return simulatedAgent(domain);
}

/** The agent of the model in `source`. That of a discovered model names no actions, so it is asked through `reach`. */
export function agentOfModel(agent: AgentOption | DiscoverySource, source: Source): AgentOption {
  if (isSimulated(agent) || "execute" in agent || "reacher" in agent) return agent;
  if (isDiscovered(source)) return { discovered: modelOf(readDomain(source), source.name), reacher: agent };
  if (!("reach" in agent)) return agent;
  throw new InputError(`${source.name}: is not a model from assay discover, so its agent needs an execute method`);
}
