/** Plans made with a discovered model on unseen levels, and carried out by the agent one step at a time. */
import { executing } from "../../src/agents/through-reach.js";
import { type Atom, atomKey } from "../../src/core/atom.js";
import type { Problem } from "../../src/core/domain.js";
import { domainOf, type Model } from "../../src/core/model.js";
import type { Random } from "../../src/core/random.js";
import { findPlan } from "../../src/planning/index.js";
import type { Subject } from "./runs.js";
import type { Levels } from "./steps.js";

const TIME_LIMIT = 60;
const { signal } = new AbortController();

/**
 * Each level gives two goals: what a demonstration had achieved by some point, and by its end. So every goal can
 * be reached, and a model that finds no plan shows in `found`. The models take turns.
 */
export async function plansCarriedOut(
  subject: Subject,
  models: readonly Model[],
  { size, levels }: Levels,
  random: Random,
) {
  const agent = subject.agent({ size });
  const tally = { asked: 0, found: 0, done: 0 };
  for (let level = 0; level < levels; level++) {
    const model = models[level % models.length];
    const { objects, trace } = await agent.demonstrate({ seed: Math.floor(random() * 2 ** 31) }, { signal });
    for (const end of [1 + Math.floor(random() * (trace.length - 1)), trace.length - 1]) {
      const goal = gained(trace[0], trace[end]).filter(([predicate]) => predicate !== "clear");
      if (goal.length === 0) continue;
      tally.asked++;
      const result = await findPlan(domainOf(model), problemOf(objects, trace[0], goal), { timeLimit: TIME_LIMIT });
      if (result.status !== "solved") continue;
      tally.found++;
      const run = async () =>
        executing(model, agent).execute({ objects, state: trace[0], plan: result.plan }, { signal });
      // A refusal means that the model predicted a state that cannot occur.
      const answer = await run().catch((error) => (error.code === 1 ? undefined : Promise.reject(error)));
      if (answer?.executed === result.plan.length && gained(answer.state, goal).length === 0) tally.done++;
    }
  }
  return tally;
}

function gained(before: readonly Atom[], after: readonly Atom[]): Atom[] {
  const keys = new Set(before.map(atomKey));
  return after.filter((atom) => !keys.has(atomKey(atom)));
}

function problemOf(objects: Readonly<Record<string, string>>, init: readonly Atom[], goal: readonly Atom[]): Problem {
  return {
    name: "level",
    objects: new Map(Object.entries(objects)),
    init,
    goal: { kind: "and", operands: goal.map((atom) => ({ kind: "atom", atom })) },
    values: new Map(),
    minimizesCost: false,
  };
}
