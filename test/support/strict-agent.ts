import { simulatedAgent } from "../../src/agents/simulated.js";
import { atomKey } from "../../src/core/atom.js";
import { isWellTyped } from "../../src/core/typing.js";

/** Follows the domain, and throws at an ill-typed atom that is not one of `held`. */
export function strictAgent(domain, held = []) {
  const agent = simulatedAgent(domain);
  return {
    execute(query, context) {
      const odd = query.state.find(
        (atom) => !isWellTyped(domain, atom, (object) => query.objects[object]) && !held.includes(atomKey(atom)),
      );
      if (odd) throw new Error(`ill-typed: ${odd}`);
      return agent.execute(query, context);
    },
  };
}
