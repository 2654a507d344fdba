import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { flag, type Given, group, text } from "../../core/options.js";
import { agreementOptions, commaList } from "../../llm/agreement/options.js";
import { interruption } from "../exit.js";
import { json } from "../flags.js";
import { note, print, printJson, status } from "../terminal.js";
import { describeAgreement } from "./agreement-text.js";

const { a, b, ...others } = agreementOptions.shape;

/** In the order of the help. */
export const flags = z.object({
  a,
  b,
  json: json("print the result as JSON"),
  ...group("Rows:", {
    join: flag("--join <file>", "a second table, such as the reference's", text.optional()),
    on: flag("--on <columns>", "the columns that match its rows, with commas between", commaList.optional()),
  }),
  ...others,
});

export async function run(file: string, { join, on, ...given }: Given<typeof flags>): Promise<void> {
  if ((join === undefined) !== (on === undefined)) throw new InputError("--join and --on go together");
  const { agreement } = await import("../../llm/agreement/agreement.js");
  const result = await agreement({
    ...given,
    file,
    join: join !== undefined && on ? { file: join, on } : undefined,
    signal: interruption(),
    onProgress: ({ done, total }) => status(`resampling: ${done} of ${total}`),
  });
  if (given.json) return printJson(result);
  print(describeAgreement(result));
  for (const remark of result.notes) note(`Note: ${remark}`);
}
