import type { Given } from "../../core/options.js";
import { type Power, powerOptions, predictivePower } from "../../llm/truth/power.js";
import { json } from "../flags.js";
import { counted, note, print, printJson } from "../terminal.js";

export const flags = powerOptions.extend({ json: json("print the results as JSON") });

export async function run(first: string, second: string, given: Given<typeof flags>): Promise<void> {
  const results = await predictivePower({ ...given, first, second });
  for (const text of results.notes) note(`assay: ${text}`);
  if (results.leftOut.length > 0)
    note(`assay: left out, without a score in both tables: ${results.leftOut.join(", ")}`);
  if (given.json) return printJson(results);
  const text = ({ power, kept, pairs }: Power): string => `${power.toFixed(3)} (${kept} of ${counted(pairs, "pair")})`;
  print(`Predictive power over ${results.models} models`);
  print(`  of the first table over the second: ${text(results)}`);
  print(`  of the second table over the first: ${text(results.reverse)}`);
}
