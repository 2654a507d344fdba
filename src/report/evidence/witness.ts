import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJournal } from "../../agents/index.js";
import { type Atom, atomKey } from "../../core/atom.js";
import { InputError } from "../../core/errors.js";
import { isPartial } from "../../core/observed-state.js";
import { FILES } from "../../folder/layout.js";
import { trustedTraces } from "../../folder/noise.js";
import type { Folder } from "../../folder/read.js";
import type { EvidenceStep } from "../../formats/assessment.js";
import { type Attempt, attemptsOf, type Complaint, placeOf, recordedAttempt, type Witness } from "./attempt.js";
import type { KnownEffects } from "./known-effects.js";
import { Surroundings } from "./partial-attempt.js";

/** Of the successes of one capability, and of its failures with a message. */
const MOST_KEPT = 500;

/** Reads the folder's `execute` exchanges and its traces. Of a trace, only the cited steps are kept. */
export async function readWitness(folder: Folder, effects: KnownEffects, signal?: AbortSignal): Promise<Witness> {
  const { directory, record, vocabulary } = folder;
  const path = join(directory, FILES.journal);
  const citations = record.capabilities.flatMap(({ claims, unlisted, contradiction, rules = [], unexplained = [] }) => [
    ...claims.flatMap(({ evidence }) => evidence),
    ...(unlisted?.evidence ?? []),
    ...(contradiction?.evidence ?? []),
    ...rules.flatMap(({ evidence, literals }) => [...evidence, ...literals.flatMap(({ witness }) => witness)]),
    ...unexplained,
  ]);
  const needed = existsSync(path) || citations.some((citation) => "query" in citation);
  const { exchanges } = needed ? await readJournal(path) : { exchanges: [] };
  const changes = new Set<string>();
  const successes = new Map(record.capabilities.map(({ name }) => [name, [] as EvidenceStep[]]));
  const complaints = new Map(record.capabilities.map(({ name }) => [name, [] as Complaint[]]));
  const queries = new Map<unknown, (index: number) => Attempt | undefined>();
  for (const { id, query, answer } of exchanges) {
    if (!answer) continue;
    queries.set(id, attemptsOf(query, answer, record.capabilities, effects));
    for (const [step, [name]] of query.plan.slice(0, answer.executed).entries()) {
      const earlier = successes.get(name);
      if (earlier && earlier.length < MOST_KEPT) earlier.push({ query: id, step });
    }
    const { message, executed, state } = answer;
    const step = query.plan.at(executed);
    const earlier = step && complaints.get(step[0]);
    if (earlier && message && earlier.length < MOST_KEPT)
      earlier.push({ objects: query.objects, state, step, message, citation: { query: id, step: executed } });
    if (answer.executed > 0) noteChanges([query.state, ...(answer.trace ?? [answer.state])], changes);
  }
  const lost = citations.find((citation) => "query" in citation && !queries.has(citation.query));
  if (lost) throw new InputError(`${path}: has no answer to query ${lost.query}, which ${FILES.assessment} cites`);

  const cited = new Set(citations.filter((citation) => "trace" in citation).map(placeOf));
  const hidden = record.assumptions.includes("partial-traces");
  const steps = new Map<string, Attempt>();
  for (const { name, file } of trustedTraces(record)) {
    const { readTrajectory } = await import("../../traces/index.js");
    const surroundings = hidden && new Surroundings(record.capabilities, effects);
    for await (const transition of readTrajectory(join(directory, file), vocabulary)) {
      signal?.throwIfAborted();
      const { index, before, step, after, failed, states } = transition;
      const place = placeOf({ trace: name, step: index });
      const partial = surroundings && states.some(isPartial);
      if (surroundings) surroundings.add(transition);
      if (cited.has(place))
        steps.set(
          place,
          partial ? surroundings.attempt(transition) : recordedAttempt(step, before, failed ? undefined : after),
        );
      if (!partial) noteChanges([before, after], changes);
    }
  }
  return {
    attempt: (citation) =>
      "trace" in citation ? steps.get(placeOf(citation)) : queries.get(citation.query)?.(citation.step),
    successes: (capability) => successes.get(capability) ?? [],
    complaints: (capability) => complaints.get(capability) ?? [],
    // Partial states may hide any change.
    changed: (predicate, value) => hidden || changes.has(`${value} ${predicate}`),
    audits: exchanges.filter(({ purpose }) => purpose === "audit").map(({ id }) => id),
    refusals: exchanges.flatMap(({ id, refusal }) => (refusal === undefined ? [] : { query: id, message: refusal })),
  };
}

export function noteChanges(states: readonly (readonly Atom[])[], changes: Set<string>): void {
  const note = (value: boolean, state: readonly Atom[], other: readonly Atom[]): void => {
    // Both readers reuse the array of an atom, so keys are needed only to confirm a change.
    const same = new Set(other);
    const fresh = state.filter((atom) => !same.has(atom) && !changes.has(`${value} ${atom[0]}`));
    const keys = new Set(fresh.length > 0 ? other.map(atomKey) : []);
    for (const atom of fresh) if (!keys.has(atomKey(atom))) changes.add(`${value} ${atom[0]}`);
  };
  for (let at = 1; at < states.length; at++) {
    note(true, states[at], states[at - 1]);
    note(false, states[at - 1], states[at]);
  }
}
