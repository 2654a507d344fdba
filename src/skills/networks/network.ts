/** Runs a trained network. For one row at a time, a loop is far quicker than a call into the training library. */
import type { Layer, Network, Scaling } from "../../formats/skills.js";

export type Row = readonly number[];

/** A column whose deviation is a smaller share of its mean differs only by rounding. */
const ROUNDING = 1e-9;

export function dot(these: Row, those: Row): number {
  let sum = 0;
  for (let at = 0; at < these.length; at++) sum += these[at] * those[at];
  return sum;
}

/** No output is less than `floor`, so 0 makes it a ReLU. */
export function applied({ weights, biases }: Layer, inputs: Row, floor = -Infinity): number[] {
  const outputs: number[] = [];
  for (let at = 0; at < biases.length; at++) outputs.push(Math.max(floor, biases[at] + dot(weights[at], inputs)));
  return outputs;
}

export function outputsOf({ inputs, layers }: Network, row: Row): number[] {
  return layers.reduce(
    (values, layer, at) => applied(layer, values, at < layers.length - 1 ? 0 : -Infinity),
    standardised(inputs, row),
  );
}

export function scalingOf(rows: readonly Row[]): Scaling {
  const mean = (value: (row: Row) => number): number => rows.reduce((sum, row) => sum + value(row), 0) / rows.length;
  const means = rows[0].map((_, at) => mean((row) => row[at]));
  const deviations = means.map((centre, at) => {
    const deviation = Math.sqrt(mean((row) => (row[at] - centre) ** 2));
    return deviation > ROUNDING * Math.max(1, Math.abs(centre)) ? deviation : 0;
  });
  return { means, deviations };
}

export function standardised({ means, deviations }: Scaling, row: Row): number[] {
  return row.map((value, at) => (deviations[at] > 0 ? (value - means[at]) / deviations[at] : 0));
}

export function restored({ means, deviations }: Scaling, row: Row): number[] {
  return row.map((value, at) => means[at] + deviations[at] * value);
}
