/** A picture for each state machine that has something to show and can still be followed. */
import { type Block, heading, type Inline, list, paragraph, remark, type Section } from "../document.js";
import type { Context } from "../extension.js";
import { drawGraph } from "../pictures/graph.js";
import { counted, listed, sentence } from "../words/english.js";
import { DIAGRAMS } from "./diagrams.js";
import { type Arrow, type View, type Views, viewsOf } from "./views.js";

const MOST = { states: 9, arrows: 16, labels: 3, pictures: 12, facts: 20 };

const between = ({ arrows }: View): Arrow[] => arrows.filter(({ from, to }) => from !== to);
const isLegible = (view: View): boolean => view.states.length <= MOST.states && between(view).length <= MOST.arrows;

export async function statesSection(context: Context): Promise<Section> {
  const found = await viewsOf(context, context.words, context.contribution.listsEveryCapability === true);
  return { id: "states", title: "What objects go through", blocks: found.views.length > 0 ? blocksOf(found) : [] };
}

function blocksOf({ views, complete, proved, problem }: Views): Block[] {
  // One fact that changes in one direction takes a sentence, and no picture.
  const oneWay = views.filter((view) => view.single && between(view).length === 1);
  const drawn = views
    .filter((view) => !oneWay.includes(view) && isLegible(view))
    .sort((a, b) => Number(a.single) - Number(b.single))
    .slice(0, MOST.pictures);
  const facts = oneWay.slice(0, MOST.facts);
  const shown = [...drawn, ...facts];
  const left = views.length - shown.length;
  const sources: Block[] = [
    { kind: "code", title: "states.mmd", language: "mermaid", text: DIAGRAMS.mermaid(shown) },
    remark([{ code: "assay report --states dot" }, " prints the same for Graphviz."]),
  ];
  const blocks: (Block | false)[] = [
    drawn.length > 0 &&
      paragraph([
        "Each picture follows one object. A box is a state that it can be in, and an arrow names the capabilities that can move it. ",
        ...(problem === undefined
          ? ["If it starts in one box of a picture, it stays in one at a time."]
          : [
              "From the start of problem ",
              { name: problem },
              " on, it is in one box of each of its pictures at a time.",
            ]),
      ]),
    !proved && remark("This shows the model, which may lack something that the agent can do."),
    ...[...new Set(drawn.map(({ title }) => title))].flatMap((title) => [
      heading(title),
      ...drawn.filter((view) => view.title === title).map(figure),
    ]),
    ...(facts.length > 0 ? [heading("Facts that change in one direction"), list(facts.map(told))] : []),
    left > 0 &&
      remark([
        `Left out, as too dense or too many: ${counted(left, "picture")}. `,
        { code: "assay report --states dot" },
        " prints them all.",
      ]),
    !complete && remark("The model is too large to look for all such pictures."),
    shown.length > 0 && { kind: "details", summary: "For Mermaid and Graphviz", blocks: sources },
  ];
  return blocks.filter((block) => block !== false);
}

function told(view: View): Inline[] {
  const [{ to, capabilities, final }] = between(view);
  const names = listed(
    capabilities.map((title) => `“${title}”`),
    MOST.labels,
  );
  return sentence([...names, ` can bring it about that ${view.states[to]} (${final})`]);
}

function few(titles: readonly string[]): readonly string[] {
  return titles.length > MOST.labels
    ? [...titles.slice(0, MOST.labels - 1), `or ${titles.length - MOST.labels + 1} more`]
    : titles;
}

function figure(view: View): Block {
  const { title, states, arrows } = view;
  const nodes = states.map((state, at) => ({
    labels: [state],
    notes: few(arrows.find(({ from, to }) => from === at && to === at)?.capabilities ?? []).map((one) => `↻ ${one}`),
    tone: "neutral" as const,
  }));
  const edges = between(view).map(({ from, to, capabilities, unsure, final }) => ({
    from,
    to,
    bothWays: false,
    dashed: unsure,
    tone: final ? ("contradicted" as const) : undefined,
    labels: few(capabilities.map((one, at) => (at > 0 ? `or: ${one}` : one))),
    notes: final ? [`✕ ${final}`] : [],
  }));
  const caption = [
    `The states of ${title.replace(/^A/, "a")}.`,
    edges.length < arrows.length && "↻ keeps it in the same state, though the other objects in that may change.",
    edges.some(({ tone }) => tone) && "After a step marked ✕, nothing in the model brings it back to where it was.",
    edges.some(({ dashed }) => dashed) && "A dashed arrow rests on a capability that is not settled.",
  ];
  const rows = arrows.map(({ from, to, capabilities, unsure, final }) => [
    states[from],
    [...listed(capabilities, 2 * MOST.facts), unsure ? " (not settled)" : ""],
    final ? `${states[to]} (${final})` : states[to],
  ]);
  return {
    kind: "figure",
    caption: caption.filter(Boolean).join(" "),
    drawing: drawGraph(nodes, edges),
    instead: [{ kind: "table", head: ["Before", "Capability", "Afterwards"], rows }],
  };
}
