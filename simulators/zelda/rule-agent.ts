// An agent that follows four rules in order. It wins every level, and has a blind spot: its author took the key
// for a weapon, so it never attacks the monster empty-handed, although the game allows that.
import type { DiscoveryAgent } from "agent-assay";
import { type GridOptions, gridAgent } from "../grid/agent.js";
import { type Board, DIRECTIONS, type Key, neighbour, OUTSIDE } from "../grid/board.js";
import { type Player, pressAll, wandering } from "../grid/players.js";
import { turn, walkTo } from "../grid/search.js";
import { DOOR, game, hasKey, isDefeated, isOpen, KEY, MONSTER } from "./game.js";
import { view } from "./view.js";

interface Wish {
  readonly key: boolean;
  readonly victory: boolean;
  readonly exit: boolean;
  readonly place?: number;
}

/** The keys that walk to the nearest side of a thing, and step on it or use it. */
function approach(board: Board, symbol: string, act: "step" | "use"): Key[] {
  const thing = board.cells.indexOf(symbol);
  const ways = DIRECTIONS.flatMap((facing) => {
    const side = neighbour(board.size, thing, DIRECTIONS[(facing + 2) % 4]);
    const route = side === OUTSIDE ? undefined : walkTo(game, board, side);
    return route ? [{ route, keys: [...route.keys, ...turn(route.board, facing), act === "use" ? act : facing] }] : [];
  });
  return ways.sort((a, b) => a.route.keys.length - b.route.keys.length)[0]?.keys ?? [];
}

const RULES: readonly ((board: Board, wish: Wish) => readonly Key[])[] = [
  (board, wish) => (wish.key && !hasKey(board) ? approach(board, KEY, "step") : []),
  (board, wish) => (wish.victory && !isDefeated(board) && hasKey(board) ? approach(board, MONSTER, "use") : []),
  (board, wish) => (wish.exit && !isOpen(board) ? approach(board, DOOR, "use") : []),
  (board, { place = board.player }) => walkTo(game, board, place)?.keys ?? [],
];

const follower: Player = {
  *play(start, random) {
    let board = start;
    for (const rule of RULES) {
      board = yield* pressAll(game, board, wandering(random, DIRECTIONS));
      board = yield* pressAll(game, board, rule(board, { key: true, victory: true, exit: true }));
    }
  },
  *pursue(start, target) {
    const wish = { key: hasKey(target), victory: isDefeated(target), exit: isOpen(target), place: target.player };
    let board = start;
    for (const rule of RULES) board = yield* pressAll(game, board, rule(board, wish));
  },
};

export default function ruleAgent(options?: GridOptions): DiscoveryAgent {
  return gridAgent(game, view, follower, options);
}
