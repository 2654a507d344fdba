// Snowman: step on the key, "use" it on the lock, then carry three pieces to the goal and stack them in order.
// "Use" picks up the piece faced, or puts down the piece carried.
import { type Board, FLOOR, neighbours, OUTSIDE, pick, put, WALL } from "../grid/board.js";
import { count, type Game, scatter } from "../grid/game.js";
import type { Errand } from "../grid/search.js";

export const [KEY, LOCK] = "KL";
/** From the bottom up. */
export const PIECES = "BTH";
/** The goal with no piece on it, with one, with two and with all. */
export const STACKS = "0123";

export const carried = ({ bag }: Board): string => bag.replace(KEY, "");
export const hasKey = ({ bag }: Board): boolean => bag.includes(KEY);
export const isUnlocked = ({ cells }: Board): boolean => !cells.includes(LOCK);
export const height = ({ cells }: Board): number => [...STACKS].findIndex((stack) => cells.includes(stack));

const holding = (board: Board, piece: string): Board => ({ ...board, bag: (hasKey(board) ? KEY : "") + piece });

export const game: Game = {
  legend: {
    [KEY]: "key",
    [LOCK]: "lock",
    B: "large snowball",
    T: "medium snowball",
    H: "small snowball",
    0: "goal",
    1: "stack of one",
    2: "stack of two",
    3: "snowman",
  },
  ground: FLOOR,
  bump: (board, cell) =>
    board.cells[cell] === KEY ? { ...put(board, cell, FLOOR), player: cell, bag: KEY + board.bag } : undefined,
  use(board, cell) {
    const [symbol, piece] = [board.cells[cell], carried(board)];
    // The key stays in the lock.
    if (symbol === LOCK) return hasKey(board) ? { ...put(board, cell, FLOOR), bag: piece } : undefined;
    if (!piece) return PIECES.includes(symbol) ? holding(put(board, cell, FLOOR), symbol) : undefined;
    if (symbol === FLOOR) return holding(put(board, cell, piece), "");
    const level = PIECES.indexOf(piece);
    return symbol === STACKS[level] ? holding(put(board, cell, STACKS[level + 1]), "") : undefined;
  },

  /** One piece is shut in a corner, behind the lock. */
  furnish(empty, random) {
    const { size } = empty;
    const corner = pick(random, [0, size - 1, size * (size - 1), size * size - 1]);
    const [piece, [wall, lock]] = [pick(random, [...PIECES]), neighbours(size, corner)];
    const shut = put(put(put(empty, corner, piece), wall, WALL), lock, LOCK);
    return scatter(shut, KEY + STACKS[0] + PIECES.replace(piece, ""), random);
  },
  lawful: (board) =>
    board.player !== OUTSIDE &&
    carried(board).length <= 1 &&
    count(board, STACKS) === 1 &&
    count(board, LOCK) <= 1 &&
    count(board, KEY) === count(board, LOCK) &&
    [...PIECES].every((piece, level) => count(board, piece) === (level < height(board) ? 0 : 1)),
  errands(random) {
    const fetching: Errand = { done: (board) => carried(board) !== "" };
    const opening = pick(random, [[], [], [fetching]]).concat({ done: hasKey }, { done: isUnlocked });
    return [...opening, ...[1, 2, 3].map(stacking)];
  },
};

function stacking(pieces: number): Errand {
  const wanted = PIECES[pieces - 1];
  return {
    done: (board) => height(board) >= pieces,
    // The right piece in hand is better than none, and a wrong one is worse: it must be put down.
    distance: (board) => board.cells.length * (carried(board) === wanted ? 0 : carried(board) ? 2 : 1),
    spots: (board) => (carried(board) === wanted ? [] : neighbours(board.size, board.player)),
  };
}
