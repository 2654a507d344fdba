// Turns LLMBar's verdicts, stored as one digit a pair for each run, into JSON Lines for `assay llm agreement`.
// Usage: node llmbar-rows.mjs llmbar-verdicts.json > llmbar.jsonl
import { readFileSync } from "node:fs";

const runs = JSON.parse(readFileSync(process.argv[2], "utf8"));
/** @param {string} digit 0 stands for a reply that named neither answer. */
const verdict = (digit) => (digit === "0" ? null : Number(digit));

for (const [run, { label, original, swapped }] of Object.entries(runs)) {
  const rows = [...label].map((digit, pair) =>
    JSON.stringify({ run, label: verdict(digit), original: verdict(original[pair]), swapped: verdict(swapped[pair]) }),
  );
  console.log(rows.join("\n"));
}
