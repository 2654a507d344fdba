import type { Atom, Step } from "../../core/atom.js";
import type { Action, Domain, Problem } from "../../core/domain.js";
import { countsCosts, stepCost } from "../cost.js";
import type { Meter, Work } from "../meter.js";
import { IntList } from "../storage/lists.js";
import { Database } from "./database.js";
import { Join } from "./join.js";
import type { Relation } from "./relation.js";
import { actionRules, axiomRule, lookUp, type Rule } from "./rules.js";

/**
 * Finds the instances of rules (steps, their conditional effects and derivations) that could occur if nothing were ever
 * deleted, any atom that changes could be false, and every `forall` held.
 * One join for each schema covers the initial state. Then each new atom seeds a join at every pattern that it fits.
 */
export class Reachability {
  readonly database: Database;
  readonly rules: Rule[] = [];
  /** By instance: its cost, if it is a step. */
  costs: Float64Array;
  /** The first function term found without a value. Steps that need one are left out. */
  missingValue: Atom | undefined;
  /** For each instance, where `cells` has its rule's number, followed by its binding. */
  private readonly offsets: IntList;
  private readonly cells: IntList;
  /** The relations that have rows to reveal. */
  private readonly pending = new Set<Relation>();
  /** By rule: the cost of each of its instances, unless it depends on the arguments. */
  private fixedCosts: (number | undefined)[] = [];

  constructor(
    private readonly domain: Domain,
    private readonly problem: Problem,
    private readonly meter: Meter,
  ) {
    this.database = new Database(domain, problem, meter);
    this.costs = meter.floats(16);
    this.offsets = new IntList(meter);
    this.cells = new IntList(meter);
  }

  get instances(): number {
    return this.offsets.length;
  }

  ruleAt(instance: number): Rule {
    return this.rules[this.cells.items[this.offsets.items[instance]]];
  }

  bindingAt(instance: number): Int32Array {
    const from = this.offsets.items[instance] + 1;
    return this.cells.items.subarray(from, from + this.ruleAt(instance).schemas[0].blank.length);
  }

  stepAt(instance: number): Step {
    const action = this.ruleAt(instance).action as Action;
    return [action.name, ...this.argumentNames(action, this.bindingAt(instance))];
  }

  *explore(): Work<void> {
    yield* this.database.loadInitialState();
    this.addRules();
    const seeds = new Map<Relation, { join: Join; rule: number; pattern: number }[]>();
    for (const [rule, { schemas }] of this.rules.entries()) {
      for (const join of schemas.map((schema) => new Join(schema))) {
        if (!join.binding.possible) continue;
        join.schema.required.forEach(({ relation }, pattern) => {
          const list = seeds.get(relation) ?? [];
          list.push({ join, rule, pattern });
          seeds.set(relation, list);
        });
        if (join.startAll()) this.record(rule, join.binding.objects);
        while (!this.advance(join, rule)) yield;
      }
    }
    // A set's iterator also visits what is added to it on the way.
    for (const relation of this.pending) {
      while (relation.visible < relation.rows.size) {
        const row = relation.reveal();
        for (const { join, rule, pattern } of seeds.get(relation) ?? []) {
          join.startFrom(pattern, row);
          while (!this.advance(join, rule)) yield;
        }
      }
      this.pending.delete(relation);
    }
  }

  private addRules(): void {
    const { domain, database, rules } = this;
    for (const action of domain.actions) rules.push(...actionRules(domain, action, database));
    for (const axiom of domain.axioms ?? []) rules.push(axiomRule(domain, axiom, database));
    const counted = countsCosts(domain.actions, this.problem);
    this.fixedCosts = rules.map(({ action }) => {
      if (!action || !counted) return 1;
      const { cost } = action;
      return cost.every((term) => typeof term === "number") ? cost.reduce((sum, term) => sum + term, 0) : undefined;
    });
  }

  /** Runs the join to its end, or else returns false when a pause is due. */
  private advance(join: Join, rule: number): boolean {
    while (!join.finished) {
      if (join.step()) this.record(rule, join.binding.objects);
      if (this.meter.tick()) return false;
    }
    return true;
  }

  private record(number: number, binding: Int32Array): void {
    const { instances, adds } = this.rules[number];
    if (instances && lookUp(instances, binding) >= 0) return;
    const cost = this.fixedCosts[number] ?? this.costOf(this.rules[number].action as Action, binding);
    if (typeof cost !== "number") {
      this.missingValue ??= cost;
      return;
    }
    if (instances) {
      const { relation, slots } = instances;
      relation.rows.intern(relation.project(slots, binding));
      relation.atoms.push(this.instances);
      this.pending.add(relation);
    }
    if (this.instances === this.costs.length) this.costs = this.meter.grown(this.costs, this.instances + 1);
    this.costs[this.instances] = cost;
    this.offsets.push(this.cells.length);
    this.cells.push(number);
    for (let slot = 0; slot < binding.length; slot++) this.cells.push(binding[slot]);
    for (const { relation, slots } of adds) {
      if (this.database.add(relation, relation.project(slots, binding))) this.pending.add(relation);
    }
  }

  private costOf(action: Action, binding: Int32Array): number | Atom {
    return stepCost(action, this.argumentNames(action, binding), this.problem);
  }

  private argumentNames({ parameters }: Action, binding: Int32Array): string[] {
    return parameters.map((_, slot) => this.database.names[binding[slot]]);
  }
}
