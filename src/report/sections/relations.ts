import { type Block, heading, type Inline, paragraph, type Section } from "../document.js";
import type { Context } from "../extension.js";
import { drawGraph, type GraphEdge } from "../pictures/graph.js";
import { type Relation, relationsOf } from "../relations.js";
import { listed } from "../words/english.js";
import { CAPABILITY_BADGES, linkTo } from "./capabilities.js";

/** Past this, a picture shows nothing that can be followed, and its layout is slow. */
const MOST_ARROWS = 70;
const MOST_LABELS = 5;
const MOST_LINKS = 30;

export function relationsSection(context: Context): Section {
  const { enables, undoes } = relationsOf(context.record.capabilities, context.vocabulary);
  const blocks = [
    ...picture(
      context,
      enables,
      "enable",
      "An arrow means that an effect of one capability is a condition of the other.",
    ),
    ...picture(context, undoes, "undo", "Two capabilities are joined if each reverses some effect of the other."),
  ];
  return { id: "relations", title: "How they connect", blocks };
}

function picture(context: Context, relations: readonly Relation[], verb: string, meaning: string): Block[] {
  if (relations.length === 0) return [];
  const { capabilities } = context.record;
  const title = heading(`Which can ${verb} which`);
  const outgoing = capabilities.map((): Relation[] => []);
  for (const relation of relations) outgoing[relation.from].push(relation);
  const rows = capabilities.flatMap(({ name }, at) => {
    const targets = outgoing[at].map(({ to, proved }): Inline[] => [
      context.words.title(capabilities[to].name),
      proved ? "" : " (not proved)",
    ]);
    return targets.length > 0 ? [[[linkTo(context, name)], listed(targets, MOST_LINKS)]] : [];
  });
  const table: Block = { kind: "table", head: ["Capability", `Can ${verb}`], rows };
  const groups = alike(relations, (at) => capabilities[at].status);
  const edges = edgesBetween(groups, relations);
  if (edges.length > MOST_ARROWS || groups.length > MOST_ARROWS) {
    return [
      title,
      paragraph("There are too many links to draw."),
      { kind: "details", summary: "The links as a table", blocks: [table] },
    ];
  }
  const nodes = groups.map((members) => {
    const titles = members.map((at) => context.words.title(capabilities[at].name));
    const labels =
      titles.length > MOST_LABELS
        ? [...titles.slice(0, MOST_LABELS - 1), `and ${titles.length - MOST_LABELS + 1} more`]
        : titles;
    const inner = relations.filter(({ from, to }) => members.includes(from) && members.includes(to)).length;
    if (inner > 0)
      labels.push(inner === members.length * (members.length - 1) ? `↻ ${verb} each other` : "↻ linked in part");
    return { labels, tone: CAPABILITY_BADGES[capabilities[members[0]].status].tone };
  });
  const caption = [
    meaning,
    edges.some(({ dashed }) => dashed) && "A dashed arrow rests on a claim that is not proved.",
    groups.some(({ length }) => length > 1) && "Capabilities with the same links share a box.",
  ];
  return [
    title,
    { kind: "figure", caption: caption.filter(Boolean).join(" "), drawing: drawGraph(nodes, edges), instead: [table] },
  ];
}

/** A few capabilities get a box each. Of many, those with the same links to all the others share one. */
function alike(relations: readonly Relation[], kindOf: (at: number) => string): number[][] {
  const linked = [...new Set(relations.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  if (linked.length <= 10) return linked.map((at) => [at]);
  const key = (from: number, to: number): number => from * (linked[linked.length - 1] + 1) + to;
  const links = new Map(relations.map(({ from, to, proved }) => [key(from, to), proved]));
  const link = (from: number, to: number): boolean | undefined => links.get(key(from, to));
  const twins = (one: number, other: number): boolean =>
    kindOf(one) === kindOf(other) &&
    linked.every(
      (third) =>
        third === one ||
        third === other ||
        (link(one, third) === link(other, third) && link(third, one) === link(third, other)),
    );
  const groups: number[][] = [];
  for (const at of linked) {
    const group = groups.find((members) => members.every((member) => twins(member, at)));
    if (group) group.push(at);
    else if (groups.push([at]) > MOST_ARROWS) return linked.map((one) => [one]);
  }
  return groups.flatMap((members) => (members.length === 2 ? members.map((at) => [at]) : [members]));
}

/** Two opposite arrows of one style become one with two heads. */
function edgesBetween(groups: readonly number[][], relations: readonly Relation[]): GraphEdge[] {
  const groupOf = new Map(groups.flatMap((members, at) => members.map((member) => [member, at] as const)));
  const edges = new Map<string, GraphEdge>();
  for (const relation of relations) {
    const [from, to] = [relation.from, relation.to].map((at) => groupOf.get(at) as number);
    if (from === to) continue;
    const [dashed, back] = [!relation.proved, edges.get(`${to} ${from}`)];
    if (back?.dashed === dashed) edges.set(`${to} ${from}`, { ...back, bothWays: true });
    else edges.set(`${from} ${to}`, edges.get(`${from} ${to}`) ?? { from, to, dashed, bothWays: false });
  }
  return [...edges.values()];
}
