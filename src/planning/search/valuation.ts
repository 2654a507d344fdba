import type { Meter } from "../meter.js";
import { inverted, type Lists, ListsBuilder, lengths } from "../storage/lists.js";
import { has, type Task, unpack } from "../task.js";

/** Finds all the facts that hold in a state: its own, the gates and the derived atoms. */
export class Valuation {
  /** As a bit set, and as the first `count` items of a list. */
  readonly bits: Int32Array;
  readonly facts: Int32Array;
  count = 0;
  /** The rules that hold exactly, by their input facts. */
  private readonly consumers: Lists;
  /** By such a rule: its output, how many inputs it has, and how many of them are not yet found to hold. */
  private readonly outputs: Int32Array;
  private readonly arity: Int32Array;
  private readonly waiting: Int32Array;

  constructor(
    private readonly task: Task,
    meter: Meter,
  ) {
    const { preconditions, adds, negations } = task;
    this.bits = meter.ints(Math.ceil(task.facts / 32));
    this.facts = meter.ints(task.facts);
    this.outputs = meter.ints(task.operators - task.firstRule);
    for (const { negative } of negations) for (const fact of negative) this.bits[fact >> 5] |= 1 << fact;
    const inputs = new ListsBuilder(meter);
    for (let rule = task.firstRule; rule < task.operators; rule++) {
      const output = adds.items[adds.start[rule]];
      if (has(this.bits, output)) continue;
      this.outputs[inputs.count] = output;
      for (let at = preconditions.start[rule]; at < preconditions.start[rule + 1]; at++) {
        inputs.push(preconditions.items[at]);
      }
      inputs.endList();
    }
    this.consumers = inverted(inputs.build(), task.facts, meter);
    this.arity = lengths(inputs.build(), meter);
    this.waiting = meter.ints(inputs.count);
  }

  evaluate(state: Int32Array): void {
    this.bits.fill(0).set(state);
    this.waiting.set(this.arity);
    this.count = unpack(state, this.facts);
    this.propagate(0);
    for (const { positive, negative } of this.task.negations) {
      const from = this.count;
      for (let at = 0; at < positive.length; at++) if (!has(this.bits, positive[at])) this.add(negative[at]);
      this.propagate(from);
    }
  }

  private propagate(from: number): void {
    const { facts, waiting, outputs, bits } = this;
    const { start, items } = this.consumers;
    for (let index = from; index < this.count; index++) {
      for (let at = start[facts[index]], end = start[facts[index] + 1]; at < end; at++) {
        const rule = items[at];
        if (--waiting[rule] === 0 && !has(bits, outputs[rule])) this.add(outputs[rule]);
      }
    }
  }

  private add(fact: number): void {
    this.bits[fact >> 5] |= 1 << fact;
    this.facts[this.count++] = fact;
  }
}
