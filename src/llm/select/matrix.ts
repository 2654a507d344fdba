import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import { checked } from "../../formats/check.js";
import { type Matrix, matrixSchema } from "../../formats/llm/matrix.js";
import { loadSource } from "../../pddl/index.js";

export function checkMatrix(value: unknown, name: string): Matrix {
  const matrix = checked(matrixSchema, value, name);
  const { labels, passes, subsumes = [], names } = matrix;
  const refuse = (cause: string): never => {
    throw new InputError(`${name}: ${cause}`);
  };
  if (passes.length !== labels.length) {
    refuse(`passes has ${passes.length} rows, but there are ${labels.length} labels; each output needs one of each`);
  }
  const width = passes[0].length;
  const ragged = passes.findIndex((row) => row.length !== width);
  if (ragged >= 0) refuse(`passes[${ragged}] has ${passes[ragged].length} entries, but passes[0] has ${width}`);
  const stray = subsumes.findIndex((pair) => Math.max(...pair) >= width);
  if (stray >= 0) refuse(`subsumes[${stray}] is [${subsumes[stray]}], but the assertions are 0 to ${width - 1}`);
  if (names && names.length !== width) refuse(`there are ${names.length} names for ${width} assertions`);
  if (labels.every((label) => label === null)) refuse("no output is graded");
  return matrix;
}

export async function readMatrix(path: string): Promise<Matrix> {
  return checkMatrix(parseJson(await loadSource(path)), path);
}
