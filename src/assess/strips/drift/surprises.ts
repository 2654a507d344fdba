/** Where the evidence refutes the old model. Each surprise proves that the agent has changed. */

import type { Proof } from "../../../evidence/proof.js";
import { ADD, DELETE } from "../../../evidence/strips/effects.js";
import { PROVED, REFUTED } from "../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor, signOf } from "../../../lifted/candidates.js";
import { type Expectation, PARTS, type Part } from "./baseline.js";

export interface Surprise {
  readonly part: Part;
  /** The literal that was added or removed; or, if `unlocated`, those of which at least one was. */
  readonly literals: readonly number[];
  readonly change: "added" | "removed" | "unlocated";
  readonly proof: Proof;
}

/** Whether the action has this literal, if every model that fits agrees. */
export function settled({ preconditions, effects }: VersionSpace, part: Part, literal: number): boolean | undefined {
  if (part === "precondition") {
    const status = preconditions.status[literal];
    return status === PROVED ? true : status === REFUTED ? false : undefined;
  }
  const [modes, mode] = [effects.modes[candidateOf(literal)], signOf(literal) ? ADD : DELETE];
  return modes === mode ? true : modes & mode ? undefined : false;
}

const found = new WeakMap<Expectation, { revision: number; surprises: readonly Surprise[] }>();

export function surprisesOf(space: VersionSpace, old: Expectation): readonly Surprise[] {
  const cached = found.get(old);
  if (cached?.revision === space.revision) return cached.surprises;
  const surprises = listSurprises(space, old);
  found.set(old, { revision: space.revision, surprises });
  return surprises;
}

function listSurprises(space: VersionSpace, old: Expectation): Surprise[] {
  const { candidates, preconditions, effects } = space;
  const located: Surprise[] = [];
  for (const part of PARTS) {
    const end = 2 * (part === "effect" ? candidates.count : candidates.atoms.length);
    for (let literal = 0; literal < end; literal++) {
      const holds = settled(space, part, literal);
      if (holds === undefined || holds === old[part].has(literal) || old.unsure[part].has(literal)) continue;
      const mode = signOf(literal) ? ADD : DELETE;
      const proof =
        part === "effect" ? effects.why([candidateOf(literal)], holds ? ~mode : mode) : preconditions.proofs[literal];
      located.push({ part, literals: [literal], change: holds ? "added" : "removed", proof });
    }
  }
  const lacks = (part: Part, literals: readonly number[]): boolean =>
    literals.every((literal) => !old[part].has(literal) && !old.unsure[part].has(literal));
  const failures = preconditions.clauses
    .filter(({ suspects }) => lacks("precondition", suspects))
    .map(({ suspects, failure }) => ({ part: "precondition" as const, literals: suspects, proof: failure }));
  const outcomes = effects.clauses.flatMap(({ kind, members, proof }) => {
    const [deletes, adds] = [0, 1].map((sign) => members.map((member) => literalFor(member, sign)));
    const lost = deletes.filter((literal) => old.effect.has(literal) && !old.unsure.effect.has(literal));
    const wanted = kind === "delete" ? deletes : adds;
    if (!lacks("effect", wanted) || (kind === "keep" && lost.length === 0)) return [];
    const open = [...wanted, ...(kind === "delete" ? [] : lost)].filter(
      (literal) => settled(space, "effect", literal) === undefined,
    );
    return open.length > 0 ? [{ part: "effect" as const, literals: open, proof }] : [];
  });
  return [...located, ...[...failures, ...outcomes].map((one) => ({ ...one, change: "unlocated" as const }))];
}
