/** A model of rules in words, for a terminal. */
import { changesIn } from "../../core/formula.js";
import type { Folder, StoredCapability } from "../../folder/read.js";
import { noFailure, oneSided, ranOutOfTests, restsOnFew } from "../../folder/rules.js";
import { plain } from "../document.js";
import { capitalised, counted, listed, sentence } from "../words/english.js";
import type { Wording } from "../words/wording.js";
import { changesByRules, effectsOf, support } from "./unseen.js";

/** More would scroll the verdict out of sight. */
const MOST_RULES = 40;
const MOST_NAMED = 8;

const ADD_WINS = "A fact that one step makes both true and false ends up true.";

/** Whether it clears facts for every object and also sets one, which would read as a contradiction. */
function overwrites(folder: Folder, capability: StoredCapability): boolean {
  const effects = effectsOf(folder, capability);
  const added = new Set(effects.flatMap(changesIn).flatMap(({ atom, positive }) => (positive ? atom[0] : [])));
  const quantified = effects.filter(({ kind }) => kind === "forall").flatMap(changesIn);
  return quantified.some(({ atom, positive }) => !positive && added.has(atom[0]));
}

/** The rules of an output folder, and what was never seen. */
export function terminalLines(folder: Folder, words: Wording): string[] {
  const { record, vocabulary } = folder;
  const lines: string[] = [];
  let [shown, hidden, thin] = [0, 0, 0];
  for (const capability of record.capabilities) {
    const rules = (capability.rules ?? []).map((rule) => {
      const few = restsOnFew(record, capability, rule);
      thin += Number(few);
      const text = plain(sentence(words.formula(capability, rule.part, rule.formula)));
      return `  ${rule.part === "effect" ? "does " : "needs"}  ${text}${few ? ` (${support(rule)})` : ""}`;
    });
    if (rules.length === 0 || capability.status === "contradicted") continue;
    if (shown >= MOST_RULES) hidden += rules.length;
    else {
      const roles = plain(listed(words.roles(capability).map(({ a }) => a)));
      lines.push(`${capability.name}${roles && `, with ${roles}`}:`, ...rules, "");
      shown += rules.length;
    }
  }
  const { neverRan, neverFailed } = oneSided(record);
  const spent = record.capabilities.filter(ranOutOfTests).map(({ name }) => name);
  const changed = new Set(changesByRules(folder).map(({ atom }) => atom[0]));
  const unchanged = vocabulary.predicates.filter(({ name, derived }) => !derived && !changed.has(name));
  const named = (label: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${label}: ${plain(listed(names, MOST_NAMED))}.`] : [];
  return [
    ...lines,
    ...(hidden > 0 ? [`The report has ${counted(hidden, "more rule")}.`] : []),
    ...(record.capabilities.some((one) => overwrites(folder, one)) ? [ADD_WINS] : []),
    ...(thin > 0 ? [`Resting on few examples: ${counted(thin, "rule")}.`] : []),
    ...named("No fresh test was left, so name a larger problem to test", spent),
    ...named(record.agent === "none" ? "Worked in no trace" : "Never worked", neverRan),
    ...named(capitalised(noFailure(record)), neverFailed),
    ...named("Changed by no rule", changed.size > 0 ? unchanged.map(({ name }) => name) : []),
  ];
}
