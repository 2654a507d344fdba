import { expect } from "vitest";
import { atomKey, literalOf, substitute } from "../../../src/core/atom.js";
import { domainOf } from "../../../src/core/model.js";
import { bind } from "../../../src/core/vocabulary.js";
import { errors, keyOf, randomHidden, run, successors } from "./support.js";

/** Checks what must hold of every run, and returns how far the model is from the hidden domain. */
export async function checkRandom(seed: number) {
  const agent = randomHidden(seed);
  const { record, model, safeModel, exchanges } = await run(agent, agent.domain, { seed });
  const predictor = (one) => {
    const [domain, known] = [domainOf(one), new Map<string, string[]>()];
    return (state: string) => known.get(state) ?? known.set(state, successors(domain, agent.objects, state)).get(state);
  };
  const [reduced, safe] = [model, safeModel].map(predictor);
  expect(record.status).toBe("partial");
  const fits = record.discovery.ambiguities.length === 0;
  for (const { method, query, answer } of exchanges) {
    const trace = answer.trace.map(keyOf);
    for (const [step, after] of trace.slice(1).entries()) {
      expect(reduced(trace[step])).toContain(after);
    }
    if (method !== "reach" || trace[1] === keyOf(query.to)) continue;
    if (fits) expect(reduced(trace[0])).not.toContain(keyOf(query.to));
    expect(safe(trace[0])).not.toContain(keyOf(query.to));
  }
  // The first step that a settled precondition cites violates it, and was missed exactly if it is required.
  for (const capability of record.capabilities) {
    for (const { part, status, holds, literal, evidence } of capability.claims) {
      if (part !== "precondition" || status !== "proved") continue;
      const [{ query, step, args, missed }] = evidence;
      const { atom, positive } = literalOf(literal);
      const ground = substitute(atom, bind(capability, args));
      const state = exchanges[query - 1].answer.trace[step].map(atomKey);
      expect(missed !== undefined).toBe(holds);
      expect(ground[0] === "=" ? ground[1] === ground[2] : state.includes(atomKey(ground))).toBe(!positive);
    }
  }
  const states = agent.reachable(100);
  return { ...errors(model, agent, states), unsafe: errors(safeModel, agent, states).invented, record };
}
