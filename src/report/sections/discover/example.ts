/** A before and an after picture of one step: as the agent drew them, or else as a diagram of objects and facts. */
import { type Atom, atomKey, EQUALS, literalOf, substitute } from "../../../core/atom.js";
import { bind } from "../../../core/vocabulary.js";
import type { StoredCapability } from "../../../folder/read.js";
import { type Block, list, plain, remark, type Tone } from "../../document.js";
import { placeOf } from "../../evidence/attempt.js";
import type { Context } from "../../extension.js";
import { drawFacts, type FactBox } from "../../pictures/facts.js";
import { CHANGE_SWATCH, drawGrids, tagSwatch } from "../../pictures/grid.js";
import { sentence } from "../../words/english.js";
import type { Found } from "./findings.js";

type Example = Found["example"];
type Picture = NonNullable<Example["before"]>;

/** In one column of a diagram. */
const MOST_FACTS = 12;

export function exampleBlocks(context: Context, capability: StoredCapability, example: Example): Block[] {
  const roles = plain(context.words.objectsInRoles(capability, [capability.name, ...example.args]));
  const caption = `As seen in ${placeOf(example)}${roles && `, with ${roles}`}.`;
  const { before, after } = example;
  const drawn = before && after && [before, after].every(({ rows }) => rows.join("") !== "");
  // A step that the agent's pictures do not show would look like no step at all.
  if (!drawn || before.rows.join("\n") === after.rows.join("\n"))
    return [diagram(context, capability, example, caption)];
  return [pictures(context, capability, example.args, [before, after], caption)];
}

function pictures(
  { words }: Context,
  capability: StoredCapability,
  args: readonly string[],
  [before, after]: Picture[],
  caption: string,
): Block {
  const places = new Map([after, before].flatMap((picture) => Object.entries(picture.places ?? {})));
  const tags = words
    .roles(capability)
    .flatMap(({ the }, at) => {
      const place = places.get(args[at]);
      return place ? { place, role: the.replace(/^the /, "") } : [];
    })
    // "Cell B" is marked B.
    .map((tag, at) => ({ ...tag, label: / ([A-Z])$/.exec(tag.role)?.[1] ?? `${at + 1}` }));
  const { sketches, rows, key, cut } = drawGrids(before, after, tags);
  const said = cut ? `${caption} Only a part is shown.` : caption;
  const legend = key.map(({ characters, label }) => `${characters} ${label}`).join(", ");
  const text = rows[0].map(
    (row, at) => `${row}  ${at === Math.floor(rows[0].length / 2) ? "->" : "  "}  ${rows[1][at]}`,
  );
  return {
    kind: "scenes",
    scenes: ["Before", "After"].map((title, at) => ({ title, sketch: sketches[at] })),
    key: [
      ...key.filter(({ sketch }) => sketch.layers[0].marks.length > 1),
      { label: "changed", sketch: CHANGE_SWATCH },
      ...tags.map(({ label, role }) => ({ label: role, sketch: tagSwatch(label) })),
    ],
    caption: said,
    instead: [{ kind: "code", title: "Before and after", text: [...text, "", legend].join("\n") }, remark(said)],
  };
}

function diagram(
  { words }: Context,
  capability: StoredCapability,
  { args, added, deleted }: Example,
  caption: string,
): Block {
  const binding = bind(capability, args);
  const changed = new Set([...deleted, ...added].map(atomKey));
  const needed = capability.claims
    .filter(({ part, holds }) => part === "precondition" && holds)
    .map(({ literal }) => literalOf(literal))
    .map(({ atom, positive }) => ({ atom: substitute(atom, binding), positive }))
    .filter(({ atom }) => atom[0] !== EQUALS && !changed.has(atomKey(atom)));
  const box = (atom: Atom, value: boolean, tone: Tone): FactBox => ({
    text: plain(sentence(words.fact(atom, value))),
    tone,
    about: args.flatMap((object, at) => (atom.includes(object, 1) ? at : [])),
  });
  const level = ({ about }: FactBox): number => about.reduce((sum, at) => sum + at, 0) / about.length || 0;
  const [before, after] = [
    [
      ...deleted.map((atom) => box(atom, true, "neutral")),
      ...needed.map(({ atom, positive }) => box(atom, positive, "neutral")),
      ...added.map((atom) => box(atom, false, "neutral")),
    ],
    [...added.map((atom) => box(atom, true, "proved")), ...deleted.map((atom) => box(atom, false, "contradicted"))],
  ];
  const shown = (boxes: FactBox[]): FactBox[] => boxes.slice(0, MOST_FACTS).sort((a, b) => level(a) - level(b));
  const cut = Math.max(before.length, after.length) > MOST_FACTS ? " Only a part is shown." : "";
  const panel = (title: string, boxes: FactBox[]) => ({
    title,
    blocks: [list(boxes.map(({ text }) => text))],
  });
  return {
    kind: "figure",
    caption: `${caption} Green marks a fact gained, and red a fact lost.${cut}`,
    drawing: drawFacts(shown(before), args, shown(after)),
    instead: [{ kind: "panels", panels: [panel("Before", before), panel("After", after)] }, remark(caption)],
  };
}
