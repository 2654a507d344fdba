/** The evidence for one claim: the attempts that decide it, cut down to the facts about their own objects. */

import { type Atom, type Literal, literalOf, substitute } from "../../core/atom.js";
import { bind } from "../../core/vocabulary.js";
import type { StoredCapability, StoredClaim } from "../../folder/read.js";
import type { EvidenceStep } from "../../formats/assessment.js";
import { type Block, type Inline, list, type Panel, paragraph, plain, remark, type Text } from "../document.js";
import { counted, listed, sentence } from "../words/english.js";
import { type Attempt, placeOf } from "./attempt.js";
import type { EvidenceContext } from "./context.js";

/** More conditions than this are summed up in one line, as far as they were met. */
const MOST_CONDITIONS = 6;
const MOST_CITATIONS = 6;

export interface Exhibit extends Attempt {
  readonly place: string;
  ground(atom: Atom): Atom;
}

/** The cited attempts at this capability. A proof may cite steps of others too. */
export function exhibitsOf(
  context: EvidenceContext,
  capability: StoredCapability,
  cited: readonly EvidenceStep[],
): Exhibit[] {
  return cited.flatMap((citation) => {
    const attempt = context.witness.attempt(citation);
    if (attempt?.step[0] !== capability.name) return [];
    const binding = bind(capability, attempt.step.slice(1));
    return { ...attempt, place: placeOf(citation), ground: (atom: Atom) => substitute(atom, binding) };
  });
}

export function evidenceFor(context: EvidenceContext, capability: StoredCapability, claim: StoredClaim): Block[] {
  const exhibits = exhibitsOf(context, capability, claim.evidence);
  const literal = literalOf(claim.literal);
  const shown = (claim.part === "effect" ? change : contrast)(context, capability, literal, exhibits);
  const doubt = claim.status === "open" ? "The evidence does not settle this" : "This is not proved";
  const reason = claim.reason ? [": ", ...context.words.reason(capability, claim.reason)] : [];
  const why = claim.status === "proved" ? [] : [paragraph(sentence([doubt, ...reason]))];
  return [...why, ...shown, ...citations(claim, exhibits)];
}

/** A proved condition rests on a failure, and on the other steps that leave it only one cause. */
function citations({ part, status, evidence }: StoredClaim, exhibits: readonly Exhibit[]): Block[] {
  const places = evidence.map(placeOf);
  const failures = exhibits.filter(({ worked }) => !worked).map(({ place }) => place);
  const others = places.filter((place) => !failures.includes(place));
  const named = (some: readonly string[]): Inline[] => listed(some, MOST_CITATIONS);
  if (part === "precondition" && status === "proved" && failures.length > 0 && others.length > 0)
    return [
      remark(["It failed in ", ...named(failures), ". These steps rule out any other cause: ", ...named(others), "."]),
    ];
  return places.length > 0 ? [remark(["This rests on: ", ...named(places), "."])] : [];
}

export function attemptPanel(
  context: EvidenceContext,
  capability: StoredCapability,
  exhibit: Exhibit,
  blocks: Block[],
): Panel {
  const roles = context.words.objectsInRoles(capability, exhibit.step);
  const said = exhibit.message ? [paragraph(`The agent said: “${exhibit.message}”`)] : [];
  return {
    title: `${exhibit.outcome ?? (exhibit.worked ? "Worked" : "Failed")}: ${exhibit.place}`,
    tone: exhibit.worked ? "proved" : "contradicted",
    blocks: [...(roles.length > 0 ? [remark(["With ", ...roles, "."])] : []), ...blocks, ...said],
  };
}

function contrast(
  context: EvidenceContext,
  capability: StoredCapability,
  literal: Literal,
  exhibits: Exhibit[],
): Block[] {
  const meets = (exhibit: Exhibit, { atom, positive }: Literal): boolean =>
    exhibit.before(exhibit.ground(atom)) === positive;
  if (exhibits.length === 0) return [];
  const others = heldLiterals(capability, "precondition").filter(({ atom }) => `${atom}` !== `${literal.atom}`);
  const failed = exhibits.find((one) => !one.worked && !meets(one, literal));
  const worked = successWhere(context, capability, exhibits, (one) => meets(one, literal), failed);
  const panels = [failed, worked].flatMap((exhibit) => {
    if (!exhibit) return [];
    const fact = ({ atom }: Literal): Text => markedFact(context, exhibit, "before", atom);
    const rest = others.length > MOST_CONDITIONS ? others.filter((other) => !meets(exhibit, other)) : others;
    const met = others.length - rest.length;
    const items = [[{ strong: plain(fact(literal)) }], ...rest.slice(0, MOST_CONDITIONS).map(fact)];
    if (rest.length > MOST_CONDITIONS) items.push(`… and ${rest.length - MOST_CONDITIONS} more.`);
    if (met > 0) items.push(`${rest.length > 0 ? "" : "All "}${counted(met, "other condition")} held.`);
    return workedOut(
      attemptPanel(context, capability, exhibit, [remark("Before:"), list(items)]),
      exhibit,
      exhibit.stateBefore,
    );
  });
  return panels.length > 0 ? [{ kind: "panels", panels }] : [];
}

