import { type Atom, atomKey } from "../../core/atom.js";
import { causeOf } from "../../folder/findings.js";
import type { StoredCapability } from "../../folder/read.js";
import type { EvidenceStep } from "../../formats/assessment.js";
import { Candidates } from "../../lifted/candidates.js";
import { type Block, inlines, list, paragraph, plain, remark, type Text } from "../document.js";
import { assumptionWords } from "../words/assumptions.js";
import { counted, sentence } from "../words/english.js";
import { valuesIn } from "./attempt.js";
import type { EvidenceContext } from "./context.js";
import { attemptPanel, beforeAndAfter, type Exhibit, exhibitsOf, factText, workedIn } from "./exhibits.js";
import { atomsNamed, inWords } from "./explanation.js";

const MOST_ATTEMPTS = 4;
const MOST_FACTS = 5;
const MOST_FOLDED = 12;

/** Why no model fits a capability, with the attempts that show it. */
export function contradictionBlocks(context: EvidenceContext, capability: StoredCapability): Block[] {
  const { explanation = "", evidence = [] } = capability.contradiction ?? {};
  const exhibits = exhibitsOf(context, capability, evidence).slice(0, MOST_ATTEMPTS);
  const named = atomsNamed(context, explanation);
  const broken = brokenBy(context, capability, exhibits);
  const [first] = exhibits;
  const alone = exhibits.length === 1 && changesOf(first).length > 0;
  return [
    paragraph([{ strong: plain(sentence(causeOf(capability))) }, " ", ...inWords(context, explanation)]),
    ...(alone ? oneStep(context, capability, first, named) : comparison(context, capability, exhibits, named)),
    ...(broken ? [paragraph(["This breaks one assumption: “", ...inlines(assumptionWords(broken)), "”"])] : []),
    paragraph("The sentences below are only a guess. Do not rely on them."),
  ];
}

function brokenBy(
  { record }: EvidenceContext,
  { contradiction }: StoredCapability,
  exhibits: readonly Exhibit[],
): string | undefined {
  if (contradiction?.cause === "unknown" || exhibits.length === 0) return undefined;
  const ofRules = exhibits.every(({ worked }) => worked) ? "unconditional-effects" : "conjunctive-preconditions";
  const suspects = contradiction?.cause === "chance" ? ["deterministic", "fails-at-random"] : [ofRules];
  return record.assumptions.find((assumption) => suspects.includes(assumption));
}

const distinct = (atoms: readonly Atom[]): Atom[] => [...new Map(atoms.map((atom) => [atomKey(atom), atom])).values()];

/** Says a fact as it was, in bold if the explanation names it. */
function sayer(context: EvidenceContext, named: readonly Atom[], lookUp: Exhibit["before"]): (atom: Atom) => Text {
  const isNamed = valuesIn(named);
  return (atom) =>
    isNamed(atom) ? [{ strong: plain(factText(context, atom, lookUp)) }] : factText(context, atom, lookUp);
}

/** A step that is wrong all by itself. */
function oneStep(
  context: EvidenceContext,
  capability: StoredCapability,
  exhibit: Exhibit,
  named: readonly Atom[],
): Block[] {
  const changes = changesOf(exhibit);
  const shown = distinct([...named.filter(valuesIn(changes)), ...changes]);
  return [
    workedIn(context, capability, exhibit),
    beforeAndAfter(exhibit, (side) => facts("", shown, sayer(context, named, exhibit[side]))),
  ];
}

/** Attempts side by side, cut down to the facts that the explanation names and those about their own objects that differ. */
function comparison(
  context: EvidenceContext,
  capability: StoredCapability,
  exhibits: readonly Exhibit[],
  named: readonly Atom[],
): Block[] {
  if (exhibits.length === 0) return [];
  const { atoms, count } = new Candidates(context.vocabulary, capability);
  const own = atoms.slice(0, count);
  const varies = (atomOf: (exhibit: Exhibit) => Atom): boolean =>
    [true, false].every((value) => exhibits.some((one) => one.before(atomOf(one)) === value));
  const isNamed = valuesIn(named);
  const isDeciding = (atom: Atom): boolean => exhibits.some(({ ground }) => isNamed(ground(atom)));
  const lifted = own.filter((atom) => varies(({ ground }) => ground(atom)));
  const isOwn = valuesIn(exhibits.flatMap(({ ground }) => own.map(ground)));
  const foreign = named.filter((atom) => !isOwn(atom) && varies(() => atom));
  const telling = new Set(differing(exhibits.map(changesOf)).map(atomKey));
  const panels = exhibits.map((exhibit) => {
    const deciding = [...foreign, ...lifted.filter(isDeciding).map(exhibit.ground)];
    const shown = distinct([...deciding, ...lifted.map(exhibit.ground)]);
    const isShown = valuesIn(shown);
    const [nearest = []] = exhibits
      .filter((other) => other !== exhibit)
      .map((other) => differing([exhibit.stateBefore, other.stateBefore]))
      .sort((a, b) => a.length - b.length);
    const rest = nearest.filter((atom) => !isShown(atom) && exhibit.before(atom));
    const others = facts("", rest, (atom) => factText(context, atom, exhibit.before), MOST_FOLDED);
    const summary = `${counted(rest.length, "other fact")} true only here`;
    return attemptPanel(context, capability, exhibit, [
      ...facts("Before:", shown, sayer(context, deciding, exhibit.before)),
      ...(exhibits.every(({ worked }) => worked) ? outcome(context, exhibit, telling) : []),
      ...(rest.length > 0 ? [{ kind: "details", summary, blocks: others } as const] : []),
    ]);
  });
  return [{ kind: "panels", panels }];
}

/** Some attempts side by side, each with what it changed. */
export function outcomePanels(
  context: EvidenceContext,
  capability: StoredCapability,
  cited: readonly EvidenceStep[],
): Block[] {
  const exhibits = exhibitsOf(context, capability, cited).slice(0, MOST_ATTEMPTS);
  const telling = new Set(differing(exhibits.map(changesOf)).map(atomKey));
  const panels = exhibits.map((exhibit) =>
    attemptPanel(context, capability, exhibit, outcome(context, exhibit, telling)),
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

export function facts(title: string, atoms: readonly Atom[], text: (atom: Atom) => Text, most = MOST_FACTS): Block[] {
  const more = atoms.length > most ? [`… and ${atoms.length - most} more.`] : [];
  if (atoms.length === 0) return [];
  return [...(title ? [remark(title)] : []), list([...atoms.slice(0, most).map(text), ...more])];
}

/** The atoms that are in some of the recorded states and not in all. */
export function differing(states: readonly (readonly Atom[] | undefined)[]): Atom[] {
  const maps = states.flatMap((state) => (state ? new Map(state.map((atom) => [atomKey(atom), atom])) : []));
  const all = new Map(maps.flatMap((map) => [...map]));
  return [...all].filter(([key]) => !maps.every((map) => map.has(key))).map(([, atom]) => atom);
}
