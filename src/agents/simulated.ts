import { atomKey, atomOfKey } from "../core/atom.js";
import type { Domain } from "../core/domain.js";
import { apply } from "../core/semantics.js";
import { CompiledAxioms } from "../lifted/axioms.js";
import type { Agent, Answer, Query } from "./agent.js";

/**
 * An agent that follows a domain from any state, with any objects. It cannot carry out an action that the domain lacks.
 * It reports the derived atoms that the domain's rules give, whichever ones a query sets.
 */
export function simulatedAgent(domain: Domain): Agent {
  const actions = new Map(domain.actions.map((action) => [action.name, action]));
  const axioms = new CompiledAxioms(domain);
  return {
    execute({ objects, state, plan }: Query): Answer {
      const interpretation = {
        types: domain.types,
        objects: new Map(Object.entries(objects)),
        state: new Set(state.map(atomKey)),
      };
      axioms.update(interpretation);
      let executed = 0;
      for (const [name, ...args] of plan) {
        const action = actions.get(name);
        if (!action || !apply(interpretation, action, args)) break;
        axioms.update(interpretation);
        executed++;
      }
      return { executed, state: [...interpretation.state].map(atomOfKey) };
    },
  };
}
