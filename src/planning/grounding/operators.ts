/** Writes the reachable instances of rules, and the goals, as operators over literals. */
import { dependencies, stratify } from "../../core/axioms.js";
import type { Condition, Domain } from "../../core/domain.js";
import type { Parameter } from "../../core/vocabulary.js";
import { type Formula, Scope } from "../../lifted/formula.js";
import { FALSE, Grounder, TRUE, type Wire } from "../../lifted/grounder.js";
import type { Meter, Work } from "../meter.js";
import { IntList, type Lists, ListsBuilder } from "../storage/lists.js";
import { Gates, literalOf } from "./gates.js";
import type { Reachability } from "./reachability.js";
import type { Relation } from "./relation.js";
import { lookUp, type Rule } from "./rules.js";

/** A condition to be known in each state, under each of some bindings of its variables to the objects' numbers. */
export interface Goal {
  readonly condition: Condition;
  readonly variables: readonly Parameter[];
  readonly bindings: readonly (readonly number[])[];
}

/** A `Task` before it is pruned and numbered. Its operators are in the same order. */
export interface LiteralTask {
  /** By operator: the literals that it needs, and those that it makes true. An effect's first need is its step's gate. */
  readonly needs: Lists;
  readonly makes: Lists;
  /** The instance behind each action. */
  readonly steps: IntList;
  readonly firstRule: number;
  readonly literals: number;
  readonly firstGate: number;
  /** By goal, then by binding: a gate of its own. */
  readonly goals: readonly (readonly number[])[];
  /** By atom: 0 if it is basic, and else its stratum, counted from 1. */
  readonly strata: Int32Array;
  initially(literal: number): boolean;
}

export class Instantiation {
  private readonly needs: ListsBuilder;
  private readonly makes: ListsBuilder;
  private readonly steps: IntList;
  private readonly gates: Gates;
  private readonly grounder: Grounder;
  /** By instance: the gate that a step with conditional effects makes true, or -1. */
  private readonly triggers: Int32Array;
  /** By literal of an atom: the last instance that needs it, and the last that settles it by an effect. */
  private readonly neededBy: Int32Array;
  private readonly madeBy: Int32Array;
  /** Of the instance at hand. */
  private readonly condition: IntList;

  constructor(
    private readonly reached: Reachability,
    private readonly meter: Meter,
  ) {
    [this.needs, this.makes] = [new ListsBuilder(meter), new ListsBuilder(meter)];
    [this.steps, this.condition] = [new IntList(meter), new IntList(meter)];
    this.gates = new Gates(reached.database, meter);
    this.grounder = new Grounder(this.gates);
    this.triggers = meter.ints(reached.instances).fill(-1);
    [this.neededBy, this.madeBy] = [meter.ints(this.gates.first).fill(-1), meter.ints(this.gates.first).fill(-1)];
  }

  *task(domain: Domain, wanted: readonly Goal[]): Work<LiteralTask> {
    const { gates, reached, meter } = this;
    const { database } = reached;
    yield* this.addActions();
    // An atom both deleted and added ends up true, so the effects that add go last.
    yield* this.addEffects(false);
    yield* this.addEffects(true);
    const firstRule = this.needs.count;

    const strata = meter.ints(database.atoms);
    const uses = dependencies(domain.axioms ?? []);
    for (const [level, axioms] of stratify(domain.axioms ?? []).entries()) {
      for (const [name, arity] of new Map(axioms.map(({ name, parameters }) => [name, parameters.length]))) {
        const relation = database.relationOf(name, arity);
        for (let row = 0; row < relation.atoms.length; row++) strata[relation.atoms.items[row]] = level + 1;
        yield* this.addDerivations(relation, uses.get(name)?.has(name) === true);
      }
    }
    const wires: Wire[][] = [];
    for (const { condition, variables, bindings } of wanted) {
      const scope = new Scope(domain, database.names).declare(variables);
      const [parts, own]: [Formula[], Wire[]] = [scope.conjuncts(condition), []];
      for (const binding of bindings) own.push(yield* this.grounder.ground(parts, scope.types, binding));
      wires.push(own);
    }
    yield* this.addGates();
    const goals = wires.map((own) =>
      own.map((wire) => {
        const gate = gates.gate([]);
        this.addRule([wire], gate);
        return gate;
      }),
    );

    const { first: firstGate, end: literals } = gates;
    const initially = (literal: number): boolean =>
      literal < firstGate && strata[literal >> 1] === 0 && literal < 2 * database.initialAtoms === (literal % 2 === 0);
    const [needs, makes] = [this.needs.build(), this.makes.build()];
    return { needs, makes, steps: this.steps, firstRule, literals, firstGate, goals, strata, initially };
  }

