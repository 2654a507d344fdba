/** Records an environment's own demonstrator at work. */
import { atomKey } from "../core/atom.js";
import { InputError } from "../core/errors.js";
import type { Random } from "../core/random.js";
import type { Demonstration, FeatureState, Task } from "./environment.js";
import { actionOf } from "./shapes.js";
import { copied, type Simulator } from "./simulator.js";

const MAX_ACTIONS = 10_000;
const MAX_FAILURES = 20;

/** One that reaches its goal. A task on which the demonstrator fails is replaced by another. */
export function demonstration(simulator: Simulator, random: Random): Demonstration {
  for (let failures = 0; failures < MAX_FAILURES; failures++) {
    const task = simulator.task(random, "demonstration");
    const shown = record(simulator, task, random);
    const atoms = new Set(simulator.atoms(shown.states[shown.actions.length], task.objects).map(atomKey));
    if (task.goal.every((atom) => atoms.has(atomKey(atom)))) return shown;
  }
  throw new InputError(`${simulator.source}: demonstrate missed the goal of ${MAX_FAILURES} tasks in a row`);
}

function record(simulator: Simulator, task: Task, random: Random): Demonstration {
  const demonstrate = simulator.optional("demonstrate", "make demonstrations");
  const { objects } = task;
  const [states, actions]: [FeatureState[], number[][]] = [[task.state], []];
  simulator.guarded("demonstrate", () => {
    const script = demonstrate({ ...task, state: copied(task.state) }, random);
    for (let next = script.next(); !next.done; next = script.next(copied(states[actions.length]))) {
      if (actions.length === MAX_ACTIONS)
        throw new InputError(`${simulator.source}: demonstrate took more than 10,000 actions for one task`);
      const action = actionOf(simulator.signature, next.value, "action");
      states.push(simulator.step(states[actions.length], action, objects));
      actions.push(action);
    }
  });
  return { objects, states, actions };
}
