import { literalText } from "../../src/core/atom.js";
import { citationsOf } from "../../src/evidence/proof.js";
import { ADD, DELETE, NONE } from "../../src/evidence/strips/effects.js";
import { Evidence } from "../../src/evidence/strips/evidence.js";
import { readVocabulary } from "../../src/pddl/index.js";

export function vocabularyFrom(predicates: string, actions: Record<string, string>, declarations = "") {
  const signatures = Object.entries(actions).map(
    ([name, parameters]) => `(:action ${name} :parameters (${parameters}))`,
  );
  const text = `(define (domain test) ${declarations} (:predicates ${predicates}) ${signatures.join(" ")})`;
  return readVocabulary({ name: "test.pddl", text });
}

/** Atoms or steps, written as `p a, q`. */
export const tuples = (text: string) => (text ? text.split(", ").map((one) => one.split(" ")) : []);

export const queriesOf = (proof) => [...new Set(citationsOf(proof).map(({ query }) => query))].sort();

/** Evidence that is written and read as text. Observations are numbered from 1. */
export class Notebook {
  readonly evidence: Evidence;
  private count = 0;

  constructor(vocabulary, assumptions = {}) {
    this.evidence = new Evidence(vocabulary, assumptions);
  }

  ran(before: string, steps: string, after?: string) {
    const last = after === undefined ? undefined : tuples(after);
    return this.record({ before: tuples(before), steps: tuples(steps), after: last });
  }

  failed(state: string, step: string, before?: string) {
    const first = before === undefined ? undefined : tuples(before);
    return this.record({ state: tuples(state), step: step.split(" "), before: first });
  }

  precondition(action: string, text: string) {
    const { status, proofs } = this.evidence.space(action).preconditions;
    const literal = this.literal(action, text);
    return { status: ["open", "refuted", "proved"][status[literal]], queries: queriesOf(proofs[literal] ?? []) };
  }

  /** The modes still possible for an atom. */
  effect(action: string, text: string) {
    const modes = this.evidence.space(action).effects.modes[this.literal(action, text) >> 1];
    const names = Object.entries({ add: ADD, delete: DELETE, none: NONE });
    return names.flatMap(([name, mode]) => (modes & mode ? [name] : [])).join(" ");
  }

  get conflicts() {
    return this.evidence.conflicts.map(({ part, actions, proof }) => ({ part, actions, queries: queriesOf(proof) }));
  }

  literal(action: string, text: string) {
    const { candidates, preconditions } = this.evidence.space(action);
    const literal = preconditions.status.findIndex((_, one) => literalText(candidates.literal(one)) === text);
    if (literal < 0) throw new Error(`${action} has no literal ${text}`);
    return literal;
  }

  private record(observation) {
    this.evidence.record({ ...observation, source: { query: ++this.count, step: 0 } });
    return this;
  }
}
