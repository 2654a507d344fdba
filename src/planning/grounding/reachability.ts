import type { Atom, Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { Model } from "../../core/model.js";
import { countsCosts, stepCost } from "../cost.js";
import type { Meter, Work } from "../meter.js";
import { IntList } from "../storage/lists.js";
import { Database } from "./database.js";
import { Join } from "./join.js";
import type { Relation } from "./relation.js";
import { type Schema, schemaOf } from "./schema.js";

/**
 * Finds the steps that could be taken if nothing were ever deleted and any atom that changes could be false.
 * One join for each action covers the initial state. Then each new atom seeds a join at every pattern that it fits.
 */
export class Reachability {
  readonly database: Database;
  /** Each step's cost. */
  costs: Float64Array;
  /** The first function term found without a value. Steps that need one are left out. */
  missingValue: Atom | undefined;
  private readonly schemas: Schema[] = [];
  /** For each step, where `cells` has its schema's number, followed by its binding. */
  private readonly offsets: IntList;
  private readonly cells: IntList;
  /** The relations that have rows to reveal. */
  private readonly pending = new Set<Relation>();
  /** By schema: the cost of each of its steps, unless it depends on the arguments. */
  private readonly fixedCosts: (number | undefined)[];

  constructor(
    private readonly model: Model,
    private readonly problem: Problem,
    private readonly meter: Meter,
  ) {
    this.database = new Database(model, problem, meter);
    this.costs = meter.floats(16);
    this.offsets = new IntList(meter);
    this.cells = new IntList(meter);
    const counted = countsCosts(model.actions, problem);
    this.fixedCosts = model.actions.map(({ cost }) => {
      if (!counted) return 1;
      return cost.every((term) => typeof term === "number") ? cost.reduce((sum, term) => sum + term, 0) : undefined;
    });
  }

  get steps(): number {
    return this.offsets.length;
  }

  schemaAt(step: number): Schema {
    return this.schemas[this.cells.items[this.offsets.items[step]]];
  }

  bindingAt(step: number): Int32Array {
    const from = this.offsets.items[step] + 1;
    return this.cells.items.subarray(from, from + this.schemaAt(step).blank.length);
  }

  stepAt(step: number): Step {
    const schema = this.schemaAt(step);
    return [schema.action.name, ...this.argumentNames(schema, this.bindingAt(step))];
  }

  *explore(): Work<void> {
    yield* this.database.loadInitialState();
    const seeds = new Map<Relation, { join: Join; schema: number; pattern: number }[]>();
    for (const action of this.model.actions) {
      const join = new Join(schemaOf(action, this.database));
      const schema = this.schemas.push(join.schema) - 1;
      if (!join.binding.possible) continue;
      join.schema.required.forEach(({ relation }, pattern) => {
        const list = seeds.get(relation) ?? [];
        list.push({ join, schema, pattern });
        seeds.set(relation, list);
      });
      if (join.startAll()) this.record(schema, join.binding.objects);
      while (!this.advance(join, schema)) yield;
    }
    // A set's iterator also visits what is added to it on the way.
    for (const relation of this.pending) {
      while (relation.visible < relation.rows.size) {
        const row = relation.reveal();
        for (const { join, schema, pattern } of seeds.get(relation) ?? []) {
          join.startFrom(pattern, row);
          while (!this.advance(join, schema)) yield;
        }
      }
      this.pending.delete(relation);
    }
  }

  /** Runs the join to its end, or else returns false when a pause is due. */
  private advance(join: Join, schema: number): boolean {
    while (!join.finished) {
      if (join.step()) this.record(schema, join.binding.objects);
      if (this.meter.tick()) return false;
    }
    return true;
  }

  private record(number: number, binding: Int32Array): void {
    const schema = this.schemas[number];
    const cost = this.fixedCosts[number] ?? stepCost(schema.action, this.argumentNames(schema, binding), this.problem);
    if (typeof cost !== "number") {
      this.missingValue ??= cost;
      return;
    }
    if (this.steps === this.costs.length) this.costs = this.meter.grown(this.costs, this.steps + 1);
    this.costs[this.steps] = cost;
    this.offsets.push(this.cells.length);
    this.cells.push(number);
    for (let slot = 0; slot < binding.length; slot++) this.cells.push(binding[slot]);
    for (const { relation, slots } of schema.adds) {
      if (this.database.add(relation, relation.project(slots, binding))) this.pending.add(relation);
    }
  }

  private argumentNames({ action }: Schema, binding: Int32Array): string[] {
    return action.parameters.map((_, slot) => this.database.names[binding[slot]]);
  }
}
