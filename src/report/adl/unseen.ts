/** Where a model of rules is most likely to be wrong: what rests on few examples, and what never came up. */

import type { Literal } from "../../core/atom.js";
import type { Effect } from "../../core/domain.js";
import { changesIn } from "../../core/formula.js";
import { type Folder, formulaOf, type StoredCapability } from "../../folder/read.js";
import { ENOUGH_EXAMPLES, noFailure, oneSided, ranOutOfTests, restsOnFew } from "../../folder/rules.js";
import type { RuleRecord } from "../../formats/assessment.js";
import { type Block, heading, list, paragraph, remark, type Section, type Text } from "../document.js";
import type { Context } from "../extension.js";
import { linkTo } from "../sections/capabilities.js";
import { counted, sentence } from "../words/english.js";

export function effectsOf(folder: Folder, capability: StoredCapability): Effect[] {
  const rules = (capability.rules ?? []).filter(({ part }) => part === "effect");
  return rules.map((rule) => formulaOf(folder, capability, rule) as Effect);
}

/** Each atom that some rule may add or delete. */
export function changesByRules(folder: Folder): Literal[] {
  return folder.record.capabilities.flatMap((capability) => effectsOf(folder, capability)).flatMap(changesIn);
}

export function unseenSection(context: Context): Section {
  const { record, vocabulary, witness, words } = context;
  const thin = record.capabilities.flatMap((capability) =>
    (capability.rules ?? [])
      .filter((rule) => restsOnFew(record, capability, rule))
      .map(
        ({ part, formula, examples }): Text => [
          linkTo(context, capability.name),
          part === "effect" ? ": " : " needs this: ",
          ...sentence(words.formula(capability, part, formula)),
          ` (${support({ part, examples })})`,
        ],
      ),
  );
  const { neverRan, neverFailed } = oneSided(record);
  const links = (names: readonly string[]): Text[] => names.map((name) => [linkTo(context, name)]);
  const [fixed, oneWay]: Text[][] = [[], []];
  // An answer without a trace hides a change that a later step of its query undid.
  const made = new Set(changesByRules(context).map(({ atom, positive }) => `${positive} ${atom[0]}`));
  for (const predicate of vocabulary.predicates) {
    const [up, down] = [true, false].map(
      (value) => made.has(`${value} ${predicate.name}`) || !!witness.changed?.(predicate.name, value),
    );
    if (!up && !down) fixed.push(sentence(["whether ", ...words.anyFact(predicate)]));
    else if (up !== down) oneWay.push(sentence(words.anyFact(predicate, up)));
  }
  const group = (title: string, note: string, items: readonly Text[]): Block[] =>
    items.length > 0 ? [heading(title), remark(note), list(items)] : [];
  const blocks = [
    ...group(
      "Rules that rest on few examples",
      `Fewer than ${ENOUGH_EXAMPLES} steps show each at work, so it may be a coincidence.`,
      thin,
    ),
    ...group(
      "Capabilities for which no fresh test was left",
      "Their rules were fitted to every step that was worth trying. To test them, assess a larger problem too.",
      links(record.capabilities.filter(ranOutOfTests).map(({ name }) => name)),
    ),
    ...group("Capabilities that were never seen to work", "The model leaves them out.", links(neverRan)),
    ...group(
      `Capabilities that ${noFailure(record)}`,
      "They may have conditions that held in every attempt.",
      links(neverFailed),
    ),
    ...group(
      "Facts that never changed",
      "The agent may be able to change them in a situation that did not come up.",
      fixed,
    ),
    ...group("Changes that were never undone", "Each came about, and no answer shows the reverse.", oneWay),
  ];
  if (blocks.length === 0)
    blocks.push(
      paragraph("Every capability that was assessed both worked and failed, and every kind of fact changed both ways."),
    );
  return { id: "limits", title: "What was not seen", blocks };
}

/** What a rule rests on. The examples of a condition are the failures that it explains. */
export function support({ part, examples }: Pick<RuleRecord, "part" | "examples">): string {
  return part === "precondition" && examples === 0 ? "no failure shows it" : counted(examples, "example");
}
