// Between boards and a vocabulary's facts: the part that the games share. Cells are named r1c1, r1c2 and so on.
import type { World } from "agent-assay";
import { type Board, cellsWith, DIRECTIONS, FLOOR, neighbour, OUTSIDE, pick, put, type Random, WALL } from "./board.js";
import type { Game } from "./game.js";

export type Predicates = World<Board>["predicates"];
export type Facts = Parameters<World<Board>["sample"]>[0];

/** How a vocabulary sees a game. */
export interface View {
  /** The type of each object that is not a cell. */
  readonly things: Readonly<Record<string, string>>;
  /** Those besides `player-at`, `clear` and `adjacent`. */
  readonly predicates: Predicates;
  /** Adds the things that the facts speak of to a board of floor and walls. */
  furnish(board: Board, facts: Facts): Board;
}

export function cellName({ size }: Pick<Board, "size">, cell: number): string {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

export function cellNames(size: number): string[] {
  return Array.from({ length: size * size }, (_, cell) => cellName({ size }, cell));
}

/** Puts the character on the cell with this name. */
export function place(board: Board, name: string, symbol: string): Board {
  return put(board, cellNames(board.size).indexOf(name), symbol);
}

/** A predicate that holds of some cells. */
export function ofCells(cells: (board: Board) => number[]): Predicates[string] {
  return { types: ["cell"], all: (board) => cells(board).map((cell) => [cellName(board, cell)]) };
}

/** A predicate that says where each thing is, given the characters that stand for it. */
export function whereabouts(type: string, symbols: Readonly<Record<string, string>>): Predicates[string] {
  return {
    types: [type, "cell"],
    all: (board) =>
      Object.entries(symbols).flatMap(([thing, own]) =>
        cellsWith(board, own).map((cell) => [thing, cellName(board, cell)]),
      ),
  };
}

/** A predicate that holds of `length` cells in a straight line, each next to the one before. */
export function lines(length: 2 | 3): Predicates[string] {
  const bySize = new Map<number, string[][]>();
  const find = (size: number): string[][] =>
    cellNames(size)
      .flatMap((_, first) =>
        DIRECTIONS.map((direction) => {
          const second = neighbour(size, first, direction);
          return [first, second, neighbour(size, second, direction)].slice(0, length);
        }),
      )
      .filter((line) => !line.includes(OUTSIDE))
      .map((line) => line.map((cell) => cellName({ size }, cell)));
  return {
    types: Array(length).fill("cell"),
    all({ size }) {
      const found = bySize.get(size) ?? find(size);
      bySize.set(size, found);
      return found;
    },
  };
}

export function predicatesOf(game: Game, view: View): Predicates {
  return {
    "player-at": ofCells(({ player }) => (player === OUTSIDE ? [] : [player])),
    clear: ofCells((board) => cellsWith(board, game.ground).filter((cell) => cell !== board.player)),
    adjacent: lines(2),
    ...view.predicates,
  };
}

/** A lawful board that may fit the facts. A cell of which they say nothing is a wall. */
export function boardOf(game: Game, view: View, facts: Facts, random: Random): Board | undefined {
  const named = new Set(facts.objects("cell"));
  const size = Math.floor(Math.sqrt(named.size));
  const names = cellNames(size);
  if (names.length !== named.size || !names.every((name) => named.has(name))) return undefined;
  const player = names.findIndex((name) => facts.holds("player-at", name));
  const cells = names.map((name, cell) => (cell === player || facts.holds("clear", name) ? FLOOR : WALL)).join("");
  const board = view.furnish({ size, cells, player, facing: pick(random, DIRECTIONS), bag: "" }, facts);
  const standing = player === OUTSIDE || game.ground.includes(board.cells[player]);
  return standing && game.lawful(board) ? board : undefined;
}
