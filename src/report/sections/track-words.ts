/** Features and their changes in plain words, for the report and for the terminal. */

import type { FeatureName } from "../../assess/track/features.js";
import { atomText, literalOf, type Step } from "../../core/atom.js";
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { Change } from "../../formats/track.js";
import type { Inline } from "../document.js";
import { changeClause } from "../words/changes.js";
import { sentence } from "../words/english.js";
import type { Wording } from "../words/wording.js";

function signatureOf({ actions }: Vocabulary, { capability }: FeatureName): Signature {
  return actions.find(({ name }) => name === capability) ?? { name: capability, parameters: [] };
}

/** An effect is what a step brings about, and not whatever happens to be true after it. */
export function questionWords(words: Wording, vocabulary: Vocabulary, feature: FeatureName): Inline[] {
  const fact = words.literal(signatureOf(vocabulary, feature), feature.literal);
  const verb = feature.part === "effect" ? "bring it about" : "require";
  return [`Does “${words.title(feature.capability)}” ${verb} that `, ...fact, "?"];
}

export function changeWords(
  words: Wording,
  vocabulary: Vocabulary,
  change: FeatureName & Pick<Change, "change"> & { readonly unexplained?: Unexplained },
): Inline[] {
  if (change.unexplained) return unexplainedWords(words, change.literal, change.unexplained);
  return sentence(changeClause(words, signatureOf(vocabulary, change), change, true));
}

interface Unexplained {
  readonly kind: string;
  readonly step: Step;
  readonly steps: number;
  readonly times: number;
}

function unexplainedWords(words: Wording, literal: string, { kind, step, steps, times }: Unexplained): Inline[] {
  const who = [{ code: atomText(step) }, steps > 1 ? ", or a later step of its plan," : ""];
  const end = ` No model with plain conditions and effects does that${times > 1 ? `, and the like was seen ${times} times` : ""}.`;
  if (kind === "erratic")
    return [...who, " is one of many steps that went against the model while others kept to it.", end];
  if (literal === "") return [...who, " failed, although there is no fact that it could need.", end];
  const { atom, positive } = literalOf(literal);
  const fact = words.fact(atom, positive);
  return kind === "failed-and-changed"
    ? [...who, " failed, and yet brought it about that ", ...fact, ".", end]
    : [...who, " brought it about that ", ...fact, ", a fact about an object that it was not given.", end];
}
