import type { Agent } from "../../src/agents/agent.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import type { Domain } from "../../src/core/domain.js";
import { seeded } from "../../src/core/random.js";

/** Fails each step with this chance. */
export function flakyAgent(domain: Domain, chance: number, seed = 0): Agent {
  const [random, agent] = [seeded(seed), simulatedAgent(domain)];
  return {
    execute(query, context) {
      const end = query.plan.findIndex(() => random() < chance);
      return agent.execute({ ...query, plan: end < 0 ? query.plan : query.plan.slice(0, end) }, context);
    },
  };
}
