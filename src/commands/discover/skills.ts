/** What `discover` needs to assess learned skills: a vocabulary and an agent, both made from their environment. */
import type { DiscoveryAgent } from "../../agents/agent.js";
import { checked } from "../../core/options.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { DiscoveredCapability, SkillsFindings } from "../../formats/discovery.js";
import { agentFromSkills } from "../../skills/agent.js";
import { beliefsOf } from "../../skills/beliefs.js";
import { solvedTask } from "../../skills/solved-task.js";
import { simulatorOf, skillsOf } from "../skills/inputs.js";
import { solveOptions } from "../skills/options.js";
import type { DiscoverOptions } from "./options.js";

export interface SkilledAgent {
  readonly vocabulary: Vocabulary;
  readonly agent: DiscoveryAgent;
  /** The discoverer never sees the operators. They are compared with its result afterwards. */
  findings(capabilities: readonly DiscoveredCapability[]): SkillsFindings;
}

export async function skilledAgent({
  vocabulary,
  skills: given,
  seed = 0,
  signal,
  timeout,
}: DiscoverOptions): Promise<SkilledAgent> {
  const simulator = await simulatorOf(vocabulary);
  const skills = await skillsOf(vocabulary, given, simulator);
  // It gives up in time to say so.
  const settings = checked(solveOptions, { signal, timeLimit: timeout && timeout / 2 });
  const agent = agentFromSkills(simulator, skills, settings);
  const task = await solvedTask(simulator, skills, settings, seed);
  const operators = skills.skills.map(({ operator }) => operator);
  return {
    vocabulary: simulator.vocabulary,
    agent,
    findings: (capabilities) => ({ beliefs: beliefsOf(operators, capabilities), task }),
  };
}
