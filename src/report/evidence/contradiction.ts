import { type Atom, atomKey } from "../../core/atom.js";
import type { StoredCapability } from "../../folder/read.js";
import type { EvidenceStep } from "../../formats/assessment.js";
import { type Block, type Inline, list, paragraph, plain, remark, type Text } from "../document.js";
import { listed, sentence } from "../words/english.js";
import type { EvidenceContext } from "./context.js";
import { attemptPanel, type Exhibit, exhibitsOf, factText } from "./exhibits.js";

const MOST_ATTEMPTS = 4;
const MOST_FACTS = 5;

const CAUSES = new Map([
  ["conditional-effect", "what it does seems to depend on the situation"],
  ["disjunction", "it seems to work under one condition or another, with neither always needed"],
  ["other-object", "it seems to involve objects other than those it is given"],
  ["episode-end", "it seems to stop working once an episode, such as a game, is over"],
  ["chance", "it seems to behave differently from one time to the next"],
]);

export function causeOf({ contradiction, rules }: StoredCapability): string {
  const unknown = rules
    ? "no rules were found that fit its answers"
    : "no fixed list of conditions and effects fits its answers";
  return CAUSES.get(contradiction?.cause ?? "") ?? unknown;
}

/** Why no model fits a capability, with the attempts that show it. */
export function contradictionBlocks(context: EvidenceContext, capability: StoredCapability): Block[] {
  const { explanation = "", evidence = [] } = capability.contradiction ?? {};
  return [
    paragraph([{ strong: plain(sentence(causeOf(capability))) }, " ", ...inWords(context, explanation)]),
    ...outcomePanels(context, capability, evidence, true),
    paragraph("The sentences below are only a guess. Do not rely on them."),
  ];
}

/** Some attempts side by side, each with what it changed, and if they are `compared`, with where their states differ. */
export function outcomePanels(
  context: EvidenceContext,
  capability: StoredCapability,
  cited: readonly EvidenceStep[],
  compared: boolean,
): Block[] {
  const exhibits = exhibitsOf(context, capability, cited).slice(0, MOST_ATTEMPTS);
  const before = compared ? differing(exhibits.map(({ stateBefore }) => stateBefore)) : [];
  const telling = new Set(differing(exhibits.map(changesOf)).map(atomKey));
  const panels = exhibits.map((exhibit) =>
    attemptPanel(context, capability, exhibit, [
      ...facts("Before, where the attempts differ:", before, (atom) => factText(context, atom, exhibit.before)),
      ...outcome(context, exhibit, telling),
    ]),
  );
  return panels.length > 0 ? [{ kind: "panels", panels }] : [];
}

/** A long list is cut short, so the changes that not every attempt made come first. */
function outcome(context: EvidenceContext, exhibit: Exhibit, telling: ReadonlySet<string>): Block[] {
  if (!exhibit.stateBefore || !exhibit.stateAfter) return [];
  const rank = (atom: Atom): number => (telling.has(atomKey(atom)) ? 0 : 1);
  const changed = changesOf(exhibit).sort((a, b) => rank(a) - rank(b));
  if (changed.length === 0) return [remark("It changed nothing.")];
  return facts("What it changed:", changed, (atom) => factText(context, atom, exhibit.after));
}

export function changesOf({ stateBefore, stateAfter }: Exhibit): Atom[] {
  return differing([stateBefore, stateAfter]);
}

export function facts(title: string, atoms: readonly Atom[], text: (atom: Atom) => Text): Block[] {
  const more = atoms.length > MOST_FACTS ? [`… and ${atoms.length - MOST_FACTS} more.`] : [];
  return atoms.length > 0 ? [remark(title), list([...atoms.slice(0, MOST_FACTS).map(text), ...more])] : [];
}

/** The atoms that are in some of the recorded states and not in all. */
export function differing(states: readonly (readonly Atom[] | undefined)[]): Atom[] {
  const maps = states.flatMap((state) => (state ? new Map(state.map((atom) => [atomKey(atom), atom])) : []));
  const all = new Map(maps.flatMap((map) => [...map]));
  return [...all].filter(([key]) => !maps.every((map) => map.has(key))).map(([, atom]) => atom);
}

/** Puts the atoms and steps of an explanation into words. A name that could be either is left as it is. */
function inWords({ vocabulary, words }: EvidenceContext, explanation: string): Inline[] {
  return explanation.split(/(\([^()]+\))/).flatMap((piece, at): Inline[] => {
    if (at % 2 === 0) return [piece];
    const [name, ...terms] = piece.slice(1, -1).split(" ");
    const [predicate, action] = [vocabulary.predicates, vocabulary.actions].map((signatures) =>
      signatures.some((one) => one.name === name && one.parameters.length === terms.length),
    );
    if (predicate === action) return [predicate ? { code: piece } : piece];
    if (predicate) return ["“", ...words.fact([name, ...terms]), "”"];
    const objects = listed(terms.map((term) => [{ name: term }]));
    return [`“${words.title(name)}”`, terms.length > 0 ? " with " : "", ...objects];
  });
}
