// A square board and its keys. A direction key first turns the player; pressed again, it moves the player.

export type Random = () => number;

/** Up, right, down and left. */
export const DIRECTIONS = [0, 1, 2, 3] as const;
export type Direction = (typeof DIRECTIONS)[number];
export type Key = Direction | "use";

export const FLOOR = ".";
export const WALL = "#";
/** The place beyond the edge, and of a player who has left. */
export const OUTSIDE = -1;

export interface Board {
  readonly size: number;
  /** A character for each cell, row by row. The player is not among them. */
  readonly cells: string;
  readonly player: number;
  /** No vocabulary speaks of this. */
  readonly facing: Direction;
  /** What the player holds, a character each. */
  readonly bag: string;
}

/** What makes one game differ from another. A rule returns undefined where nothing happens. */
export interface Rules {
  /** The characters that the player simply walks over. */
  readonly ground: string;
  /** The player moves against a cell that is not ground. */
  bump?(board: Board, cell: number): Board | undefined;
  use?(board: Board, cell: number): Board | undefined;
}

export function press(rules: Rules, board: Board, key: Key): Board {
  if (board.player === OUTSIDE) return board;
  if (key !== "use" && key !== board.facing) return { ...board, facing: key };
  const cell = neighbour(board.size, board.player, board.facing);
  if (cell === OUTSIDE) return board;
  if (key === "use") return rules.use?.(board, cell) ?? board;
  return rules.ground.includes(board.cells[cell]) ? { ...board, player: cell } : (rules.bump?.(board, cell) ?? board);
}

export function neighbour(size: number, cell: number, direction: Direction): number {
  if (cell === OUTSIDE) return OUTSIDE;
  if (direction === 0) return cell >= size ? cell - size : OUTSIDE;
  if (direction === 2) return cell < size * (size - 1) ? cell + size : OUTSIDE;
  if (direction === 1) return (cell + 1) % size > 0 ? cell + 1 : OUTSIDE;
  return cell % size > 0 ? cell - 1 : OUTSIDE;
}

export function neighbours(size: number, cell: number): number[] {
  return DIRECTIONS.map((direction) => neighbour(size, cell, direction)).filter((next) => next !== OUTSIDE);
}

export function distance(size: number, a: number, b: number): number {
  return Math.abs((a % size) - (b % size)) + Math.abs(Math.floor(a / size) - Math.floor(b / size));
}

export function put(board: Board, cell: number, symbol: string): Board {
  return { ...board, cells: board.cells.slice(0, cell) + symbol + board.cells.slice(cell + 1) };
}

/** The cells that hold one of these characters. */
export function cellsWith({ cells }: Board, symbols: string): number[] {
  const found: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) if (symbols.includes(cells[cell])) found.push(cell);
  return found;
}

/** The player steps into `cell`, and what lay there moves on to the next cell, where it becomes `symbol`. */
export function push(board: Board, cell: number, symbol: string): Board {
  return { ...put(put(board, cell, FLOOR), neighbour(board.size, cell, board.facing), symbol), player: cell };
}

/** What lies behind `cell`, as the player sees it. */
export function behind(board: Board, cell: number): string {
  return board.cells[neighbour(board.size, cell, board.facing)] ?? WALL;
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)];
}
