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
  const graph = new Graph().setGraph({ rankdir: "TB", nodesep: 22, edgesep: 14, ranksep: 44 });
  const texts = nodes.map(({ labels }) => labels.flatMap(wrapped));
  for (const [at, lines] of texts.entries()) {
    const width = Math.round(LETTER * Math.max(...lines.map(columns))) + 2 * PADDING;
    graph.setNode(`${at}`, { width, height: LINE * lines.length + 2 * PADDING });
  }
  for (const { from, to } of edges) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  // The size that dagre reports leaves out the routes of edges, which may swing past the outer boxes.
  const routes: Point[][] = edges.map(({ from, to }) => graph.edge(`${from}`, `${to}`).points);
  const places = nodes.map((_, at) => graph.node(`${at}`));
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

/** At most three lines, broken at spaces. */
function wrapped(label: string): string[] {
  const lines = label.match(new RegExp(`\\S.{0,${LONGEST_LINE - 1}}(?=\\s|$)|\\S{1,${LONGEST_LINE}}`, "gu")) ?? [""];
  return lines.length > 3 ? [...lines.slice(0, 2), `${lines[2]}…`] : lines;
}

/** East Asian letters and emoji are about twice as wide. */
function columns(line: string): number {
  return [...line].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 2 : /[A-Z]/.test(letter) ? 1.3 : 1), 0);
}

const pair = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;

/** Rounds the corners of a route. */
function curve(points: readonly Point[]): string {
  const bends = points.slice(1, -1).map((point, index, inner) => {
    const next = points[index + 2];
    const end = index === inner.length - 1 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${pair(point)} ${pair(end)}`;
  });
  return `M${pair(points[0])}${bends.join("") || `L${pair(points[1])}`}`;
}

function arrowhead(points: readonly Point[]): Shape {
  const [from, tip] = points.slice(-2);
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x);
  const barb = (turn: number): string =>
    pair({ x: tip.x + ARROW * Math.cos(angle + turn), y: tip.y + ARROW * Math.sin(angle + turn) });
  return { kind: "path", d: `M${pair(tip)}L${barb(0.42)}L${barb(-0.42)}Z`, ink: "arrow" };
}
