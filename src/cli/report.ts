import { z } from "zod";
import { reportOptions } from "../commands/report-options.js";
import { flag, type Given, text } from "../core/options.js";
import { json, quiet } from "./flags.js";
import { print, printJson } from "./terminal.js";

export const flags = z.object({
  glossary: flag(
    "--glossary <file>",
    "words for the predicates and capabilities, in place of the folder's own",
    text.optional(),
  ),
  ...reportOptions.shape,
  json: json("print the verdict and the paths as JSON"),
  quiet: quiet("print nothing"),
});

export async function run(directory: string, given: Given<typeof flags>): Promise<void> {
  const { report } = await import("../commands/report.js");
  const result = await report({ directory, glossary: given.glossary, states: given.states });
  if (given.json) printJson(result);
  else if (result.states) print(result.states.trimEnd());
  else if (!given.quiet) print([result.verdict, result.html, result.markdown].join("\n"));
}
