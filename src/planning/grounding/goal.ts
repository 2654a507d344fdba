import { substitute } from "../../core/atom.js";
import type { Condition } from "../../core/domain.js";
import type { Meter, Work } from "../meter.js";
import type { Database } from "./database.js";
import { literalOf, type Operators } from "./operators.js";

/** A ground formula is a literal, a gate, or one of these. */
const ALWAYS = -1;
const NEVER = -2;

type Terms = ReadonlyMap<string, string>;
type Part = readonly [condition: Condition, positive: boolean, terms: Terms];
type Compound = Exclude<Condition, { kind: "atom" | "not" }>;

/**
 * Turns any goal into gates of "and" and "or" over literals, and appends the rules that derive them to the operators.
 * Gates are numbered like further atoms. The result is linear in the ground formula, where a normal form is not.
 */
export class GoalCompiler {
  private gates = 0;

  constructor(
    private readonly database: Database,
    private readonly operators: Operators,
    private readonly meter: Meter,
  ) {}

  /** The literal of the last gate, which stands for the whole goal. It has no rule if the goal can never hold. */
  *compile(goal: Condition): Work<number> {
    const formula = yield* this.ground([goal, true, new Map()]);
    const root = this.newGate();
    if (formula !== NEVER) this.addRule(formula === ALWAYS ? [] : [formula], root);
    return root;
  }

  private *ground([condition, positive, terms]: Part): Work<number> {
    if (this.meter.tick()) yield;
    if (condition.kind === "not") return yield* this.ground([condition.operand, !positive, terms]);
    if (condition.kind === "atom") {
      const { database } = this;
      const relation = database.relationOf(condition.atom);
      const atom = relation.atomOf(database.argumentsOf(substitute(condition.atom, terms)));
      if (atom >= 0 && relation.fluent) return literalOf(atom, positive);
      return atom >= 0 === positive ? ALWAYS : NEVER;
    }
    const all = (condition.kind === "and" || condition.kind === "forall") === positive;
    const [neutral, decisive] = all ? [ALWAYS, NEVER] : [NEVER, ALWAYS];
    const inputs = new Set<number>();
    for (const part of this.partsOf(condition, positive, terms)) {
      const input = yield* this.ground(part);
      if (input === decisive) return decisive;
      if (input !== neutral) inputs.add(input);
    }
    if (inputs.size <= 1) return [...inputs, neutral][0];
    const gate = this.newGate();
    if (all) this.addRule(inputs, gate);
    else for (const input of inputs) this.addRule([input], gate);
    return gate;
  }

  /** A quantifier is taken apart one variable at a time, so that no gate has more inputs than there are objects. */
  private partsOf(condition: Compound, positive: boolean, terms: Terms): Part[] {
    if ("operands" in condition) return condition.operands.map((operand) => [operand, positive, terms]);
    if (condition.kind === "imply") {
      return [
        [condition.premise, !positive, terms],
        [condition.conclusion, positive, terms],
      ];
    }
    if (condition.variables.length === 0) return [[condition.body, positive, terms]];
    const [{ name, type }, ...variables] = condition.variables;
    const { cells, size } = this.database.membersOf(type).rows;
    const inner = variables.length === 0 ? condition.body : { ...condition, variables };
    const bound = (object: number): Terms => new Map(terms).set(name, this.database.names[object]);
    return Array.from(cells.subarray(0, size), (object) => [inner, positive, bound(object)]);
  }

  private newGate(): number {
    return literalOf(this.database.atoms + this.gates++, true);
  }

  private addRule(inputs: Iterable<number>, gate: number): void {
    const { needs, makes } = this.operators;
    for (const input of inputs) needs.push(input);
    needs.endList();
    makes.push(gate);
    makes.endList();
  }
}
