import { isVariable, type Literal } from "../../core/atom.js";
import { diffModels, type SignatureChange } from "../../core/diff.js";
import type { Model } from "../../core/model.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { OldModel } from "./comparison.js";

const blank = (vocabulary: Vocabulary): Model => ({
  ...vocabulary,
  actions: vocabulary.actions.map((action) => ({ ...action, precondition: [], effect: [], cost: [] })),
});

export function signatureChanges(before: Vocabulary, after: Vocabulary): readonly SignatureChange[] {
  return diffModels(blank(before), blank(after)).signatures;
}

/** How today's vocabulary differs, and a test for the old literals that use a name which it has dropped or retyped. */
export function vocabularyChanges(
  old: OldModel,
  today: Vocabulary,
): { signatures: readonly SignatureChange[]; unsayable: (literal: Literal) => boolean } {
  const signatures = signatureChanges(old.vocabulary, today);
  const unsayable = ({ atom: [predicate, ...terms] }: Literal): boolean =>
    signatures.some(({ kind, name }) => kind === "predicate" && name === predicate) ||
    terms.some((term) => !isVariable(term) && !today.constants.has(term));
  return { signatures, unsayable };
}
