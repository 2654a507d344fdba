// Zelda: "use" kills the monster faced, stepping on the key takes it, and after both "use" opens the door.
import { type Board, distance, FLOOR, OUTSIDE, pick, put } from "../grid/board.js";
import { count, type Game, scatter } from "../grid/game.js";

export const [MONSTER, BONES, KEY, DOOR, DOORWAY] = "MxKDd";

export const hasKey = (board: Board): boolean => board.bag === KEY;
export const isDefeated = (board: Board): boolean => board.cells.includes(BONES);
export const isOpen = (board: Board): boolean => board.cells.includes(DOORWAY);
/** The monster never moves, and its bones stay where it stood. */
export const lair = ({ cells }: Board): number => Math.max(cells.indexOf(MONSTER), cells.indexOf(BONES));

export const game: Game = {
  legend: { [MONSTER]: "monster", [BONES]: "bones", [KEY]: "key", [DOOR]: "door", [DOORWAY]: "open door" },
  ground: FLOOR + DOORWAY,
  bump: (board, cell) =>
    board.cells[cell] === KEY ? { ...put(board, cell, FLOOR), player: cell, bag: KEY } : undefined,
  use(board, cell) {
    if (board.cells[cell] === MONSTER) return put(board, cell, BONES);
    return board.cells[cell] === DOOR && hasKey(board) && isDefeated(board) ? put(board, cell, DOORWAY) : undefined;
  },

  furnish: (board, random) => scatter(board, MONSTER + KEY + DOOR, random),
  lawful: (board) =>
    board.player !== OUTSIDE &&
    [MONSTER + BONES, KEY, DOOR + DOORWAY].every((symbols) => count(board, symbols) === 1) &&
    (!isOpen(board) || (hasKey(board) && isDefeated(board))) &&
    // No level has the key so near the monster that one step could both take it and come or go.
    (hasKey(board) || distance(board.size, lair(board), board.cells.indexOf(KEY)) > 2),
  errands: (random) =>
    pick(random, [
      [hasKey, isDefeated, isOpen],
      [isDefeated, hasKey, isOpen],
    ]).map((done) => ({ done })),
};
