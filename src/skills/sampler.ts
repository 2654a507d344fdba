/**
 * A skill's sampler: a normal distribution over subgoals, given its objects' features. Least squares finds how each
 * change depends on the features and on the changes before it, and a network learns the distribution of what is left.
 * So features that move together in every demonstration, as a gripper and its load do, move together in every sample.
 */
import type { Random } from "../core/random.js";
import type { Sampler } from "../formats/skills.js";
import type { Trainer, TrainingJob } from "./networks/job.js";
import { applied, dot, outputsOf, type Row, scalingOf, standardised } from "./networks/network.js";
import type { Trajectory } from "./policy.js";

/** What is left of a standardised column is rounding if its deviation is less. */
const NEGLIGIBLE = 1e-3;
/** Least squares takes a feature only if there are so many segments for each one taken. */
const SEGMENTS_PER_FEATURE = 2;
/** Far from the demonstrations a network's log deviation can be anything. */
const WIDEST = 1;

export function subgoalFor({ network, subgoal }: Sampler, features: Row, random: Random): number[] {
  const outputs = outputsOf(network, features);
  const free = subgoal.weights[0].length - features.length;
  const drawn = Array.from({ length: free }, (_, at) => {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    return outputs[at] + Math.exp(Math.min(WIDEST, outputs[free + at])) * normal;
  });
  const changes = applied(subgoal, [...standardised(network.inputs, features), ...drawn]);
  return features.map((value, at) => value + changes[at]);
}

export async function learnSampler(
  trajectories: readonly Trajectory[],
  settings: Pick<TrainingJob, "hidden" | "updates" | "seed">,
  train: Trainer,
): Promise<Sampler> {
  const starts = trajectories.map(({ features }) => features[0]);
  const changes = trajectories.map(({ features, actions }) =>
    features[actions.length].map((end, at) => end - features[0][at]),
  );
  const [inputs, outputs] = [scalingOf(starts), scalingOf(changes)];
  const rows = starts.map((row) => standardised(inputs, row));
  const { weights, residuals } = regression(
    rows,
    changes.map((row) => standardised(outputs, row)),
  );
  const targets = rows.map((_, at) => residuals.map((column) => column[at]));
  const layers =
    residuals.length > 0
      ? await train({ ...settings, loss: "normal", inputs: rows, targets })
      : [{ weights: [], biases: [] }];
  const scaled = weights.map((row, at) => row.map((weight) => weight * outputs.deviations[at]));
  return { network: { inputs, layers }, subgoal: { weights: scaled, biases: outputs.means } };
}

/** A column, and the weights with which the inputs and the residuals add up to it. */
interface Combination {
  readonly values: Row;
  readonly weights: Row;
}

/**
 * Gram-Schmidt over the columns of the inputs and then of the outputs. It writes each output as a weighted sum of the
 * inputs and of residuals, which have deviation 1 and are correlated neither with the inputs nor with each other.
 */
function regression(inputs: readonly Row[], outputs: readonly Row[]): { weights: Row[]; residuals: Row[] } {
  const [count, width] = [inputs.length, inputs[0].length];
  const unit = (index: number): Row => Array.from({ length: 2 * width }, (_, at) => Number(at === index));
  const plus = (row: Row, factor: number, other: Row): Row => row.map((value, at) => value + factor * other[at]);
  const over = (row: Row, divisor: number): Row => row.map((value) => value / divisor);
  const basis: Combination[] = [];
  const split = (rows: readonly Row[], index: number): { rest: Row; explained: Row; deviation: number } => {
    let [rest, explained]: Row[] = [rows.map((row) => row[index]), unit(-1)];
    for (const { values, weights } of basis) {
      const share = dot(rest, values) / count;
      [rest, explained] = [plus(rest, -share, values), plus(explained, share, weights)];
    }
    return { rest, explained, deviation: Math.sqrt(dot(rest, rest) / count) };
  };

  for (let index = 0; index < width && (basis.length + 1) * SEGMENTS_PER_FEATURE < count; index++) {
    const { rest, explained, deviation } = split(inputs, index);
    if (deviation > NEGLIGIBLE)
      basis.push({ values: over(rest, deviation), weights: over(plus(unit(index), -1, explained), deviation) });
  }
  const residuals: Row[] = [];
  const weights = outputs[0].map((_, index) => {
    const { rest, explained, deviation } = split(outputs, index);
    if (deviation <= NEGLIGIBLE) return explained;
    const residual = { values: over(rest, deviation), weights: unit(width + residuals.length) };
    basis.push(residual);
    residuals.push(residual.values);
    return plus(explained, deviation, residual.weights);
  });
  return { weights: weights.map((row) => row.slice(0, width + residuals.length)), residuals };
}
