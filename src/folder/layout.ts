/** The files of an output folder. */
export const FILES = {
  model: "model.pddl",
  safeModel: "model.safe.pddl",
  assessment: "assessment.json",
  verification: "verification.json",
  journal: "queries.jsonl",
  inputs: "inputs",
  html: "report.html",
  markdown: "report.md",
} as const;
