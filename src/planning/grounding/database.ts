import { type Atom, EQUALS } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import { changesIn } from "../../core/formula.js";
import { isA } from "../../core/types.js";
import type { Objects } from "../../core/vocabulary.js";
import { EQUALITY } from "../../lifted/formula.js";
import type { Meter, Work } from "../meter.js";
import { Relation } from "./relation.js";

/** All atoms reached so far, numbered from 0 with the initial ones first. Types and equality are relations too. */
export class Database {
  readonly names: readonly string[];
  atoms = 0;
  /** The atoms below this number are true at first. */
  initialAtoms = 0;
  private readonly objects: Objects;
  private readonly numbers: ReadonlyMap<string, number>;
  private readonly predicates = new Map<string, Relation>();
  /** By the predicate's number, less that of equality. */
  private readonly numbered: Relation[] = [];
  private readonly types = new Map<string, Relation>();

  constructor(
    private readonly domain: Domain,
    private readonly problem: Problem,
    private readonly meter: Meter,
  ) {
    this.objects = new Map([...domain.constants, ...problem.objects]);
    this.names = [...this.objects.keys()];
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
  }

  /** Derived atoms among the problem's are ignored, since the rules decide them. */
  *loadInitialState(): Work<void> {
    const { actions, axioms = [] } = this.domain;
    const derived = new Set(axioms.map(({ name }) => name));
    for (const atom of [...this.names.map((name) => [EQUALS, name, name]), ...this.problem.init]) {
      if (!derived.has(atom[0])) this.add(this.relationOf(atom[0], atom.length - 1), this.argumentsOf(atom));
      if (this.meter.tick()) yield;
    }
    this.initialAtoms = this.atoms;
    for (const relation of this.predicates.values()) while (relation.visible < relation.rows.size) relation.reveal();
    for (const { atom } of actions.flatMap(({ effect }) => changesIn(effect))) {
      this.relationOf(atom[0], atom.length - 1).fluent = true;
    }
    for (const { name, parameters } of axioms) this.relationOf(name, parameters.length).fluent = true;
  }

  private numberOf(object: string): number {
    const number = this.numbers.get(object);
    if (number === undefined) throw new InputError(`problem ${this.problem.name}: object ${object} is not declared`);
    return number;
  }

  private argumentsOf(atom: Atom): Int32Array {
    const args = new Int32Array(atom.length - 1);
    for (let column = 0; column < args.length; column++) args[column] = this.numberOf(atom[column + 1]);
    return args;
  }

  relationOf(predicate: string, arity: number): Relation {
    const relation = this.predicates.get(predicate) ?? this.newRelation(arity);
    this.predicates.set(predicate, relation);
    return relation;
  }

  /** By the predicate's number in a lifted formula. */
  relationAt(predicate: number): Relation {
    const declared = this.domain.predicates[predicate];
    this.numbered[predicate - EQUALITY] ??=
      predicate === EQUALITY ? this.relationOf(EQUALS, 2) : this.relationOf(declared.name, declared.parameters.length);
    return this.numbered[predicate - EQUALITY];
  }

  newRelation(arity: number): Relation {
    return new Relation(arity, this.names.length, this.meter);
  }

  /** The objects of a type. Its rows are not atoms, so they have no numbers. */
  membersOf(type: string): Relation {
    const known = this.types.get(type);
    if (known) return known;
    const relation = this.newRelation(1);
    for (const [name, own] of this.objects) {
      if (!isA(this.domain.types, own, type)) continue;
      relation.rows.intern(Int32Array.of(this.numberOf(name)));
      relation.reveal();
    }
    this.types.set(type, relation);
    return relation;
  }

  /** The atoms that can change, with their numbers. */
  *fluents(): Generator<[number, Atom]> {
    for (const [predicate, { fluent, arity, rows, atoms }] of this.predicates) {
      for (let row = 0; fluent && row < rows.size; row++) {
        const objects = rows.cells.subarray(row * arity, (row + 1) * arity);
        yield [atoms.items[row], [predicate, ...Array.from(objects, (object) => this.names[object])]];
      }
    }
  }

  /** Returns whether the atom is new. */
  add(relation: Relation, args: Int32Array): boolean {
    if (relation.rows.intern(args) < relation.atoms.length) return false;
    relation.atoms.push(this.atoms++);
    return true;
  }
}
