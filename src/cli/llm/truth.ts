import { join } from "node:path";
import { z } from "zod";
import { flag, type Given, toggle } from "../../core/options.js";
import { truthOptions } from "../../llm/truth/options.js";
import { print, printJson } from "../terminal.js";
import { asking, concludeUsage, printFlags } from "./options.js";

export const flags = z.object({
  ...truthOptions.shape,
  list: flag("--list", "print the formulas as JSON Lines, and ask nothing", toggle.optional(), {
    group: "The formulas:",
  }),
  ...printFlags,
});

async function list(given: Given<typeof flags>): Promise<void> {
  const { dataset } = await import("../../llm/truth/dataset.js");
  for (const { language, size, formula } of dataset(given))
    print(JSON.stringify({ language, size, formula: formula.text }));
}

export async function run(given: Given<typeof flags>): Promise<void> {
  if (given.list) return list(given);
  const { truth } = await import("../../llm/truth/index.js");
  const { truthText } = await import("../../llm/truth/report.js");
  const results = await asking(given, (supplied) => truth({ ...given, ...supplied }));
  if (given.json) printJson(results);
  else print(`${truthText(results)}\n\nReport: ${join(results.out, "report.html")}`);
  concludeUsage(results.usage);
}
