/**
 * A beam search for one rule, from the most general down, after FOIL (Quinlan, 1990). A literal that brings in a
 * variable seldom tells items apart by itself, so each is also tried together with a literal about that variable.
 */
import type { Effort } from "../../../lifted/join.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { Concept } from "../concept.js";
import type { Point } from "../point.js";
import { type Rule, renumbered, rule } from "../rule.js";
import { type Refinement, Refiner } from "./refinements.js";

const BEAM = 5;
const MOST_STEPS = 9;
/** Of the ways in which a rule holds for one item. */
const MOST_BINDINGS = 48;
const MOST_RESULTS = 6;
/** What a literal must gain, in bits, to be worth its place in the beam. */
const LITERAL_COST = 1.5;

/** Searches for one concept come in a row, and meet the same literals. */
let last: Refiner | undefined;

/** An item as the search sees it. */
export interface Case extends Point {
  /** Where it is not known which objects were the arguments: a rule holds for the item if it does for one of these. */
  readonly readings?: readonly Binding[];
  /** A positive item that every rule must hold for. The first always is. */
  readonly required?: boolean;
}

/** Which rules the search may find. */
export interface Bias {
  /** How many of its own a rule may have. */
  readonly variables: number;
  /** Only what a STRIPS precondition can say: no exception has a variable of its own. */
  readonly conjunctive: boolean;
}

const ANY_RULE: Bias = { variables: 6, conjunctive: false };

/** An item for which a rule still holds, with the values of the rule's variables. */
export interface Row {
  readonly item: number;
  readonly state: State;
  readonly bindings: readonly Binding[];
  readonly required?: boolean;
}

interface Candidate {
  readonly steps: readonly Refinement[];
  readonly end: number;
  readonly cost: number;
  /** The first is the seed's. */
  readonly positives: readonly Row[];
  readonly negatives: readonly Row[];
}

/** Rules that hold for the first of the positives and none of the negatives. Those that cover most, then the shortest. None costs more than `limit`. */
export function searchRules(
  concept: Concept,
  positives: readonly Case[],
  negatives: readonly Case[],
  limit: number,
  effort: Effort,
  bias = ANY_RULE,
): Rule[] {
  const first = concept.types.length;
  const rows = (items: readonly Case[]): Row[] =>
    items.map(({ state, binding, readings, required }, item) => ({
      item,
      state,
      bindings: readings ?? [binding],
      required,
    }));
  const root: Candidate = { steps: [], end: first, cost: 0, positives: rows(positives), negatives: rows(negatives) };
  const precision = (one: Candidate): number =>
    Math.log2(one.positives.length / (one.positives.length + weightOf(one.negatives, bias)));
  const gain = (one: Candidate): number =>
    (one.positives.length + 2) * (precision(one) - precision(root)) - LITERAL_COST * one.cost;
  const better = (a: Pick<Candidate, "positives" | "cost">, b: Candidate): number =>
    b.positives.length - a.positives.length || a.cost - b.cost;
  const refiner = last?.concept === concept ? last : new Refiner(concept);
  last = refiner;
  let complete: Candidate[] = negatives.length === 0 ? [root] : [];
  let beam = negatives.length === 0 ? [] : [root];
  for (let depth = 0; depth < MOST_STEPS && effort.left > 0 && beam.length > 0; depth++) {
    const [best] = complete;
    const mayBeat = (one: Pick<Candidate, "positives" | "cost">): boolean =>
      one.cost <= limit && (!best || better({ ...one, cost: one.cost - 0.5 }, best) <= 0);
    const next = beam.flatMap((one) => successors(refiner, one, bias, mayBeat, effort));
    complete = distinct([...complete, ...next.filter((one) => one.negatives.length === 0)].sort(better), textOf);
    complete = complete.slice(0, MOST_RESULTS);
    const open = next.filter(
      (one) => one.negatives.length > 0 && (!complete[0] || better({ ...one, cost: one.cost + 0.5 }, complete[0]) <= 0),
    );
    const ranked = distinct(
      open.sort((a, b) => gain(b) - gain(a)),
      (one) => coverageOf(one, bias),
    );
    // Gain favours a quick split, so the beam also keeps the candidates that lose no positive.
    const widest = Math.max(0, ...ranked.map((one) => one.positives.length));
    const wide = ranked.filter((one) => one.positives.length === widest);
    beam = [...new Set([...ranked.slice(0, BEAM - 2), ...wide.slice(0, 2), ...ranked])].slice(0, BEAM);
  }
  return complete.map(({ steps, end }) => {
    const atoms = steps.flatMap((step) => step.atom ?? []);
    const exceptions = steps.flatMap(({ exception }) => (exception ? renumbered(exception, undefined, end) : []));
    return renumbered(rule(first, end, atoms, exceptions));
  });
}

