// Escape: push blocks out of the way to reach the door. Holes stop the player and swallow blocks.
import {
  type Board,
  behind,
  cellsWith,
  distance,
  FLOOR,
  neighbour,
  OUTSIDE,
  pick,
  push,
  put,
  WALL,
} from "../grid/board.js";
import { count, type Game, inland, scatter } from "../grid/game.js";
import type { Errand } from "../grid/search.js";

export const BLOCKS: Readonly<Record<string, string>> = { granite: "1", marble: "2", slate: "3" };
export const [HOLE, DOOR] = "OD";
const ANY_BLOCK = Object.values(BLOCKS).join("");

export const hasEscaped = (board: Board): boolean => board.player === OUTSIDE;

const sinking: Errand = {
  done: (board) => count(board, ANY_BLOCK) < ANY_BLOCK.length,
  distance: (board) =>
    Math.min(
      ...cellsWith(board, ANY_BLOCK).flatMap((block) =>
        cellsWith(board, HOLE).map((hole) => distance(board.size, block, hole)),
      ),
    ),
};

export const game: Game = {
  legend: { ...Object.fromEntries([...ANY_BLOCK].map((symbol) => [symbol, "block"])), [HOLE]: "hole", [DOOR]: "door" },
  ground: FLOOR,
  bump(board, cell) {
    const [symbol, met] = [board.cells[cell], behind(board, cell)];
    if (symbol === DOOR) return { ...board, player: OUTSIDE };
    if (!ANY_BLOCK.includes(symbol)) return undefined;
    if (met === HOLE) return push(board, cell, HOLE);
    return met === FLOOR ? push(board, cell, symbol) : undefined;
  },

  /** The door is in a niche of the top wall, with a block in front of it. */
  furnish(empty, random) {
    const { size } = empty;
    const door = 1 + Math.floor(random() * (size - 2));
    const niche = put(put(put(empty, door - 1, WALL), door, DOOR), door + 1, WALL);
    const blocked = scatter(
      put(niche, neighbour(size, door, 2), ANY_BLOCK[0]),
      ANY_BLOCK.slice(1),
      random,
      inland(empty),
    );
    return scatter(blocked, HOLE.repeat(Math.floor(size / 2)), random);
  },
  lawful: (board) => count(board, DOOR) === 1 && [...ANY_BLOCK].every((block) => count(board, block) <= 1),
  errands: (random) => [...pick(random, [[], [sinking], [sinking]]), { done: hasEscaped }],
  partners: Object.fromEntries([...ANY_BLOCK].map((block) => [block, HOLE])),
};
