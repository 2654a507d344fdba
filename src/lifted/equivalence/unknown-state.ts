/**
 * A state whose atoms are inputs of a circuit, and the wires that say what each side makes of it.
 *
 * Two things would be costly to require beforehand, so they are required only where a solution breaks them: that atoms
 * agree when their arguments name the same objects, and that derived atoms do not merely support each other (the loop
 * formulas of Lin and Zhao, "ASSAT", 2004).
 */
import { EQUALITY, type LiftedLiteral } from "../formula.js";
import { FALSE, Grounder, TRUE, type Wire } from "../grounder.js";
import { type Binding, objectOf } from "../problem-instance.js";
import type { Circuit, Solution } from "./circuit.js";
import type { Body, EffectRule, Side } from "./side.js";
import type { Universe } from "./universe.js";

export interface GroundAtom {
  readonly predicate: string;
  readonly objects: readonly number[];
}

interface BasicAtom extends GroundAtom {
  readonly input: Wire;
  /** The input, but false for arguments of the wrong type. */
  readonly wire: Wire;
}

interface DerivedAtom extends GroundAtom {
  readonly side: Side;
  readonly wire: Wire;
  /** Whether one of its rules applies. */
  support: Wire;
}

/** The type of each argument with which a predicate's atoms may be true. */
export type ArgumentTypes = (side: Side, predicate: string) => readonly string[];

export class UnknownState {
  private readonly basic = new Map<string, BasicAtom>();
  private readonly derived = new Map<string, DerivedAtom>();
  private readonly grounders: ReadonlyMap<Side, Grounder>;

  constructor(
    readonly circuit: Circuit,
    readonly universe: Universe,
    private readonly sides: readonly Side[],
    private readonly argumentTypes: ArgumentTypes,
  ) {
    const grounder = (side: Side): Grounder =>
      new Grounder({
        literal: (literal, binding) => this.literal(side, literal, binding) ^ (literal.positive ? 0 : 1),
        gate: (inputs) => circuit.gate(inputs),
        membersOf: (type) => universe.membersOf(side, type),
        present: (object, type) => universe.isOf(side, object, type),
      });
    this.grounders = new Map(sides.map((side) => [side, grounder(side)]));
  }

  holds(side: Side, { parts, types }: Body, binding: Binding): Wire {
    // With no pauses asked for, the grounder finishes at once.
    return this.grounders.get(side)?.ground(parts, types, binding).next().value as Wire;
  }

  atom(side: Side, { predicate, objects }: GroundAtom): Wire {
    const { circuit, universe } = this;
    const definition = side.definitions.get(predicate);
    const key = `${predicate} ${objects} ${definition}`;
    const known = (definition === undefined ? this.basic : this.derived).get(key);
    if (known) return known.wire;
    const input = circuit.input();
    if (definition !== undefined) {
      this.derived.set(key, { predicate, objects, side, wire: input, support: FALSE });
      return input;
    }
    const typed = this.sides.map((one) => {
      const types = this.argumentTypes(one, predicate);
      if (types.length !== objects.length) return FALSE;
      return circuit.and(objects.map((object, at) => universe.isOf(one, object, types[at])));
    });
    const wire = circuit.and([input, circuit.or(typed)]);
    this.basic.set(key, { predicate, objects, input, wire });
    return wire;
  }

  /** Whether a step with these arguments changes the atom. `rules` are the effects on its predicate. */
  changes(side: Side, rules: readonly EffectRule[], args: Binding, atom: GroundAtom): Wire {
    const { circuit } = this;
    const [added, deleted] = [true, false].map((positive) =>
      circuit.or(rules.flatMap((rule) => (rule.positive === positive ? this.fires(side, rule, args, atom) : []))),
    );
    const was = this.atom(side, atom);
    return circuit.or([circuit.and([was ^ 1, added]), circuit.and([was, deleted, added ^ 1])]);
  }

  /** Whether one of a derived predicate's rules applies to the objects. */
  derives(side: Side, rules: readonly Body[], objects: Binding): Wire {
    const { circuit, universe } = this;
    const applies = (rule: Body): Wire =>
      circuit.and([
        ...objects.map((object, at) => universe.isOf(side, object, rule.types[at])),
        this.holds(side, rule, objects),
      ]);
    return circuit.or(rules.map(applies));
  }