function successors(
  refiner: Refiner,
  parent: Candidate,
  bias: Bias,
  mayBeat: (one: Pick<Candidate, "positives" | "cost">) => boolean,
  effort: Effort,
): Candidate[] {
  const first = refiner.concept.types.length;
  const refined = (from: Candidate, about: number): Candidate[] => {
    const found: Candidate[] = [];
    if (effort.left < 0 || !mayBeat({ positives: from.positives, cost: from.cost + 0.7 })) return found;
    const work = [...from.positives, ...from.negatives].reduce((sum, { bindings }) => sum + bindings.length, 0);
    const steps = bias.conjunctive
      ? refiner.literalsFor(from.positives[0], from.negatives, about)
      : refiner.refinements(from.positives[0], from.negatives, about);
    for (const step of steps) {
      const cost = from.cost + step.cost;
      if (step.end - first > bias.variables || from.steps.includes(step)) continue;
      if (!mayBeat({ positives: from.positives, cost })) continue;
      effort.left -= work;
      const positives = filtered(from.positives, step, true);
      if (positives.length === 0 || !mayBeat({ positives, cost })) continue;
      found.push({
        steps: [...from.steps, step],
        end: step.end,
        cost,
        positives,
        negatives: filtered(from.negatives, step, false),
      });
    }
    return found;
  };
  const narrows = (one: Candidate, from: Candidate): boolean =>
    weightOf(one.negatives, bias) < weightOf(from.negatives, bias);
  return refined(parent, 0).flatMap((one) => {
    const pairs = one.end > parent.end && one.negatives.length > 0 ? refined(one, parent.end) : [];
    const useful = pairs.filter((pair) => narrows(pair, one) || (pair.end > one.end && isDeterminate(pair)));
    return narrows(one, parent) || (one.end > parent.end && isDeterminate(one)) ? [one, ...useful] : useful;
  });
}

/**
 * A conjunction may need several literals about one variable before it rules out any item. So there, an item counts
 * for a little less as the ways in which the rule holds for it become fewer.
 */
function weightOf(negatives: readonly Row[], { conjunctive }: Bias): number {
  return conjunctive ? negatives.reduce((sum, { bindings }) => sum + 1 - 0.4 / bindings.length, 0) : negatives.length;
}

/** Whether the step finds just one object for each variable, as with the cell above the taxi. */
function isDeterminate({ positives }: Candidate): boolean {
  return positives.every(({ bindings }) => bindings.length === 1);
}

function filtered(rows: readonly Row[], step: Refinement, seeded: boolean): Row[] {
  const kept: Row[] = [];
  for (const row of rows) {
    const bindings = step.apply(row.state, row.bindings, MOST_BINDINGS);
    if (bindings.length > 0) kept.push(bindings === row.bindings ? row : { ...row, bindings });
    else if (seeded && (kept.length === 0 || row.required)) return [];
  }
  return kept;
}

function textOf({ steps }: Candidate): string {
  return steps
    .map(({ key }) => key)
    .sort()
    .join();
}

function coverageOf({ positives, negatives }: Candidate, bias: Bias): string {
  const items = (rows: readonly Row[]): string => rows.map(({ item }) => item).join();
  return `${items(positives)};${items(negatives)};${weightOf(negatives, bias)};${positives[0].bindings[0].toSorted()}`;
}

function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}
