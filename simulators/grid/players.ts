// Low-level agents: they look at the board and press keys.
import {
  type Board,
  cellsWith,
  DIRECTIONS,
  distance,
  FLOOR,
  type Key,
  pick,
  press,
  type Random,
  WALL,
} from "./board.js";
import type { Game } from "./game.js";
import { search } from "./search.js";

export interface Player {
  /** Plays a level, and yields the board after each key. */
  play(board: Board, random: Random): Iterable<Board>;
  /** Tries to turn one board into another, but for the way the player faces. */
  pursue(board: Board, target: Board): Iterable<Board>;
}

/** Yields the board after each key, and returns the last. */
export function* pressAll(game: Game, start: Board, keys: readonly Key[]): Generator<Board, Board> {
  let board = start;
  for (const key of keys) {
    board = press(game, board, key);
    yield board;
  }
  return board;
}

/** A few keys at random, which show what no way to win needs. */
export function wandering(random: Random, keys: readonly Key[] = [...DIRECTIONS, "use"]): Key[] {
  return Array.from({ length: pick(random, [0, 2, 4]) }, () => pick(random, keys)).flatMap((key): Key[] =>
    key === "use" ? [key] : [key, key],
  );
}

export function searcher(game: Game): Player {
  return {
    *play(start, random) {
      let board = start;
      for (const errand of game.errands(random)) {
        board = yield* pressAll(game, board, wandering(random));
        board = yield* pressAll(game, board, search(game, board, errand)?.keys ?? []);
      }
      yield* pressAll(game, board, wandering(random));
    },
    pursue(board, target) {
      if (String(cellsWith(board, WALL)) !== String(cellsWith(target, WALL))) return [];
      const things = cellsWith(target, Object.keys(game.legend).join(""));
      const route = search(game, board, {
        done: ({ cells, bag }) => cells === target.cells && bag === target.bag,
        distance: (now) => unlikeness(game, now, target),
        finish: target.player,
        spots: () => things,
      });
      return pressAll(game, board, route?.keys ?? []);
    },
  };
}

/** How far the things that are out of place lie from where they belong, or from what uses them up. */
function unlikeness({ partners = {} }: Game, { size, cells }: Board, target: Board): number {
  let sum = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const symbol = cells[cell];
    if (symbol === target.cells[cell]) continue;
    sum++;
    if (symbol === FLOOR) continue;
    const home = target.cells.includes(symbol)
      ? target.cells.indexOf(symbol)
      : cells.indexOf(partners[symbol] ?? symbol);
    if (home >= 0) sum += distance(size, cell, home);
  }
  return sum;
}
