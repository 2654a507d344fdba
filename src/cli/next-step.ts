import { keptOf } from "../folder/command-line.js";
import { type Origin, type Remedy, stepOf } from "../folder/next-steps.js";

/** What followed `assay`. Undefined if a program ran it, since its words would not work in a shell. */
export const typed = (): string[] | undefined => (process.env.ASSAY_CALLER ? undefined : process.argv.slice(2));

/** The lines that end a summary, if anything is left to do. */
export function nextLines(directory: string, remediesOf: (origin: Origin) => readonly Remedy[]): string[] {
  const words = typed();
  const origin = { directory, commandLine: words && keptOf(words) };
  const remedies = remediesOf(origin);
  if (remedies.length === 0) return [];
  const { text, command } = stepOf(remedies, origin);
  return ["", text, ...(command ? ["", `  ${command}`] : [])];
}
