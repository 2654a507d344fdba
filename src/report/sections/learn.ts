import type { Folder } from "../../folder/read.js";
import type { Contribution } from "../extension.js";
import { invariantsSection } from "./invariants.js";
import { estimateReport, noiseSection } from "./noisy.js";

/** The vocabulary of `learn` names every capability. */
export default function learnReport({ record }: Folder): Contribution {
  return {
    listsEveryCapability: true,
    sections: (context) => [...invariantsSection(context), ...noiseSection(context)],
    ...estimateReport(record),
  };
}
