/**
 * Inclusion of regular languages. Thompson's construction gives each an automaton, and a breadth-first search runs the
 * subset construction on both at once, so the first string that only one accepts is a shortest.
 */
import { type Answer, byDirections, type Comparison } from "../language.js";
import { ALPHABET, type Regex } from "./parse.js";

const MOST_STATES = 20_000;
/** States visited in the whole search. The subset construction can take exponential time. */
const MOST_WORK = 2_000_000;
const ACCEPT = 0;

/** A state reads its symbol, if it has one, and goes on to all of `next`. */
interface AutomatonState {
  readonly symbol?: string;
  readonly next: number[];
}

class TooLarge extends Error {}

/** Adds states that match `regex` and go on to `exit`, and gives the first. */
function build(regex: Regex, exit: number, states: AutomatonState[]): number {
  const add = (state: AutomatonState): number => {
    if (states.length === MOST_STATES) throw new TooLarge();
    return states.push(state) - 1;
  };
  if (regex.kind === "symbol") return add({ symbol: regex.symbol, next: [exit] });
  if (regex.kind !== "repeat") {
    if (regex.kind === "choice") return add({ next: regex.parts.map((part) => build(part, exit, states)) });
    return add({ next: [regex.parts.reduceRight((next, part) => build(part, next, states), exit)] });
  }
  const { body, least, most } = regex;
  let first = add({ next: [exit] });
  if (most === Infinity) states[first].next.push(build(body, first, states));
  else for (let count = least; count < most; count++) first = add({ next: [exit, build(body, first, states)] });
  for (let count = 0; count < least; count++) first = build(body, first, states);
  return first;
}

export function compareRegexes(original: Regex, returned: Regex): Comparison {
  const states: AutomatonState[] = [{ next: [] }];
  let work = 0;
  const closure = (from: readonly number[]): number[] => {
    const reached = new Set(from);
    for (const state of reached) if (!states[state].symbol) for (const next of states[state].next) reached.add(next);
    work += 1 + reached.size;
    if (work > MOST_WORK) throw new TooLarge();
    return [...reached].filter((state) => state === ACCEPT || states[state].symbol).sort((a, b) => a - b);
  };
  /** For each side, a string that it alone matches. */
  const only: (string | undefined)[] = [undefined, undefined];
  let otherwise: Answer = "yes";
  try {
    const start = [original, returned].map((regex) => closure([build(regex, ACCEPT, states)]));
    const seen = new Map([[start.join("/"), { sets: start, word: "" }]]);
    for (const { sets, word } of seen.values()) {
      const [first, second] = sets.map((set) => set[0] === ACCEPT);
      if (first !== second) only[first ? 0 : 1] ??= word;
      if (!only.includes(undefined)) break;
      for (const symbol of ALPHABET) {
        const next = sets.map((set) =>
          closure(set.flatMap((state) => (states[state].symbol === symbol ? states[state].next : []))),
        );
        const key = next.join("/");
        if (!seen.has(key)) seen.set(key, { sets: next, word: word + symbol });
      }
    }
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    otherwise = "unknown";
  }
  const [forward, backward] = only.map((word) => (word === undefined ? otherwise : "no"));
  const details = only.flatMap((word, side) =>
    word === undefined ? [] : `only the ${side ? "reply" : "original"} matches "${word}"`,
  );
  return byDirections(
    forward,
    backward,
    details.join("; ") || (otherwise === "yes" ? undefined : "the automata are too large"),
  );
}
