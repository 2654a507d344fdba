/** Boxes and arrows, laid out by dagre. */
import { Graph, layout } from "@dagrejs/dagre";
import type { Drawing, Ink, Shape, Tone } from "../document.js";

interface Labelled {
  /** Each starts a new line. The notes come last, in a fainter ink. */
  readonly labels: readonly string[];
  readonly notes?: readonly string[];
}

export interface GraphNode extends Labelled {
  readonly tone: Tone;
}

/** Between nodes, by their indices. */
export interface GraphEdge extends Partial<Labelled> {
  readonly from: number;
  readonly to: number;
  readonly bothWays: boolean;
  readonly dashed: boolean;
  readonly tone?: Tone;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

/** In pixels, for the style sheet's font of 13. There is no browser here to measure text. */
const [LETTER, LINE, PADDING, ARROW, MARGIN] = [7.2, 17, 9, 9, 4];
const LONGEST_LINE = 20;
/** An edge's label has less room, so that several fit side by side on a phone. */
const EDGE_LABEL = { longest: 16, padding: 3 };

interface Caption {
  readonly width: number;
  readonly height: number;
  readonly padding: number;
  readonly lines: readonly { readonly text: string; readonly faint?: boolean }[];
}

function captionOf({ labels = [], notes = [] }: Partial<Labelled>, padding: number, longest?: number): Caption {
  const lines = [
    ...labels.flatMap((label) => wrapped(label, longest).map((text) => ({ text }))),
    ...notes.flatMap((note) => wrapped(note).map((text) => ({ text, faint: true }))),
  ];
  const width = Math.round(LETTER * Math.max(0, ...lines.map(({ text }) => columns(text)))) + 2 * padding;
  return { width, height: LINE * lines.length + 2 * padding, padding, lines };
}

/** `x` and `y` are its top left corner. */
function boxed({ width, height, padding, lines }: Caption, { x, y }: Point, ink: Ink): Shape[] {
  const labels = lines.map(
    (line, row): Shape => ({ kind: "label", x: x + width / 2, y: y + padding + LINE * row + 13, ...line }),
  );
  return [{ kind: "box", x, y, width, height, ink }, ...labels];
}

export function drawGraph(nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Drawing {
  const graph = new Graph().setGraph({ rankdir: "TB", nodesep: 22, edgesep: 14, ranksep: 64 });
  const texts = nodes.map((node) => captionOf(node, PADDING));
  const tags = edges.map((edge) => edge.labels && captionOf(edge, EDGE_LABEL.padding, EDGE_LABEL.longest));
  for (const [at, { width, height }] of texts.entries()) graph.setNode(`${at}`, { width, height });
  for (const [at, { from, to }] of edges.entries()) {
    const tag = tags[at];
    graph.setEdge(`${from}`, `${to}`, tag ? { width: tag.width, height: tag.height, labelpos: "c" } : {});
  }
  layout(graph);
  // The size that dagre reports leaves out the routes of edges, which may swing past the outer boxes.
  const places = nodes.map((_, at) => graph.node(`${at}`));
  const tagged = edges.flatMap(({ from, to }, at) => {
    const [tag, { x, y }] = [tags[at], graph.edge(`${from}`, `${to}`)];
    return tag ? { ...tag, x, y } : [];
  });
  const routes = edges.map(({ from, to }, at): Point[] => {
    const edge = graph.edge(`${from}`, `${to}`);
    const down = Math.sign(places[to].y - places[from].y);
    // An edge runs straight behind its label.
    const bends = (edge.points as Point[])
      .slice(1, -1)
      .flatMap(({ x, y }) =>
        tags[at] && y === edge.y ? [-down, down].map((side) => ({ x, y: y + (side * edge.height) / 2 })) : { x, y },
      );
    const [start, end] = [port(places[from], bends[0]), port(places[to], bends[bends.length - 1])];
    // An edge between neighbouring ranks has nothing to go around.
    return bends.length === 1 ? [start, end] : [start, ...bends, end];
  });
  const corners = [...places, ...tagged].flatMap(({ x, y, width, height }) =>
    [-0.5, 0.5].map((side) => ({ x: x + side * width, y: y + side * height })),
  );
  const [xs, ys] = (["x", "y"] as const).map((axis) => [...corners, ...routes.flat()].map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const moved = ({ x, y }: Point): Point => ({ x: Math.round(x - left), y: Math.round(y - top) });
  const arrows = edges.flatMap(({ bothWays, dashed, tone }, at): Shape[] => {
    const points = routes[at].map(moved);
    const heads = [points, ...(bothWays ? [points.toReversed()] : [])].map(arrowhead);
    return [{ kind: "path", d: curve(points), ink: tone ?? "edge", dashed }, ...heads];
  });
  const boxes = [...texts, ...tagged].flatMap((text, at) =>
    boxed(text, moved(corners[2 * at]), nodes.at(at)?.tone ?? "band"),
  );
  const { x: width, y: height } = moved({ x: Math.max(...xs) + MARGIN, y: Math.max(...ys) + MARGIN });
  return { width, height, shapes: [...arrows, ...boxes] };
}

/** An edge leaves a box straight up or down, since one that leaves at the side can pass behind a neighbour. */
function port({ x, y, width, height }: Point & { width: number; height: number }, bend: Point): Point {
  const along = x + 0.45 * width * Math.tanh((bend.x - x) / (1.5 * width));
  return { x: along, y: y + (Math.sign(bend.y - y) * height) / 2 };
}

/** At most three lines, broken at spaces. */
export function wrapped(label: string, longest = LONGEST_LINE): string[] {
  const lines = label.match(new RegExp(`\\S.{0,${longest - 1}}(?=\\s|$)|\\S{1,${longest}}`, "gu")) ?? [""];
  return lines.length > 3 ? [...lines.slice(0, 2), `${lines[2]}…`] : lines;
}

/** East Asian letters and emoji are about twice as wide. */
function columns(line: string): number {
  return [...line].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 2 : /[A-Z]/.test(letter) ? 1.3 : 1), 0);
}

const pair = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;

/** Passes each point upright, and runs straight under the arrowheads. */
function curve(points: readonly Point[]): string {
  const stub = Math.sign(points[1].y - points[0].y) * (ARROW - 2);
  const [first, last] = [points[0], points[points.length - 1]];
  const inner = [{ x: first.x, y: first.y + stub }, ...points.slice(1, -1), { x: last.x, y: last.y - stub }];
  const bends = inner.slice(1).map((to, at) => {
    const y = (inner[at].y + to.y) / 2;
    return `C${pair({ x: inner[at].x, y })} ${pair({ x: to.x, y })} ${pair(to)}`;
  });
  return `M${pair(first)}L${pair(inner[0])}${bends.join("")}L${pair(last)}`;
}

function arrowhead(points: readonly Point[]): Shape {
  const [from, tip] = points.slice(-2);
  return { kind: "path", d: `M${pair(tip)}l-4 ${Math.sign(from.y - tip.y) * ARROW}h8z`, ink: "arrow" };
}
