// Pasta: push the pasta into the water and the tomato into the tuna, then the noodles and the sauce together.
import { type Board, behind, distance, FLOOR, OUTSIDE, pick, push } from "../grid/board.js";
import { count, type Game, inland, scatter } from "../grid/game.js";
import type { Errand } from "../grid/search.js";

export const FOODS = { pasta: "P", water: "W", tomato: "T", tuna: "U", noodles: "N", sauce: "S", dinner: "D" } as const;
export type Food = keyof typeof FOODS;

/** What is pushed, what it is pushed into, and what comes of it. */
export const RECIPES: readonly (readonly [Food, Food, Food])[] = [
  ["pasta", "water", "noodles"],
  ["tomato", "tuna", "sauce"],
  ["noodles", "sauce", "dinner"],
  ["sauce", "noodles", "dinner"],
];
const MIXES = RECIPES.map((recipe) => recipe.map((food) => FOODS[food]));
const { pasta, water, tomato, tuna, noodles, sauce, dinner } = FOODS;

/** What has been cooked stays so when it goes into the dinner. */
export function isCooked({ cells }: Board, symbol: string): boolean {
  return MIXES.some((mix) => mix[2] === symbol) && (cells.includes(symbol) || cells.includes(dinner));
}

function cooking([first, second, result]: readonly string[]): Errand {
  return {
    done: (board) => isCooked(board, result),
    distance: ({ size, cells }) => distance(size, cells.indexOf(first), cells.indexOf(second)),
  };
}

export const game: Game = {
  legend: Object.fromEntries(Object.entries(FOODS).map(([food, symbol]) => [symbol, food])),
  ground: FLOOR,
  bump(board, cell) {
    const [pushed, met] = [board.cells[cell], behind(board, cell)];
    if (!(pushed in game.legend)) return undefined;
    const result = met === FLOOR ? pushed : MIXES.find(([first, second]) => first === pushed && second === met)?.[2];
    return result ? push(board, cell, result) : undefined;
  },

  furnish: (board, random) => scatter(board, pasta + water + tomato + tuna, random, inland(board)),
  // Each ingredient is there once: raw, or in what it went into.
  lawful: (board) =>
    board.player !== OUTSIDE &&
    [pasta + noodles, water + noodles, tomato + sauce, tuna + sauce].every(
      (forms) => count(board, forms + dinner) === 1,
    ),
  errands: (random) =>
    pick(random, [
      [0, 1, 2],
      [1, 0, 3],
    ]).map((recipe) => cooking(MIXES[recipe])),
  partners: Object.fromEntries(MIXES.map(([first, second]) => [first, second])),
};
