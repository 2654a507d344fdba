/** The referee's random walks, as an imperfect logger would write them. */
import { referee, type Task } from "./referee.js";

export const walkIn = ({ domain, problems }: Task, length: number, seed = 0): string =>
  referee("trace.py", domain, ...problems, "--length", String(length), "--seed", String(seed));

/** The referee writes one entry a line. */
const entriesOf = (walk: string): string[] => walk.split("\n").slice(1, -2);
const isState = (entry: string): boolean => entry.startsWith("(:state");
const atomsOf = (entry: string): string[] => entry.slice(1).match(/\([^()]*\)/g) ?? [];

export function atomsEverTrue(walk: string): string[] {
  const all = new Set<string>();
  for (const entry of entriesOf(walk).filter(isState)) for (const atom of atomsOf(entry)) all.add(atom);
  return [...all];
}

/** Each state lists the atoms that `shown` gives, with the value that `logs` gives for the real one. */
export function observation(
  walk: string,
  shown: () => readonly string[],
  logs = (real: boolean): boolean => real,
): string {
  const stateText = (entry: string): string => {
    const held = new Set(atomsOf(entry));
    const literals = shown().map((atom) => (logs(held.has(atom)) ? atom : `(not ${atom})`));
    return `(:state ${literals.join(" ")})`;
  };
  const entries = entriesOf(walk).map((entry) => (isState(entry) ? stateText(entry) : entry));
  return `(observation\n${entries.join("\n")}\n)`;
}
