/**
 * What `assay verify` gets right, and what it costs. Exits 1 if a verdict is wrong.
 *
 *   npx tsx benchmarks/verify.ts [random | states | queries]...
 */
import { chosen } from "./support/table.js";

const PARTS = {
  random: () => import("./verify/random.js"),
  states: () => import("./verify/states.js"),
  queries: () => import("./verify/queries.js"),
};

for (const name of chosen(Object.keys(PARTS))) await PARTS[name as keyof typeof PARTS]();
