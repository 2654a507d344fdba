/** Features and their changes in plain words, for the report and for the terminal. */

import type { FeatureName } from "../../assess/track/features.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { Change } from "../../formats/track.js";
import type { Inline } from "../document.js";
import type { Wording } from "../words/wording.js";

function parts(words: Wording, { actions }: Vocabulary, { capability, literal }: FeatureName): [string, Inline[]] {
  const action = actions.find(({ name }) => name === capability) ?? ({ name: capability, parameters: [] } as Signature);
  return [`“${words.title(capability)}”`, words.literal(action, literal)];
}

/** An effect is what a step brings about, and not whatever happens to be true after it. */
export function questionWords(words: Wording, vocabulary: Vocabulary, feature: FeatureName): Inline[] {
  const [title, fact] = parts(words, vocabulary, feature);
  return [`Does ${title} ${feature.part === "effect" ? "bring it about" : "require"} that `, ...fact, "?"];
}

export function changeWords(
  words: Wording,
  vocabulary: Vocabulary,
  change: FeatureName & Pick<Change, "change">,
): Inline[] {
  const [title, fact] = parts(words, vocabulary, change);
  const verb = change.part === "effect" ? "brings it about" : "requires";
  return [`${title} ${change.change === "added" ? "now" : "no longer"} ${verb} that `, ...fact, "."];
}
