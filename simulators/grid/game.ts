// All that a grid game says about itself, and the levels made from that.
import {
  type Board,
  cellsWith,
  DIRECTIONS,
  FLOOR,
  neighbours,
  OUTSIDE,
  pick,
  put,
  type Random,
  type Rules,
  WALL,
} from "./board.js";
import { type Errand, search } from "./search.js";

export interface Game extends Rules {
  /** What each character stands for, besides floor, wall and player. */
  readonly legend: Readonly<Record<string, string>>;
  /** Sets the game's things on an empty board. */
  furnish(board: Board, random: Random): Board;
  /** Whether play can lead to such a board. */
  lawful(board: Board): boolean;
  /** One way to win, in stages. */
  errands(random: Random): Errand[];
  /** For a thing that is used up by being pushed into another: that other. */
  readonly partners?: Readonly<Record<string, string>>;
}

const SMALLEST = 5;
const WALL_SHARE = 0.12;

/** A level that can be won. */
export function level(game: Game, size: number, random: Random): Board {
  if (!Number.isInteger(size) || size < SMALLEST) {
    throw new RangeError(`the size of a level must be a whole number of ${SMALLEST} or more, not ${size}`);
  }
  for (;;) {
    const empty = {
      size,
      cells: FLOOR.repeat(size * size),
      player: OUTSIDE,
      facing: pick(random, DIRECTIONS),
      bag: "",
    };
    const walled = scatter(game.furnish(empty, random), WALL.repeat(Math.round(size * size * WALL_SHARE)), random);
    const board = { ...walled, player: pick(random, cellsWith(walled, FLOOR)) };
    if (game.lawful(board) && winnable(game, board, random)) return board;
  }
}

function winnable(game: Game, start: Board, random: Random): boolean {
  let board: Board | undefined = start;
  for (const errand of game.errands(random)) board = board && search(game, board, errand)?.board;
  return board !== undefined;
}

/** Puts each character on a free cell that is allowed. */
export function scatter(board: Board, symbols: string, random: Random, allowed = (_cell: number) => true): Board {
  return [...symbols].reduce(
    (now, symbol) => put(now, pick(random, cellsWith(now, FLOOR).filter(allowed)), symbol),
    board,
  );
}

/** A thing on the edge could never be pushed off it. */
export function inland({ size }: Board): (cell: number) => boolean {
  return (cell) => neighbours(size, cell).length === 4;
}

/** How many of these characters are on the board or in the bag. */
export function count(board: Board, symbols: string): number {
  return cellsWith(board, symbols).length + [...board.bag].filter((held) => symbols.includes(held)).length;
}
