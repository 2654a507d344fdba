/** The result of a run: what it claims, and the evidence that it had. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { AssessmentRecord } from "../../../src/formats/assessment.js";
import { type Atom, type Domain, readDomain } from "./pddl.js";
import { keyOf } from "./schema.js";

type Atoms = readonly Atom[];

export type State = ReadonlySet<string>;

/** Steps that ran from one state to another, and perhaps one that then failed. */
export interface Run {
  readonly before: State;
  readonly steps: readonly Atom[];
  readonly after: State;
  readonly failed?: Atom;
}

export interface Exchange<Params, Answer> {
  readonly id: number;
  readonly params: Params;
  readonly result?: Answer;
}

export type Execution = Exchange<
  { readonly objects: Readonly<Record<string, string>>; readonly state: Atoms; readonly plan: Atoms },
  { readonly executed: number; readonly state: Atoms; readonly trace?: readonly Atoms[] }
>;

export interface Result<Record = AssessmentRecord, Entry = Execution> {
  readonly record: Record;
  readonly vocabulary: Domain;
  readonly model: Domain;
  readonly safe: Domain;
  readonly journal: readonly Entry[];
  /** The text of each. */
  readonly traces: readonly string[];
  /** The output folder, if the run wrote one. */
  readonly folder?: string;
}

export const stateOf = (atoms: readonly Atom[]): State => new Set(atoms.map(keyOf));

export const sameState = (one: State, other: State): boolean =>
  one.size === other.size && [...one].every((atom) => other.has(atom));

const linesOf = <Line>(text: string): Line[] => text.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));

export function readFolder<Record = AssessmentRecord, Entry = Execution>(directory: string): Result<Record, Entry> {
  const text = (name: string): string => readFileSync(join(directory, name), "utf8");
  const record = JSON.parse(text("assessment.json"));
  return {
    record,
    vocabulary: readDomain(text(record.inputs.vocabulary)),
    model: readDomain(text("model.pddl")),
    safe: readDomain(text("model.safe.pddl")),
    journal: linesOf<Entry>(text("queries.jsonl")).slice(1),
    traces: record.inputs.traces.map(({ file }: { file: string }) => text(file)),
    folder: directory,
  };
}

export function runsOfJournal(journal: readonly Execution[]): Run[] {
  return journal.flatMap(({ params: { state, plan }, result }) => {
    if (!result) return [];
    const [steps, failed] = [plan.slice(0, result.executed), plan.at(result.executed)];
    const [before, after] = [stateOf(state), stateOf(result.state)];
    if (!result.trace?.length) return { before, steps, after, failed };
    const states = [before, ...result.trace.map(stateOf)];
    const singles = steps.map((step, at) => ({ before: states[at], steps: [step], after: states[at + 1] }));
    return [...singles, { before: states[steps.length], steps: [], after, failed }];
  });
}

export function runsOfTrace(text: string): Run[] {
  const lines = linesOf<{ state?: Atom[]; action?: Atom; success?: boolean }>(text);
  let before: State = new Set();
  return lines.flatMap(({ state, action, success = true }, at) => {
    if (state) before = stateOf(state);
    if (!action) return [];
    const next = lines[at + 1]?.state;
    const after = next ? stateOf(next) : before;
    return success ? { before, steps: [action], after } : { before, steps: [], after, failed: action };
  });
}
