import { type Atom, EQUALS } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import type { Model } from "../../core/model.js";
import { isA } from "../../core/types.js";
import type { Objects } from "../../core/vocabulary.js";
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
  private readonly types = new Map<string, Relation>();

  constructor(
    private readonly model: Model,
    private readonly problem: Problem,
    private readonly meter: Meter,
  ) {
    this.objects = new Map([...model.constants, ...problem.objects]);
    this.names = [...this.objects.keys()];
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
  }

  *loadInitialState(): Work<void> {
    for (const atom of [...this.names.map((name) => [EQUALS, name, name]), ...this.problem.init]) {
      this.add(this.relationOf(atom), this.argumentsOf(atom));
      if (this.meter.tick()) yield;
    }
    this.initialAtoms = this.atoms;
    for (const relation of this.predicates.values()) while (relation.visible < relation.rows.size) relation.reveal();
    for (const { effect } of this.model.actions) for (const { atom } of effect) this.relationOf(atom).fluent = true;
  }

  numberOf(object: string): number {
    const number = this.numbers.get(object);
    if (number === undefined) throw new InputError(`problem ${this.problem.name}: object ${object} is not declared`);
    return number;
  }

  argumentsOf(atom: Atom): Int32Array {
    const args = new Int32Array(atom.length - 1);
    for (let column = 0; column < args.length; column++) args[column] = this.numberOf(atom[column + 1]);
    return args;
  }

  relationOf(atom: Atom): Relation {
    const relation = this.predicates.get(atom[0]) ?? new Relation(atom.length - 1, this.names.length, this.meter);
    this.predicates.set(atom[0], relation);
    return relation;
  }

  /** The objects of a type. Its rows are not atoms, so they have no numbers. */
  membersOf(type: string): Relation {
    const known = this.types.get(type);
    if (known) return known;
    const relation = new Relation(1, this.names.length, this.meter);
    for (const [name, own] of this.objects) {
      if (!isA(this.model.types, own, type)) continue;
      relation.rows.intern(Int32Array.of(this.numberOf(name)));
      relation.reveal();
    }
    this.types.set(type, relation);
    return relation;
  }

  /** Returns whether the atom is new. */
  add(relation: Relation, args: Int32Array): boolean {
    if (relation.rows.intern(args) < relation.atoms.length) return false;
    relation.atoms.push(this.atoms++);
    return true;
  }
}
