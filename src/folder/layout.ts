/** The files of an output folder. */
export const FILES = {
  model: "model.pddl",
  safeModel: "model.safe.pddl",
  assessment: "assessment.json",
  journal: "queries.jsonl",
  inputs: "inputs",
  html: "report.html",
  markdown: "report.md",
} as const;

/** Where a folder keeps its copies of the inputs, relative to the folder. Stored in `assessment.json`. */
export interface StoredInputs {
  readonly vocabulary: string;
  readonly problems: readonly string[];
  readonly glossary?: string;
  /** The old model that `drift` compared the agent with. */
  readonly before?: string;
  /** `name` is how evidence cites the trace. */
  readonly traces: readonly { readonly name: string; readonly file: string }[];
}
