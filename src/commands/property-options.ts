/** The options that `verify` and `drift` share for checking properties. */
import { flag, text } from "../core/options.js";

export const junitOption = flag(
  "--junit <file>",
  "write the properties' verdicts as JUnit XML",
  text.min(1, "is empty; name a file").optional(),
  { group: "Output:" },
);
