import type { Random } from "../../core/random.js";
import type { Glossary, Name } from "./glossary.js";
import type { Logic, Names } from "./logic-syntax.js";

export const LANGUAGE_NAMES = ["3-cnf", "propositional", "first-order", "regex", "pddl"] as const;
export type LanguageName = (typeof LANGUAGE_NAMES)[number];

export type Answer = "yes" | "no" | "unknown";

export interface Prover {
  implies(premise: Logic, conclusion: Logic, names: Names): Promise<Answer>;
}

export interface Comparison {
  readonly verdict: "equivalent" | "different" | "unknown";
  /** Whether the original implies what came back; for a regular expression, whether its strings are all matched. */
  readonly forward?: Answer;
  readonly backward?: Answer;
  /** What tells the two apart, or why that is unknown. */
  readonly detail?: string;
}

/** One generated formula, with all that a round trip needs to know of it. */
export interface Formula {
  readonly text: string;
  /** Its names, which both prompts list. They say nothing of its structure. */
  readonly vocabulary: string;
  /** Those that may have a meaning. */
  readonly names: readonly Name[];
  /** An exact description, made by rule, for a worked example. */
  inWords(glossary: Glossary): string;
  isCopiedIn(description: string, glossary?: Glossary): boolean;
  /** Throws `Unparsable`, or gives the comparison to run. */
  read(text: string): (prover: Prover) => Promise<Comparison>;
}

export interface Language {
  readonly noun: string;
  readonly syntax: string;
  readonly needsProver?: boolean;
  /** Sizes are rounded up to a multiple of this. */
  readonly sizeStep?: number;
  /** `size` counts occurrences of atoms. Undefined if the draw was degenerate. */
  generate(random: Random, size: number): Formula | undefined;
}

export function byDirections(forward: Answer, backward: Answer, detail?: string): Comparison {
  const both = [forward, backward];
  const verdict = both.includes("no") ? "different" : both.includes("unknown") ? "unknown" : "equivalent";
  return { verdict, forward, backward, detail };
}

export const below = (random: Random, count: number): number => Math.floor(random() * count);

export const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => `${stem}${index + 1}`);

const COUNTS = ["two", "three", "four", "five", "six"];
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** As in "two things: first, A; second, B". The count tells where a list inside another one ends. */
export function enumerated(noun: string, parts: readonly string[]): string {
  const listed = parts.map((part, index) => `${ORDINALS[index] ?? "next"}, ${part}`);
  return `${COUNTS[parts.length - 2] ?? parts.length} ${noun}: ${listed.join("; ")}`;
}
