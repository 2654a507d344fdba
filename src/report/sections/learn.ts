import type { Contribution } from "../extension.js";

/** The standard sections are all that `learn` needs. Its vocabulary names every capability. */
export default function learnReport(): Contribution {
  return { listsEveryCapability: true };
}
