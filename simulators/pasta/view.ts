// What vocabulary.pddl sees of the game.
import { lines, place, type View, whereabouts } from "../grid/vocabulary.js";
import { FOODS, type Food, isCooked, RECIPES } from "./game.js";

export const view: View = {
  things: Object.fromEntries(Object.keys(FOODS).map((food) => [food, "food"])),
  predicates: {
    "in-line": lines(3),
    "food-at": whereabouts("food", FOODS),
    recipe: { types: ["food", "food", "food"], all: () => RECIPES },
    cooked: { types: ["food"], holds: (board, food) => isCooked(board, FOODS[food as Food]) },
  },
  furnish: (empty, facts) =>
    facts.all("food-at").reduce((board, [food, cell]) => place(board, cell, FOODS[food as Food]), empty),
};
