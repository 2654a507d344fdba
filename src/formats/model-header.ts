/**
 * The first line of a learned model, by which `plan` and `drift` know how far to trust it:
 *
 *     ; assay-model format=1 class=strips status=exact discovered=false
 *
 * It is a comment, so that every planner reads the file, and so that it stays with a copy.
 */
import { z } from "zod";

const MODEL_FORMAT = 1;

/** Other fields are ignored. */
const header = z.object({
  format: z.literal(String(MODEL_FORMAT)),
  class: z.string(),
  /** `safe`: the model allows only what is proved. The others are an assessment's status. */
  status: z.enum(["exact", "tested", "partial", "contradicted", "safe"]),
  /** Its agent names no actions, and so answers `reach` in place of `execute`. */
  discovered: z.stringbool(),
  /** Why no step is sure to run, if none is: `chance`, the end of an `episode`, or `noise` in the traces. */
  risk: z.string().optional(),
});

export type ModelHeader = Readonly<Omit<z.output<typeof header>, "format">>;

/** Without the comment sign. */
export function headerLine({ class: modelClass, status, discovered, risk }: ModelHeader): string {
  const line = `assay-model format=${MODEL_FORMAT} class=${modelClass} status=${status} discovered=${discovered}`;
  return risk === undefined ? line : `${line} risk=${risk}`;
}

/** Undefined if Assay did not learn the model. A header that this version cannot read promises nothing. */
export function readHeader(text: string): ModelHeader | undefined {
  const line = /;[ \t]*assay-model[ \t]+(\w+=.*)/i.exec(text)?.[1].toLowerCase();
  if (line === undefined) return englishHeader(text);
  const fields = Object.fromEntries(line.split(/\s+/).map((field) => field.split("=")));
  return (
    header.safeParse(fields).data ?? { class: "unknown", status: "partial", discovered: fields.discovered === "true" }
  );
}

export function isDiscovered({ text }: { readonly text: string }): boolean {
  return readHeader(text)?.discovered ?? DISCOVERED.test(text);
}

const DISCOVERED = /;[ \t]*Discovered from states alone\b/i;

/** Release 0.1.0 wrote no header line, and said the same in these words. */
function englishHeader(text: string): ModelHeader | undefined {
  const words = /;[ \t]*Learned by Assay\b(.*)/i.exec(text)?.[1].toLowerCase();
  if (words === undefined) return undefined;
  const stated = (["exact", "contradicted"] as const).find((status) => words.startsWith(`. status ${status}:`));
  const status = words.startsWith(". any plan that is valid here") ? "safe" : (stated ?? "partial");
  return { class: "strips", status, discovered: DISCOVERED.test(text) };
}
