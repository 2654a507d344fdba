export type Cell = string | number | boolean;

const text = (cell: Cell): string =>
  typeof cell === "boolean" ? (cell ? "yes" : "NO") : typeof cell === "number" ? cell.toLocaleString("en") : cell;

/** Prints the head of a Markdown table, and gives a function that prints a row, so that a long run shows progress. */
export function table(...columns: string[]): (...cells: Cell[]) => void {
  const row = (...cells: Cell[]): void => console.log(`| ${cells.map(text).join(" | ")} |`);
  console.log();
  row(...columns);
  console.log(`|${"---|".repeat(columns.length)}`);
  return row;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The names given on the command line, or else all. */
export function chosen(all: readonly string[]): readonly string[] {
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Error(`${unknown}: choose among ${all.join(", ")}`);
  return names.length > 0 ? names : all;
}
