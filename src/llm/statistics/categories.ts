/** Agreement between two lists of categories, each given as its index in an ordered list. */
import type { Values } from "./correlation.js";

/** `matrix[i][j]` counts the rows that the first rater put in category i and the second in j. */
export type Confusion = readonly (readonly number[])[];

export function confusion(a: Values, b: Values, categories: number): number[][] {
  const matrix = Array.from({ length: categories }, () => new Array<number>(categories).fill(0));
  for (let index = 0; index < a.length; index++) matrix[a[index]][b[index]]++;
  return matrix;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const accuracy = (matrix: Confusion): number =>
  sum(matrix.map((row, index) => row[index])) / sum(matrix.map(sum));

function weightedKappa(matrix: Confusion, weight: (i: number, j: number) => number): number {
  const rows = matrix.map(sum);
  const columns = matrix.map((_, j) => sum(matrix.map((row) => row[j])));
  let [observed, chance] = [0, 0];
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j < row.length; j++) {
      observed += weight(i, j) * row[j];
      chance += weight(i, j) * rows[i] * columns[j];
    }
  }
  return 1 - (observed * sum(rows)) / chance;
}

/** Cohen's kappa. NaN if both raters always give one and the same category. */
export const kappa = (matrix: Confusion): number => weightedKappa(matrix, (i, j) => (i === j ? 0 : 1));

/** A disagreement costs its squared distance. `positions` places the categories on a scale; by default, a step apart. */
export const quadraticKappa = (matrix: Confusion, positions: Values = matrix.map((_, index) => index)): number =>
  weightedKappa(matrix, (i, j) => (positions[i] - positions[j]) ** 2);
