import type { AgentSource } from "../agents/index.js";
import { simulatedAgent } from "../agents/simulated.js";
import { InputError } from "../core/errors.js";
import type { Signature } from "../core/vocabulary.js";
import { loadSource, readDomain } from "../pddl/index.js";
import type { AgentOption } from "./learn/options.js";

export function isSimulated(agent: AgentOption): agent is { readonly pddl: string } {
  return "pddl" in agent && !("execute" in agent);
}

/** Turns a PDDL file into a simulated agent, once it is seen to know the `actions` that it will be asked for. */
export async function agentSource(agent: AgentOption, actions: readonly Signature[]): Promise<AgentSource> {
  if (!isSimulated(agent)) return agent;
  const domain = readDomain(await loadSource(agent.pddl));
  for (const { name, parameters } of actions) {
    const own = domain.actions.find((action) => action.name === name);
    if (!own) throw new InputError(`${agent.pddl}: the simulated agent has no action ${name}`);
    if (own.parameters.length !== parameters.length) {
      const counts = `${own.parameters.length} parameters here, and ${parameters.length} in the vocabulary`;
      throw new InputError(`${agent.pddl}: action ${name} has ${counts}`);
    }
  }
  return simulatedAgent(domain);
}
