/** Where the vocabulary is too coarse: the two queries that it cannot tell apart. */
import type { Citation } from "../../../formats/discovery.js";
import { type Block, heading, list, type Panel, paragraph, remark, type Section } from "../../document.js";
import { placeOf, valuesIn } from "../../evidence/attempt.js";
import { factText } from "../../evidence/exhibits.js";
import type { Context } from "../../extension.js";
import { linkTo } from "../capabilities.js";
import { missedBlocks } from "./evidence.js";
import type { Findings } from "./findings.js";
import { attemptAt } from "./witness.js";

const MOST_EXAMPLES = 10;
const MOST_FACTS = 8;

/** A contradicted capability shows that the vocabulary is at fault. For any other, the search may be. */
const PARTS = [
  {
    id: "coarse",
    proved: true,
    title: "Where the vocabulary is too coarse",
    advice:
      "The agent behaved differently in situations that look alike in the kinds of fact that Assay was given. If it heeds something else, add a kind of fact (a predicate) for that and run the discovery again. Otherwise it acts by chance, or does not always take the direct step.",
  },
  {
    id: "unexplained",
    proved: false,
    title: "Where no condition was found",
    advice:
      "Assay found no condition that tells these steps apart. One may exist, or a kind of fact may be missing from the vocabulary.",
  },
];

export function coarseSections(context: Context, findings: Findings): Section[] {
  const contradicted = context.record.capabilities.filter(({ status }) => status === "contradicted");
  return PARTS.map(({ id, proved, title, advice }) => {
    const ambiguities = findings.discovery.ambiguities.filter(
      ({ capability }) => contradicted.some(({ name }) => name === capability) === proved,
    );
    const examples = ambiguities.slice(0, MOST_EXAMPLES).flatMap((one) => example(context, findings, one));
    const more = ambiguities.length - MOST_EXAMPLES;
    if (more > 0) examples.push(paragraph([{ code: "assessment.json" }, ` lists ${more} more.`]));
    return { id, title, blocks: examples.length > 0 ? [paragraph(advice), ...examples] : [] };
  });
}

function example(
  context: Context,
  findings: Findings,
  { capability: name, kind, taken, missed }: Findings["discovery"]["ambiguities"][number],
): Block[] {
  const capability = context.record.capabilities.find((one) => one.name === name);
  const panel = (citation: Citation, other: Citation): Panel => {
    const [attempt, contrast] = [citation, other].map((one) => attemptAt(findings, name, one));
    const state = attempt.stateBefore ?? [];
    const shared = valuesIn(contrast.stateBefore ?? []);
    const roles = capability ? context.words.objectsInRoles(capability, attempt.step) : [];
    const about = state.filter((atom) => atom.slice(1).every((object) => citation.args.includes(object)));
    const rest = state.filter((atom) => !shared(atom) && !about.includes(atom));
    const facts = (title: string, atoms: typeof about): Block[] => {
      const items = atoms.slice(0, MOST_FACTS).map((atom) => factText(context, atom, attempt.before));
      if (atoms.length > MOST_FACTS) items.push(`… and ${atoms.length - MOST_FACTS} more.`);
      return items.length > 0 ? [remark(title), list(items)] : [];
    };
    return {
      title: `${attempt.outcome ?? "Worked"}: ${placeOf(citation)}`,
      tone: attempt.worked ? "proved" : "contradicted",
      blocks: [
        ...(roles.length > 0 ? [remark(["With ", ...roles, "."])] : []),
        ...facts("True of these objects:", about),
        ...facts("Elsewhere, true only here:", rest),
      ],
    };
  };
  const alike =
    kind === "same-state"
      ? "Every fact was the same both times"
      : "The same facts held of the objects involved both times";
  return [
    heading(context.words.title(name)),
    paragraph([`${alike}, yet “`, linkTo(context, name), "” was done only once."]),
    { kind: "panels", panels: [panel(taken, missed), panel(missed, taken)] },
    ...missedBlocks(context, findings, missed),
  ];
}
