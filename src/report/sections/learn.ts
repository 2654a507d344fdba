import type { Contribution } from "../extension.js";
import { invariantsSection } from "./invariants.js";

/** The vocabulary of `learn` names every capability. */
export default function learnReport(): Contribution {
  return { listsEveryCapability: true, sections: invariantsSection };
}
