/** The evidence for a claim, with what the agent did in place of a step that it missed. */

import type { Atom } from "../../../core/atom.js";
import type { StoredCapability, StoredClaim } from "../../../folder/read.js";
import type { Citation } from "../../../formats/discovery.js";
import { type Block, type Inline, list, paragraph, remark } from "../../document.js";
import { valuesIn } from "../../evidence/attempt.js";
import { evidenceFor } from "../../evidence/exhibits.js";
import type { Context } from "../../extension.js";
import { counted, listed, sentence } from "../../words/english.js";
import type { Findings } from "./findings.js";
import { shortfallOf, traceOf } from "./witness.js";

const MOST_STEPS = 8;
const MOST_FACTS = 3;

export function evidenceBlocks(
  context: Context,
  findings: Findings,
  capability: StoredCapability,
  claim: StoredClaim,
): Block[] {
  const missed = (claim.evidence as unknown as Citation[]).find((citation) => citation.missed);
  const standard = evidenceFor(context, capability, claim);
  if (!missed) return standard;
  const caveat = "This shows a condition only if the agent takes the direct step whenever it can.";
  const shown = standard.findIndex(({ kind }) => kind === "panels") + 1;
  return [...standard.toSpliced(shown, 0, ...missedBlocks(context, findings, missed)), remark(caveat)];
}

/** What a `reach` asked for, and the way that the agent went. */
export function missedBlocks(context: Context, findings: Findings, citation: Citation): Block[] {
  const trace = traceOf(findings, citation);
  const steps = counted(trace.length - 1, "step");
  const gaveUp = trace.length > 1 ? `It gave up after ${steps}.` : "It gave up without changing anything.";
  const { achieved, differing } = shortfallOf(findings, citation);
  const atEnd = valuesIn(trace.at(-1) ?? []);
  const said = (atoms: readonly Atom[]): Inline[] =>
    listed(
      atoms.map((atom) => context.words.fact(atom, atEnd(atom))),
      MOST_FACTS,
    );
  const partly = [
    "It got so far that ",
    ...said(achieved),
    ", but the result differed from the target in this: ",
    ...said(differing),
    ".",
  ];
  const outcome =
    citation.missed === "detour"
      ? [`It got there only by a detour of ${steps}.`]
      : achieved.length > 0 && differing.length > 0
        ? partly
        : [gaveUp];
  const opening = paragraph([`Query ${citation.query} asked the agent for the result of just this step. `, ...outcome]);
  const way = trace
    .slice(1, MOST_STEPS + 1)
    .map((state, at) => [
      `Step ${at + 1}: `,
      ...sentence(listed(changeInWords(context, trace[at], state), MOST_FACTS)),
    ]);
  const more = trace.length - 1 - way.length;
  const blocks = [list(more > 0 ? [...way, `… and ${more} more.`] : way)];
  return way.length > 0 ? [opening, { kind: "details", summary: "The way it went", blocks }] : [opening];
}

/** What became true, or else what ceased to be. */
function changeInWords({ words }: Context, before: readonly Atom[], after: readonly Atom[]): Inline[][] {
  const [was, is] = [valuesIn(before), valuesIn(after)];
  const added = after.filter((atom) => !was(atom)).map((atom) => words.fact(atom));
  return added.length > 0 ? added : before.filter((atom) => !is(atom)).map((atom) => words.fact(atom, false));
}
