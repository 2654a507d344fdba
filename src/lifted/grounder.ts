/** Expands quantifiers over the objects, which turns a condition into a circuit of "and" gates and negations. */
import { type Formula, isLiteral, type LiftedLiteral } from "./formula.js";
import type { Binding } from "./problem-instance.js";

/** The value of an input or a gate, by an even number, or its negation, by the next. So `wire ^ 1` is its opposite. */
export type Wire = number;

export const TRUE: Wire = -2;
export const FALSE: Wire = -1;

/** Says what the atoms stand for, and receives the gates. */
export interface Interpretation {
  literal(literal: LiftedLiteral, binding: Binding): Wire;
  /** Given two or more inputs, which differ and are not constant. */
  gate(inputs: ReadonlySet<Wire>): Wire;
  membersOf(type: string): Iterable<number>;
  /** Whether the object exists and is of the type, if that is open. */
  present?(object: number, type: string): Wire;
  /** Whether the grounder should yield. */
  pauseDue?(): boolean;
}

/** An `Exists` with at most one variable, around only those parts that need it. */
interface Block {
  readonly variable?: number;
  readonly parts: readonly Part[];
  /** The variables that it takes from outside. */
  readonly terms: readonly number[];
  readonly positive: boolean;
}

type Part = LiftedLiteral | Block;

const MOST_REMEMBERED = 200_000;

/** Moves each quantifier as far inward as it goes, so that independent variables cost a sum and not a product. */
function blockOf(variables: readonly number[], parts: readonly Part[], positive: boolean): Block {
  const termsOf = (some: readonly Part[]): number[] => [
    ...new Set(some.flatMap(({ terms }) => terms.filter((term) => term >= 0))),
  ];
  let rest = parts;
  const around = (variable: number): Part[] => rest.filter(({ terms }) => terms.includes(variable));
  const width = (variable: number): number => termsOf(around(variable)).filter((term) => open.has(term)).length;
  const open = new Set(variables);
  while (open.size > 0) {
    const variable = [...open].reduce((best, other) => (width(other) <= width(best) ? other : best));
    const inside = around(variable);
    const terms = termsOf(inside).filter((term) => term !== variable);
    rest = [...rest.filter((part) => !inside.includes(part)), { variable, parts: inside, terms, positive: true }];
    open.delete(variable);
  }
  return { parts: rest, terms: termsOf(rest), positive };
}

function partOf(formula: Formula): Part {
  return isLiteral(formula) ? formula : blockOf(formula.variables, formula.parts.map(partOf), formula.positive);
}

/** Asks for a gate only if the inputs do not settle it. */
export function conjunction(wires: readonly Wire[], gates: Pick<Interpretation, "gate">): Wire {
  const inputs = new Set(wires);
  inputs.delete(TRUE);
  for (const input of inputs) if (input === FALSE || inputs.has(input ^ 1)) return FALSE;
  return inputs.size <= 1 ? [...inputs, TRUE][0] : gates.gate(inputs);
}

export class Grounder {
  private readonly blocks = new Map<readonly Formula[], Block>();
  /** A quantifier's wire for each value of its terms, which many steps tend to share. */
  private readonly known = new Map<Block, Map<string, Wire>>();
  private remembered = 0;

  constructor(private readonly interpretation: Interpretation) {}

  /** The wire of a conjunction. `types` has the type of each variable, and `binding` the values of the free ones. */
  ground(parts: readonly Formula[], types: readonly string[], binding: ArrayLike<number>): Generator<void, Wire, void> {
    const block = this.blocks.get(parts) ?? blockOf([], parts.map(partOf), true);
    this.blocks.set(parts, block);
    return this.all(block.parts, types, Array.from(binding), TRUE);
  }

  and(wires: readonly Wire[]): Wire {
    return conjunction(wires, this.interpretation);
  }

  or(wires: readonly Wire[]): Wire {
    return this.and(wires.map((wire) => wire ^ 1)) ^ 1;
  }

  private *all(
    parts: readonly Part[],
    types: readonly string[],
    binding: number[],
    guard: Wire,
  ): Generator<void, Wire> {
    const { interpretation } = this;
    if (interpretation.pauseDue?.()) yield;
    const inputs = [guard, ...parts.map(() => TRUE)];
    // Literals go first: a false one saves the expansion of the quantifiers beside it.
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      if ("predicate" in part) inputs[at + 1] = interpretation.literal(part, binding);
      if (inputs[at + 1] === FALSE) return FALSE;
    }
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at];
      if (!("predicate" in part)) inputs[at + 1] = (yield* this.some(part, types, binding)) ^ (part.positive ? 0 : 1);
      if (inputs[at + 1] === FALSE) return FALSE;
    }
    return this.and(inputs);
  }

  private *some(block: Block, types: readonly string[], binding: number[]): Generator<void, Wire> {
    const { variable, parts, terms } = block;
    if (variable === undefined) return yield* this.all(parts, types, binding, TRUE);
    const key = terms.map((term) => binding[term]).join();
    const known = this.known.get(block)?.get(key);
    if (known !== undefined) return known;
    const cases: Wire[] = [];
    for (const object of this.interpretation.membersOf(types[variable])) {
      binding[variable] = object;
      const guard = this.interpretation.present?.(object, types[variable]) ?? TRUE;
      const one = yield* this.all(parts, types, binding, guard);
      if (one !== FALSE) cases.push(one);
      if (one === TRUE) break;
    }
    const wire = this.or(cases);
    if (++this.remembered % MOST_REMEMBERED === 0) this.known.clear();
    this.known.set(block, (this.known.get(block) ?? new Map<string, Wire>()).set(key, wire));
    return wire;
  }
}
