/** Trains one network with Adam, in a worker thread. No other file loads jax-js. */
import { parentPort } from "node:worker_threads";
import { blockUntilReady, defaultDevice, grad, init, jit, nn, numpy as np, tree } from "@jax-js/jax";
import { pick, type Random, seeded, shuffled } from "../../core/random.js";
import type { Layer } from "../../formats/skills.js";
import type { TrainingJob } from "./job.js";
import type { Row } from "./network.js";

const BATCH = 128;
const LEARNING_RATE = 0.01;
const [MOMENTUM, SQUARES_MOMENTUM] = [0.9, 0.99];
/** Updates between two reports of progress, and two looks at the held-out rows. */
const ROUND = 50;
const HELD_OUT = 0.2;

/** The weights and then the biases of each layer. An operation consumes its operands, unless given their `ref`. */
type Parameters = np.Array[];
type Loss = (parameters: Parameters, inputs: np.Array, targets: np.Array) => np.Array;

function forward(parameters: Parameters, inputs: np.Array): np.Array {
  let values = inputs;
  for (let at = 0; at < parameters.length; at += 2)
    values = np.dot(at > 0 ? nn.relu(values) : values, parameters[at].transpose()).add(parameters[at + 1]);
  return values;
}

const LOSSES: Record<TrainingJob["loss"], Loss> = {
  squared: (parameters, inputs, targets) => np.square(forward(parameters, inputs).sub(targets)).mean(),
  normal(parameters, inputs, targets) {
    const [means, logDeviations] = np.split(forward(parameters, inputs), 2, 1);
    const scores = targets.sub(means).mul(np.exp(logDeviations.ref.neg()));
    return np.square(scores).mul(0.5).add(logDeviations).mean();
  },
};

/** The last layer starts at zero, so an untrained network gives the targets' own mean and deviation. */
function initial(widths: readonly number[], random: Random): Parameters {
  return widths.slice(1).flatMap((width, at) => {
    const bound = at === widths.length - 2 ? 0 : Math.sqrt(3 / widths[at]);
    const weights = Float32Array.from({ length: width * widths[at] }, () => bound * (2 * random() - 1));
    return [np.array(weights, { shape: [width, widths[at]] }), np.zeros([width])];
  });
}

function matrix(rows: readonly Row[], chosen: readonly number[]): np.Array {
  const width = rows[0].length;
  const values = new Float32Array(chosen.length * width);
  for (const [at, row] of chosen.entries()) values.set(rows[row], at * width);
  return np.array(values, { shape: [chosen.length, width] });
}

function layersOf(parameters: Parameters): Layer[] {
  return Array.from({ length: parameters.length / 2 }, (_, at) => ({
    weights: parameters[2 * at].ref.js(),
    biases: parameters[2 * at + 1].ref.js(),
  }));
}

type Adam = [parameters: Parameters, means: Parameters, squares: Parameters];

function adam(
  loss: Loss,
  [parameters, means, squares]: Adam,
  inputs: np.Array,
  targets: np.Array,
  rate: np.Array,
): Adam {
  const slopes = grad(loss)(tree.ref(parameters), inputs, targets);
  const mean = means.map((old, at) => old.mul(MOMENTUM).add(slopes[at].ref.mul(1 - MOMENTUM)));
  const square = squares.map((old, at) =>
    old.mul(SQUARES_MOMENTUM).add(np.square(slopes[at]).mul(1 - SQUARES_MOMENTUM)),
  );
  const next = parameters.map((old, at) => old.sub(mean[at].ref.div(np.sqrt(square[at].ref).add(1e-8)).mul(rate.ref)));
  rate.dispose();
  return [next, mean, square];
}

export default async function train({ inputs, targets, loss, hidden, updates, seed }: TrainingJob): Promise<Layer[]> {
  await init("wasm");
  defaultDevice("wasm");
  const random = seeded(seed);
  const outputs = targets[0].length * (loss === "normal" ? 2 : 1);
  const start = initial([inputs[0].length, ...hidden, outputs], random);
  const zeros = (): Parameters => start.map(({ shape }) => np.zeros(shape));
  let state: Adam = [start, zeros(), zeros()];

  // A distribution that is fitted for too long shrinks onto its examples, so some are held out to say when to stop.
  const rows = shuffled(random, inputs.keys());
  const heldOut = rows.splice(0, loss === "normal" ? Math.floor(HELD_OUT * rows.length) : 0);
  const [update, measure] = [jit(adam.bind(null, LOSSES[loss])), jit(LOSSES[loss])];
  let best = { error: Infinity, layers: layersOf(start) };
  const keepIfBest = (): void => {
    if (heldOut.length === 0) return;
    const error = measure(tree.ref(state[0]), matrix(inputs, heldOut), matrix(targets, heldOut)).item();
    if (error < best.error) best = { error, layers: layersOf(state[0]) };
  };

  keepIfBest();
  for (let done = 1; done <= updates; done++) {
    const batch = Array.from({ length: BATCH }, () => pick(random, rows));
    const unbiased = Math.sqrt(1 - SQUARES_MOMENTUM ** done) / (1 - MOMENTUM ** done);
    const rate = LEARNING_RATE * unbiased * (1 - (done - 1) / updates);
    state = update(state, matrix(inputs, batch), matrix(targets, batch), np.array(rate));
    // jax-js is lazy, and takes quadratic time if the pending work piles up.
    await blockUntilReady(state);
    if (done % ROUND > 0 && done < updates) continue;
    keepIfBest();
    parentPort?.postMessage(done % ROUND || ROUND);
  }
  const layers = loss === "normal" ? best.layers : layersOf(state[0]);
  tree.dispose(state);
  update.dispose();
  measure.dispose();
  return layers;
}
