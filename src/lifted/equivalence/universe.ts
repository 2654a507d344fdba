/**
 * The objects of an unknown state, as numbers: first the constants, then the unknowns, then the spare objects.
 * An *unknown* is an argument of the step, or of the atom in question. It may be a constant, the same object as an
 * earlier unknown, or a new object of any type that fits. A *spare* object has a fixed type, and may be absent.
 */
import { isA } from "../../core/types.js";
import { FALSE, TRUE, type Wire } from "../grounder.js";
import type { Circuit, Solution } from "./circuit.js";
import type { Side } from "./side.js";

/** The type that an unknown must have on each side. */
export type Wanted = readonly string[];

interface Entry {
  /** For each type, whether this is an object of its own that is declared with it. Empty for a constant. */
  readonly declared: ReadonlyMap<string, Wire>;
  /** For each earlier object, whether this is just another name for it. */
  readonly aliases: ReadonlyMap<number, Wire>;
}

export class Universe {
  /** Whether a quantifier has ranged over the objects. If none has, further objects would change nothing. */
  quantified = false;
  readonly unknowns: readonly number[];
  private readonly entries: Entry[];
  /** The type of each constant, on each side. */
  private readonly constants: ReadonlyMap<Side, readonly string[]>;
  private readonly memberships = new Map<string, Wire[]>();
  private readonly equalities = new Map<number, Wire>();

  /** `types` are those that objects may be declared with. The solver prefers the later ones. */
  constructor(
    private readonly circuit: Circuit,
    private readonly sides: readonly Side[],
    types: readonly string[],
    unknowns: readonly Wanted[],
    spare: number,
  ) {
    this.constants = new Map(sides.map((side) => [side, [...side.domain.constants.values()]]));
    this.entries = [...sides[0].domain.constants].map(() => ({ declared: new Map(), aliases: new Map() }));
    this.unknowns = unknowns.map((wanted) => this.entries.push(this.unknown(types, wanted)) - 1);
    for (const type of types) {
      for (let count = 0, present = TRUE; count < spare; count++) {
        // The spare objects of a type are interchangeable, so only the first few are ever present.
        present = circuit.and([present, circuit.input()]);
        this.entries.push({ declared: new Map([[type, present]]), aliases: new Map() });
      }
    }
  }

  /** Whether the object is present and, as this side sees it, of the type. */
  isOf(side: Side, object: number, type: string): Wire {
    const key = `${this.sides.indexOf(side)} ${type}`;
    const known = this.memberships.get(key) ?? [];
    this.memberships.set(key, known);
    if (known[object] !== undefined) return known[object];
    const fits = (own: string): boolean => isA(side.domain.types, own, type);
    const constant = this.constants.get(side)?.[object];
    if (constant !== undefined) return fits(constant) ? TRUE : FALSE;
    const { declared, aliases } = this.entries[object];
    known[object] = this.circuit.or([
      ...[...declared].flatMap(([own, wire]) => (fits(own) ? wire : [])),
      ...[...aliases].map(([other, wire]) => this.circuit.and([wire, this.isOf(side, other, type)])),
    ]);
    return known[object];
  }

  /** The objects that may be of the type. */
  membersOf(side: Side, type: string): number[] {
    this.quantified = true;
    return [...this.entries.keys()].filter((object) => this.isOf(side, object, type) !== FALSE);
  }

  same(one: number, other: number): Wire {
    if (one === other) return TRUE;
    if (one > other) return this.same(other, one);
    const key = one * this.entries.length + other;
    let wire = this.equalities.get(key);
    if (wire === undefined) {
      const { aliases } = this.entries[other];
      const shared = [...this.entries[one].aliases].map(([to, is]) => this.circuit.and([is, aliases.get(to) ?? FALSE]));
      wire = this.circuit.or([aliases.get(one) ?? FALSE, ...shared]);
      this.equalities.set(key, wire);
    }
    return wire;
  }

  /** For each object, the one that it is another name for, or else itself. */
  identities(solution: Solution): number[] {
    return this.entries.map(({ aliases }, object) => [...aliases].find(([, wire]) => solution(wire))?.[0] ?? object);
  }

  /** For each object, its declared type. Undefined for a constant, an alias or an absent object. */
  declarations(solution: Solution): (string | undefined)[] {
    return this.entries.map(({ declared }) => [...declared].find(([, wire]) => solution(wire))?.[0]);
  }

  private unknown(types: readonly string[], wanted: Wanted): Entry {
    const { circuit, sides, entries } = this;
    const fitting = types.filter((type) => sides.every(({ domain }, at) => isA(domain.types, type, wanted[at])));
    const earlier = [...entries.keys()].flatMap((object) => {
      const isAlias = circuit.or([...entries[object].aliases.values()]);
      const allowed = circuit.and([isAlias ^ 1, ...sides.map((side, at) => this.isOf(side, object, wanted[at]))]);
      const { declared, aliases } = entries[object];
      const isConstant = declared.size + aliases.size === 0;
      return allowed !== FALSE && (isConstant || fitting.some((type) => declared.has(type))) ? { object, allowed } : [];
    });
    const wires = circuit.choice(earlier.length + fitting.length);
    for (const [at, { allowed }] of earlier.entries()) circuit.require(wires[at] ^ 1, allowed);
    return {
      aliases: new Map(earlier.map(({ object }, at) => [object, wires[at]])),
      declared: new Map(fitting.map((type, at) => [type, wires[earlier.length + at]])),
    };
  }
}
