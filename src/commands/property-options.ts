/** The options that `verify` and `drift` share for checking properties. */
import { existsSync } from "node:fs";
import { flag, text } from "../core/options.js";

export const junitOption = flag(
  "--junit <file>",
  "write the properties' verdicts as JUnit XML",
  text
    .min(1, "is empty; name a file")
    .refine((path) => !existsSync(`${path}/.`) || path === "", "is a folder; name a file")
    .optional(),
  { group: "Output:" },
);
