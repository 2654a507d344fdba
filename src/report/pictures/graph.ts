/** Boxes and arrows, laid out by dagre. */
import { Graph, layout } from "@dagrejs/dagre";
import type { Drawing, Shape, Tone } from "../document.js";

export interface GraphNode {
  /** Each starts a new line. */
  readonly labels: readonly string[];
  readonly tone: Tone;
}

/** Between nodes, by their indices. */
export interface GraphEdge {
  readonly from: number;
  readonly to: number;
  readonly bothWays: boolean;
  readonly dashed: boolean;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

/** In pixels, for the style sheet's font of 13. There is no browser here to measure text. */
const [LETTER, LINE, PADDING, ARROW, MARGIN] = [7.2, 17, 9, 9, 4];
const LONGEST_LINE = 20;

export function drawGraph(nodes: readonly GraphNode[], edges: readonly GraphEdge[]): Drawing {
  const graph = new Graph().setGraph({ rankdir: "TB", nodesep: 22, edgesep: 14, ranksep: 64 });
  const texts = nodes.map(({ labels }) => labels.flatMap((label) => wrapped(label)));
  for (const [at, lines] of texts.entries()) {
    const width = Math.round(LETTER * Math.max(...lines.map(columns))) + 2 * PADDING;
    graph.setNode(`${at}`, { width, height: LINE * lines.length + 2 * PADDING });
  }
  for (const { from, to } of edges) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  // The size that dagre reports leaves out the routes of edges, which may swing past the outer boxes.
  const places = nodes.map((_, at) => graph.node(`${at}`));
  const routes = edges.map(({ from, to }): Point[] => {
    const bends: Point[] = graph.edge(`${from}`, `${to}`).points.slice(1, -1);
    const [start, end] = [port(places[from], bends[0]), port(places[to], bends[bends.length - 1])];
    // An edge between neighbouring ranks has nothing to go around.
    return bends.length === 1 ? [start, end] : [start, ...bends, end];
  });
  const corners = places.flatMap(({ x, y, width, height }) =>
    [-0.5, 0.5].map((side) => ({ x: x + side * width, y: y + side * height })),
  );
  const [xs, ys] = (["x", "y"] as const).map((axis) => [...corners, ...routes.flat()].map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const moved = ({ x, y }: Point): Point => ({ x: Math.round(x - left), y: Math.round(y - top) });
  const arrows = edges.flatMap(({ bothWays, dashed }, at): Shape[] => {
    const points = routes[at].map(moved);
    const heads = [points, ...(bothWays ? [points.toReversed()] : [])].map(arrowhead);
    return [{ kind: "path", d: curve(points), ink: "edge", dashed }, ...heads];
  });
  const boxes = texts.flatMap((lines, at): Shape[] => {
    const [{ width, height }, { x, y }] = [places[at], moved(corners[2 * at])];
    const label = (text: string, row: number): Shape => ({
      kind: "label",
      x: x + width / 2,
      y: y + PADDING + LINE * row + 13,
      text,
    });
    return [{ kind: "box", x, y, width, height, ink: nodes[at].tone }, ...lines.map(label)];
  });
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
