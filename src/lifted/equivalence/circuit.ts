/** "And" gates over free inputs, and a search for values of the inputs that make the required wires true. */
import { conjunction, FALSE, TRUE, type Wire } from "../grounder.js";
import { Solver } from "./solver.js";

/** The value of each wire that existed when it was found. */
export type Solution = (wire: Wire) => boolean;

export class OutOfEffort extends Error {}

export class Circuit {
  private readonly solver = new Solver((effort) => this.spend(effort));
  /** Equal gates are one, so the parts that two formulas share cost the solver nothing. */
  private readonly gates = new Map<string, Wire>();
  private readonly inputsOf = new Map<Wire, readonly Wire[]>();

  /** `effort` is counted in gates, so that the same input always gets as far. */
  constructor(private effort: number) {}

  spend(effort: number): void {
    this.effort -= effort;
    if (this.effort < 0) throw new OutOfEffort();
  }

  /** The solver tries false first. */
  input(): Wire {
    this.spend(1);
    return this.solver.variable();
  }

  gate(given: ReadonlySet<Wire>): Wire {
    const inputs = [...given].sort((a, b) => a - b);
    const key = inputs.join();
    const known = this.gates.get(key);
    if (known !== undefined) return known;
    this.spend(inputs.length / 4);
    const output = this.input();
    for (const input of inputs) this.solver.add([output ^ 1, input]);
    this.solver.add([output, ...inputs.map((input) => input ^ 1)]);
    this.gates.set(key, output);
    this.inputsOf.set(output, inputs);
    return output;
  }

  and(wires: readonly Wire[]): Wire {
    return conjunction(wires, this);
  }

  or(wires: readonly Wire[]): Wire {
    return this.and(wires.map((wire) => wire ^ 1)) ^ 1;
  }

  xor(one: Wire, other: Wire): Wire {
    return this.or([this.and([one, other ^ 1]), this.and([one ^ 1, other])]);
  }

  /** `count` wires of which exactly one is true. The solver tries the last first. */
  choice(count: number): Wire[] {
    if (count === 0) this.require(FALSE);
    let undecided = TRUE;
    return Array.from({ length: count }, (_, index) => {
      const taken = index === count - 1 ? TRUE : this.input();
      const chosen = this.and([undecided, taken]);
      undecided = this.and([undecided, taken ^ 1]);
      return chosen;
    });
  }

  /** At least one of the wires must be true. */
  require(...wires: Wire[]): void {
    const clause = new Set(wires.filter((wire) => wire !== FALSE));
    if (!clause.has(TRUE) && !wires.some((wire) => clause.has(wire ^ 1))) this.solver.add([...clause]);
  }

  /** Maps a wire to what it would be if each input were replaced as given. */
  substitution(replace: (input: Wire) => Wire): (wire: Wire) => Wire {
    const known = new Map<Wire, Wire>();
    const mapped = (wire: Wire): Wire => {
      if (wire < 0) return wire;
      const node = wire & ~1;
      let result = known.get(node);
      if (result === undefined) {
        this.spend(0.1);
        const inputs = this.inputsOf.get(node);
        result = inputs ? this.and(inputs.map(mapped)) : replace(node);
        known.set(node, result);
      }
      return result ^ (wire & 1);
    };
    return mapped;
  }

  solve(): Solution | undefined {
    const values = this.solver.solve();
    return values && ((wire) => (wire < 0 ? wire === TRUE : values[wire]));
  }
}
