/** The single steps of one action whose states are known exactly. */
import type { Vocabulary } from "../../core/vocabulary.js";
import { type Binding, ProblemInstance } from "../../lifted/problem-instance.js";
import type { Change, State } from "../../lifted/state.js";
import type { Citation } from "../proof.js";
import { among, type Point } from "./point.js";

/** Its binding is the step's arguments. */
export interface Example extends Point {
  /** Undefined if the step failed. */
  readonly after: State | undefined;
  readonly changes: readonly Change[];
  /** Its true atoms and its objects. Small examples say most plainly what a rule needs. */
  readonly size: number;
  readonly source: Citation;
}

/** One problem instance for each set of objects, so that their states can be compared. */
export class Instances {
  private readonly byKey = new Map<string, ProblemInstance>();
  private readonly byIdentity = new WeakMap<object, ProblemInstance>();

  constructor(private readonly vocabulary: Vocabulary) {}

  of(objects: Readonly<Record<string, string>>): ProblemInstance {
    let instance = this.byIdentity.get(objects);
    if (instance) return instance;
    const entries = Object.entries(objects);
    const key = this.keyOf(entries);
    instance = this.byKey.get(key) ?? new ProblemInstance(this.vocabulary, entries, true);
    this.byKey.set(key, instance);
    this.byIdentity.set(objects, instance);
    return instance;
  }

  /** The shared instance with the same objects, if there is one. */
  like(instance: ProblemInstance): ProblemInstance | undefined {
    const found = this.byIdentity.get(instance) ?? this.byKey.get(this.keyOf([...instance.objects]));
    if (found) this.byIdentity.set(instance, found);
    return found;
  }

  private keyOf(entries: readonly (readonly [string, string])[]): string {
    const own = entries.filter(([name]) => !this.vocabulary.constants.has(name));
    return own
      .map(([name, type]) => `${name} ${type}`)
      .sort()
      .join("\n");
  }
}

export class Examples {
  /** The smallest first. */
  readonly all: Example[] = [];
  readonly successes: Example[] = [];
  private readonly index = new Map<ProblemInstance, Map<string, Example>>();

  constructor(
    private readonly instances: Instances,
    private readonly arity: number,
  ) {}

  /** The example with this state and these arguments, whichever instance the point is in. */
  find(point: Point): Example | undefined {
    const instance = this.instances.like(point.state.instance);
    const known = instance && this.index.get(instance);
    if (!instance || !known) return undefined;
    const { state, binding } = among(point, instance);
    return known.get(this.keyOf(state, binding));
  }

  add(example: Example): void {
    const { state, binding, after } = example;
    const known = this.index.get(state.instance) ?? new Map<string, Example>();
    this.index.set(state.instance, known.set(this.keyOf(state, binding), example));
    for (const list of after ? [this.all, this.successes] : [this.all])
      list.splice(list.findLastIndex(({ size }) => size <= example.size) + 1, 0, example);
  }

  private keyOf(state: State, binding: Binding): string {
    return `${binding.slice(0, this.arity)};${state.key()}`;
  }
}