  /** Some state in which the wire is true, with its true basic atoms. To be called once. */
  find(goal: Wire): { solution: Solution; atoms: GroundAtom[] } | undefined {
    const { circuit, universe } = this;
    if (goal === FALSE) return undefined;
    circuit.require(goal);
    // The map grows as the rules mention further atoms.
    for (const atom of this.derived.values()) this.define(atom);
    for (let solution = circuit.solve(); solution; solution = circuit.solve()) {
      const identities = universe.identities(solution);
      if (this.ruleOutClashes(solution, identities) || this.ruleOutLoops(solution)) continue;
      const atoms = [...this.basic.values()]
        .filter(({ wire }) => solution(wire))
        .map(({ predicate, objects }) => ({ predicate, objects: objects.map((object) => identities[object]) }));
      return { solution, atoms };
    }
    return undefined;
  }

  private literal(side: Side, { predicate, terms }: LiftedLiteral, binding: Binding): Wire {
    this.circuit.spend(0.25);
    const objects = terms.map((term) => objectOf(term, binding));
    if (predicate === EQUALITY) return this.universe.same(objects[0], objects[1]);
    return this.atom(side, { predicate: side.domain.predicates[predicate].name, objects });
  }

  /** The atom fixes the variables that the rule's literal mentions. The others need only have some value. */
  private fires(side: Side, rule: EffectRule, args: Binding, { objects }: GroundAtom): Wire {
    const { types, parts } = rule;
    const [binding, open] = [[...args], new Set(rule.variables)];
    const matches = rule.terms.map((term, at) => {
      if (!open.delete(term)) return this.universe.same(objectOf(term, binding), objects[at]);
      binding[term] = objects[at];
      return this.universe.isOf(side, objects[at], types[term]);
    });
    const some = { variables: [...open], parts, terms: [], positive: true };
    return this.circuit.and([...matches, this.holds(side, { types, parts: [some] }, binding)]);
  }

  private define(atom: DerivedAtom): void {
    const { circuit } = this;
    const { side, predicate, objects, wire } = atom;
    atom.support = this.derives(side, side.rules.get(predicate) ?? [], objects);
    circuit.require(wire ^ 1, atom.support);
    circuit.require(wire, atom.support ^ 1);
  }

  /** Whether the solution gives one atom two values, under two names. */
  private ruleOutClashes(solution: Solution, identities: readonly number[]): boolean {
    const first = new Map<string, BasicAtom>();
    let found = false;
    this.circuit.spend(this.basic.size / 10);
    for (const atom of this.basic.values()) {
      const key = `${atom.predicate} ${atom.objects.map((object) => identities[object])}`;
      const twin = first.get(key);
      if (!twin) first.set(key, atom);
      if (!twin || solution(twin.input) === solution(atom.input)) continue;
      const apart = atom.objects.map((object, at) => this.universe.same(object, twin.objects[at]) ^ 1);
      this.circuit.require(...apart, atom.input, twin.input ^ 1);
      this.circuit.require(...apart, atom.input ^ 1, twin.input);
      found = true;
    }
    return found;
  }

  /** Whether some derived atoms are true in the solution only because of each other. */
  private ruleOutLoops(solution: Solution): boolean {
    const { circuit } = this;
    const groups = new Map<number | undefined, Map<Wire, Wire>>();
    for (const { side, predicate, wire, support } of this.derived.values()) {
      const definition = side.definitions.get(predicate);
      if (solution(wire)) groups.set(definition, (groups.get(definition) ?? new Map()).set(wire, support));
    }
    for (const unfounded of groups.values()) {
      for (let size = Infinity; unfounded.size < size; ) {
        size = unfounded.size;
        const value = circuit.substitution((input) => (!unfounded.has(input) && solution(input) ? TRUE : FALSE));
        for (const [wire, support] of unfounded) if (value(support) === TRUE) unfounded.delete(wire);
      }
      if (unfounded.size === 0) continue;
      const without = circuit.substitution((input) => (unfounded.has(input) ? FALSE : input));
      const supportedFromOutside = circuit.or([...unfounded.values()].map(without));
      for (const wire of unfounded.keys()) circuit.require(wire ^ 1, supportedFromOutside);
      return true;
    }
    return false;
  }
}
