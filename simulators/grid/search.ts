// Best-first search over events: a walk, and then one key press that changes the board.
// It finds out what a key does by pressing it, so it serves every game.
import {
  type Board,
  DIRECTIONS,
  type Direction,
  type Key,
  neighbour,
  OUTSIDE,
  press,
  type Rules,
  WALL,
} from "./board.js";

export interface Errand {
  done(board: Board): boolean;
  /** Guides the search: lower is nearer. */
  distance?(board: Board): number;
  /** Where the player must stand in the end. */
  readonly finish?: number;
  /** The cells of ground on which "use" is worth trying. */
  spots?(board: Board): readonly number[];
}

export interface Route {
  readonly keys: readonly Key[];
  readonly board: Board;
}

interface Node {
  readonly board: Board;
  readonly cost: number;
  /** Worked out only for the route that wins. */
  keys(): Key[];
}

/** After this many boards the agent gives up, so that a hopeless target costs milliseconds. */
const PATIENCE = 120;
/** The keys that one unit of distance is taken to cost. */
const GREED = 8;

/** Of the routes with one event or none, it returns the shortest: the agent takes a direct step when there is one. */
export function search(rules: Rules, start: Board, errand: Errand): Route | undefined {
  const seen = new Set<string>();
  const open: { node: Node; rank: number }[] = [];
  let fresh: Node[] = [{ board: start, cost: 0, keys: () => [] }];
  for (let expanded = 0; expanded <= PATIENCE; expanded++) {
    const [best] = fresh.flatMap((node) => finished(rules, node, errand)).sort((a, b) => a.cost - b.cost);
    if (best) return { keys: best.keys(), board: best.board };
    for (const node of fresh) {
      const name = `${node.board.cells} ${node.board.bag} ${node.board.player}`;
      if (!seen.has(name)) open.push({ node, rank: node.cost / GREED + (errand.distance?.(node.board) ?? 0) });
      seen.add(name);
    }
    const next = open.sort((a, b) => b.rank - a.rank).pop();
    if (!next) return undefined;
    fresh = events(rules, next.node, errand);
  }
  return undefined;
}

function finished(rules: Rules, node: Node, { done, finish = node.board.player }: Errand): Node[] {
  if (!done(node.board)) return [];
  return finish === node.board.player ? [node] : walks(rules, node).filter(({ board }) => board.player === finish);
}

function events(rules: Rules, from: Node, errand: Errand): Node[] {
  const spots = errand.spots?.(from.board) ?? [];
  const found: Node[] = [];
  for (const { board, cost, keys } of walks(rules, from)) {
    for (const facing of DIRECTIONS) {
      const cell = neighbour(board.size, board.player, facing);
      const symbol = board.cells[cell] ?? WALL;
      const ground = rules.ground.includes(symbol);
      if (symbol === WALL || (ground && !spots.includes(cell))) continue;
      const turned = { ...board, facing };
      for (const key of ground ? (["use"] as const) : (["use", facing] as const)) {
        const after = press(rules, turned, key);
        if (after !== turned)
          found.push({ board: after, cost: cost + 1, keys: () => [...keys(), ...turn(board, facing), key] });
      }
    }
  }
  return found;
}

/** A shortest walk to each cell within reach. */
function walks(rules: Rules, from: Node): Node[] {
  if (from.board.player === OUTSIDE) return [];
  const { size, cells, bag } = from.board;
  const [nodes, visited] = [[from], new Uint8Array(cells.length)];
  visited[from.board.player] = 1;
  for (const { board, cost, keys } of nodes) {
    for (const facing of DIRECTIONS) {
      const player = neighbour(size, board.player, facing);
      if (player === OUTSIDE || visited[player] || !rules.ground.includes(cells[player])) continue;
      visited[player] = 1;
      nodes.push({
        board: { size, cells, player, facing, bag },
        cost: cost + 1,
        keys: () => [...keys(), ...turn(board, facing), facing],
      });
    }
  }
  return nodes;
}

export function turn(board: Board, direction: Direction): Key[] {
  return board.facing === direction ? [] : [direction];
}

export function walkTo(rules: Rules, board: Board, cell: number): Route | undefined {
  const [end] = finished(rules, { board, cost: 0, keys: () => [] }, { done: () => true, finish: cell });
  return end && { keys: end.keys(), board: end.board };
}
