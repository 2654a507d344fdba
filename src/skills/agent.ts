/** Learned skills as a black box for `discover`. Where no plan works in its simulator, it acts on the best attempt. */
import { type DiscoveryAgent, Refusal } from "../agents/agent.js";
import { type Facts, refuseUnlessSame } from "../agents/evaluators.js";
import { agentFromWorld } from "../agents/from-world.js";
import { AgentFault } from "../agents/transports/in-process.js";
import { type Atom, literalOf } from "../core/atom.js";
import { InputError } from "../core/errors.js";
import { type Random, seeded } from "../core/random.js";
import type { Skills } from "../formats/skills.js";
import type { Situation, Task } from "./environment.js";
import { situationOf } from "./shapes.js";
import type { Simulator } from "./simulator.js";
import { type SolverSettings, solve } from "./solve/solver.js";

export function agentFromSkills(simulator: Simulator, skills: Skills, settings: SolverSettings): DiscoveryAgent {
  const { signature, environment, source } = simulator;
  simulator.optional("task", "show what the skills do");
  const sample = simulator.optional("sample", "start in the states that discover asks for");
  const requireLowerCase = (names: readonly string[]): void => {
    const odd = names.find((name) => name !== name.toLowerCase());
    if (odd) throw new InputError(`${source}: discover needs names in lower case, as PDDL has them, and ${odd} is not`);
  };
  requireLowerCase([...Object.keys(signature.types), ...Object.keys(signature.predicates)]);

  const effects = skills.skills.flatMap(({ operator }) => operator.effect.map(literalOf));
  const deletable = new Set(effects.flatMap(({ atom, positive }) => (positive ? [] : atom[0])));

  async function* act(task: Task, unwanted?: readonly Atom[]): AsyncGenerator<Task> {
    const { rollouts } = await solve(simulator, skills, { ...task, unwanted }, settings, seeded(JSON.stringify(task)));
    for (const { states } of rollouts) for (const state of states) yield { ...task, state };
  }

  function situationWith(facts: Facts, random: Random): Situation {
    const situation = simulator.guarded("sample", () => {
      const built = sample(facts, random);
      return built && situationOf(signature, built);
    });
    if (!situation) throw new Refusal("no such state can occur");
    return situation;
  }

  const evaluators = Object.entries(environment.predicates).map(([name, predicate]) => [
    name,
    { types: predicate.types, holds: ({ state }: Situation, ...args: string[]) => predicate.holds(state, ...args) },
  ]);
  const agent = agentFromWorld<Task>({
    start(random) {
      const task = simulator.task(random, random() < 0.5 ? "demonstration" : "test");
      requireLowerCase(Object.keys(task.objects));
      return task;
    },
    objects: ({ objects }) => objects,
    predicates: Object.fromEntries(evaluators),
    sample: (facts, random) => ({ ...situationWith(facts, random), goal: [] }),
    agent: {
      play: (task) => act(task),
      pursue(task, target) {
        const goal = Object.keys(signature.predicates).flatMap((name) =>
          target.all(name).map((args) => [name, ...args]),
        );
        // A target that cannot occur must not count as a failure of the skills.
        const { state, objects } = situationWith(target, seeded(0));
        refuseUnlessSame(goal, simulator.atoms(state, objects));
        // Asking to delete what no operator deletes would leave no plan, and hide effects that the agent does not foresee.
        const unwanted = simulator
          .atoms(task.state, task.objects)
          .filter(([name, ...args]) => deletable.has(name) && !target.holds(name, ...args));
        return act({ ...task, goal }, unwanted);
      },
    },
  });
  return {
    demonstrate: (query, context) => withoutStack(agent.demonstrate(query, context)),
    reach: (query, context) => withoutStack(agent.reach(query, context)),
  };
}

/** The message of a fault in the environment says all. */
async function withoutStack<Answer>(answer: Answer | Promise<Answer>): Promise<Answer> {
  try {
    return await answer;
  } catch (error) {
    throw error instanceof InputError ? new AgentFault(error.message) : error;
  }
}
