import type { Step } from "../../../core/atom.js";
import type { Problem } from "../../../core/domain.js";
import { type ActionModel, domainOf, type Model } from "../../../core/model.js";
import { pick, type Random } from "../../../core/random.js";
import { CompiledAction } from "../../../lifted/action.js";
import { ProblemInstance } from "../../../lifted/problem-instance.js";
import { State } from "../../../lifted/state.js";
import { randomWalk } from "../../../lifted/walk.js";

/** Random plans and arguments in one model and problem. */
export class Walker {
  readonly actions: readonly CompiledAction[];
  readonly start: State;

  constructor(
    readonly model: Model,
    { objects, init }: Pick<Problem, "objects" | "init">,
  ) {
    this.actions = domainOf(model).actions.map((action) => new CompiledAction(model, action));
    this.start = State.of(new ProblemInstance(model, objects), init);
  }

  walk(length: number, random: Random): Step[] {
    return randomWalk(this.actions, this.start, length, random);
  }

  /** Well-typed arguments, all different where the problem allows it if `distinct`. None if a type has no object. */
  arguments(action: ActionModel, distinct: boolean, random: Random): string[] | undefined {
    const { instance } = this.start;
    const args: string[] = [];
    for (const { type } of action.parameters) {
      const pool = instance.ofType(type).members.map((object) => instance.names[object]);
      if (pool.length === 0) return undefined;
      const wanted = pool.filter((name) =>
        distinct ? !args.includes(name) && !this.model.constants.has(name) : args.includes(name) && random() < 0.5,
      );
      args.push(pick(random, wanted.length > 0 ? wanted : pool));
    }
    return args;
  }
}
