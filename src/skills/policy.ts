/** A skill's policy: from its objects' features, and how far each is from the subgoal, to an action. */
import type { Policy } from "../formats/skills.js";
import type { Trainer, TrainingJob } from "./networks/job.js";
import { outputsOf, type Row, restored, scalingOf, standardised } from "./networks/network.js";

/** A segment, seen through the objects of its operator. */
export interface Trajectory {
  /** One more than there are actions. The last is the subgoal. */
  readonly features: readonly Row[];
  readonly actions: readonly Row[];
}

function inputsOf(features: Row, subgoal: Row | undefined): Row {
  return subgoal ? [...features, ...subgoal.map((wanted, at) => wanted - features[at])] : features;
}

export function actionFor({ network, actions }: Policy, features: Row, subgoal: Row | undefined): number[] {
  return restored(actions, outputsOf(network, inputsOf(features, subgoal)));
}

export async function learnPolicy(
  trajectories: readonly Trajectory[],
  subgoals: boolean,
  settings: Pick<TrainingJob, "hidden" | "updates" | "seed">,
  train: Trainer,
): Promise<Policy> {
  const rows = trajectories.flatMap(({ features }) =>
    features.slice(0, -1).map((now) => inputsOf(now, subgoals ? features.at(-1) : undefined)),
  );
  const taken = trajectories.flatMap(({ actions }) => actions);
  const [inputs, actions] = [scalingOf(rows), scalingOf(taken)];
  const layers = await train({
    ...settings,
    loss: "squared",
    inputs: rows.map((row) => standardised(inputs, row)),
    targets: taken.map((row) => standardised(actions, row)),
  });
  return { network: { inputs, layers }, actions };
}