  /** Leaves out effects that change nothing, and steps that are left with none. */
  private *addActions(): Work<void> {
    const { reached, makes, neededBy, madeBy } = this;
    const conditional = new Set(reached.rules.flatMap(({ step }) => step ?? []));
    for (let step = 0; step < reached.instances; step++) {
      if (this.meter.tick()) yield;
      const rule = reached.ruleAt(step);
      if (!rule.action) continue;
      const binding = reached.bindingAt(step);
      if (!this.needLiterals(step, rule, binding)) continue;
      if (rule.compounds.length > 0 && !(yield* this.needCompounds(step, rule, binding))) continue;
      if (rule.instances && conditional.has(rule.instances)) {
        this.triggers[step] = this.gates.gate([]);
        makes.push(this.triggers[step]);
      }
      // Adds go first and block the opposite literal: an atom both added and deleted ends up true.
      for (let sign = 0; sign < 2; sign++) {
        for (const pattern of sign === 0 ? rule.adds : rule.deletes) {
          const literal = literalOf(lookUp(pattern, binding), sign === 0);
          if (literal < 0 || madeBy[literal] === step || madeBy[literal ^ 1] === step) continue;
          madeBy[literal] = step;
          if (neededBy[literal] !== step) makes.push(literal);
        }
      }
      if (makes.empty) continue;
      this.endOperator();
      this.steps.push(step);
    }
  }

  private *addEffects(positive: boolean): Work<void> {
    const { reached, madeBy } = this;
    if (!reached.rules.some(({ step }) => step)) return;
    this.neededBy.fill(-1);
    for (let effect = 0; effect < reached.instances; effect++) {
      if (this.meter.tick()) yield;
      const rule = reached.ruleAt(effect);
      const changes = positive ? rule.adds : rule.deletes;
      if (!rule.step || changes.length === 0) continue;
      const binding = reached.bindingAt(effect);
      const trigger = this.triggers[lookUp(rule.step, binding)];
      if (trigger < 0 || !this.needLiterals(effect, rule, binding)) continue;
      if (rule.compounds.length > 0 && !(yield* this.needCompounds(effect, rule, binding))) continue;
      for (const pattern of changes) {
        const literal = literalOf(lookUp(pattern, binding), positive);
        if (literal < 0 || madeBy[literal] === effect) continue;
        madeBy[literal] = effect;
        this.makes.push(literal);
      }
      if (this.makes.empty) continue;
      this.needs.push(trigger);
      this.endOperator();
    }
  }

  /** Rules that make each derived atom true, and rules for its negation, which only the heuristics use. */
  private *addDerivations(relation: Relation, recursive: boolean): Work<void> {
    const { reached, grounder } = this;
    const rules = reached.rules.filter(({ adds }) => adds[0]?.relation === relation);
    const args = this.meter.ints(relation.arity);
    for (let row = 0; row < relation.rows.size; row++) {
      if (this.meter.tick()) yield;
      relation.rows.read(row, args);
      const bodies: Wire[] = [];
      for (const { instances, literals, compounds, types } of rules) {
        if (!instances || lookUp(instances, args) < 0) continue;
        const rest = yield* grounder.ground(compounds, types, args);
        bodies.push(grounder.and([...literals.map((literal) => this.gates.literal(literal, args)), rest]));
      }
      const [atom, body] = [literalOf(relation.atoms.items[row], true), grounder.or(bodies)];
      this.addRule([body], atom);
      this.addRule([body ^ 1], atom ^ 1);
      // Atoms that only support one another are false, which no chain of rules could show.
      if (recursive) this.addRule([], atom ^ 1);
    }
  }

  /** A gate is true if all its inputs are, and false if any is. */
  private *addGates(): Work<void> {
    const { start, items } = this.gates.inputs.build();
    for (let gate = 0; gate < start.length - 1; gate++) {
      if (this.meter.tick()) yield;
      const [inputs, output] = [items.subarray(start[gate], start[gate + 1]), this.gates.first + 2 * gate];
      if (inputs.length > 0) this.addRule([...inputs], output);
      for (const input of inputs) this.addRule([input ^ 1], output ^ 1);
    }
  }

  private addRule(inputs: readonly Wire[], output: Wire): void {
    if (inputs.includes(FALSE)) return;
    this.condition.length = 0;
    for (const input of inputs) if (input !== TRUE) this.condition.push(input);
    this.makes.push(output);
    this.endOperator();
  }

  /** Starts the condition of an instance. Returns false if it can never hold. */
  private needLiterals(instance: number, { literals }: Rule, binding: Int32Array): boolean {
    this.condition.length = 0;
    for (const literal of literals) if (!this.need(instance, this.gates.literal(literal, binding))) return false;
    return true;
  }

  private *needCompounds(instance: number, { compounds, types }: Rule, binding: Int32Array): Work<boolean> {
    return this.need(instance, yield* this.grounder.ground(compounds, types, binding));
  }

  private need(instance: number, wire: Wire): boolean {
    const { neededBy } = this;
    if (wire === TRUE || wire === FALSE) return wire === TRUE;
    if (wire < neededBy.length) {
      if (neededBy[wire] === instance) return true;
      if (neededBy[wire ^ 1] === instance) return false;
      neededBy[wire] = instance;
    }
    this.condition.push(wire);
    return true;
  }

  private endOperator(): void {
    const { condition, needs } = this;
    for (let at = 0; at < condition.length; at++) needs.push(condition.items[at]);
    needs.endList();
    this.makes.endList();
  }
}