function heldLiterals({ claims }: StoredCapability, part: StoredClaim["part"]): Literal[] {
  return claims.filter((claim) => claim.holds && claim.part === part).map(({ literal }) => literalOf(literal));
}

/** A success that fits, cited or not. Beside another attempt, it is the one that shares the most objects with it. */
export function successWhere(
  context: EvidenceContext,
  capability: StoredCapability,
  cited: readonly Exhibit[],
  fits: (exhibit: Exhibit) => boolean,
  beside?: Exhibit,
): Exhibit | undefined {
  if (cited.length === 0) return undefined;
  const find = (exhibits: readonly Exhibit[]): Exhibit | undefined => exhibits.find((one) => one.worked && fits(one));
  const others = (): Exhibit[] => exhibitsOf(context, capability, context.witness.successes?.(capability.name) ?? []);
  if (!beside) return find(cited) ?? find(others());
  const distance = ({ step }: Exhibit): number => step.filter((term, at) => term !== beside.step[at]).length;
  return find([...cited, ...others()].sort((a, b) => distance(a) - distance(b)));
}

function change(
  context: EvidenceContext,
  capability: StoredCapability,
  literal: Literal,
  exhibits: Exhibit[],
): Block[] {
  const { atom, positive } = literal;
  const ending = exhibits.filter((one) => one.worked && one.after(one.ground(atom)) === positive);
  const deletes = heldLiterals(capability, "effect").filter((effect) => !effect.positive);
  const changed = successWhere(
    context,
    capability,
    exhibits,
    (one) => one.before(one.ground(atom)) === !positive && one.after(one.ground(atom)) === positive,
  );
  const addedBack = ending.find(
    (one) => positive && deletes.some((other) => `${one.ground(other.atom)}` === `${one.ground(atom)}`),
  );
  const exhibit = changed ?? addedBack;
  if (!exhibit) return [];
  const lead = workedIn(context, capability, exhibit);
  if (!changed) {
    const kept =
      "With these objects another effect removes this very fact, and yet it was true afterwards. So it was put back.";
    return [lead, paragraph(kept)];
  }
  return [
    lead,
    beforeAndAfter(exhibit, (side) => [paragraph([{ strong: plain(markedFact(context, exhibit, side, atom)) }])]),
  ];
}

export function workedIn({ words }: EvidenceContext, capability: StoredCapability, { step, place }: Exhibit): Block {
  const roles = words.objectsInRoles(capability, step);
  return paragraph([`It worked in ${place}`, roles.length > 0 ? ", with " : "", ...roles, "."]);
}

export function beforeAndAfter(exhibit: Exhibit, blocks: (side: "before" | "after") => Block[]): Block {
  const panels = [
    workedOut({ title: "Before", blocks: blocks("before") }, exhibit, exhibit.stateBefore),
    workedOut({ title: "After", blocks: blocks("after") }, exhibit, exhibit.stateAfter),
  ];
  return { kind: "panels", panels };
}

export function factText({ words }: EvidenceContext, atom: Atom, lookUp: Attempt["before"]): Text {
  const value = lookUp(atom);
  return sentence(value === undefined ? ["not on record: whether ", ...words.fact(atom)] : words.fact(atom, value));
}

/** A fact about the capability's parameters, with a mark if a trace does not show its value. */
function markedFact(context: EvidenceContext, exhibit: Exhibit, side: "before" | "after", lifted: Atom): Text {
  const atom = exhibit.ground(lifted);
  const value = exhibit[side](atom);
  if (value === undefined || !exhibit.inferred?.(side, atom)) return factText(context, atom, exhibit[side]);
  return sentence([...context.words.fact(atom, value), " (inferred, not seen)"]);
}

/** Marks a panel whose facts are from the middle of a query. A trace's are marked one by one. */
function workedOut(panel: Panel, { inferred }: Exhibit, state: Attempt["stateBefore"]): Panel {
  return state || inferred ? panel : { ...panel, title: `${panel.title} (inferred)` };
}
