import type { Signature } from "../../core/vocabulary.js";
import type { RuleChange } from "../../formats/drift.js";
import type { LearningTask } from "../learn/inputs.js";

/** Gives a function that adds the sentences to a change, as the report will have them. */
export async function ruleWording({ vocabulary, inputs }: LearningTask): Promise<(change: RuleChange) => RuleChange> {
  const { checkGlossary, plain, sentence, Wording } = await import("../../report/index.js");
  const text = inputs.glossary;
  const words = new Wording(vocabulary, text ? checkGlossary({ name: "glossary", text }, vocabulary) : undefined);
  const signatures = new Map(vocabulary.actions.map((action) => [action.name, action]));
  return (change) => {
    const signature = signatures.get(change.capability) as Signature;
    const [before, after] = [change.before, change.after].map((formulas) =>
      formulas.map((formula) => plain(sentence(words.formula(signature, change.part, formula)))),
    );
    return { ...change, words: { before, after } };
  };
}
