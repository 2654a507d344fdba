// What vocabulary.pddl sees of the game.
import { neighbours } from "../grid/board.js";
import { ofCells, place, type View, whereabouts } from "../grid/vocabulary.js";
import { BONES, DOOR, DOORWAY, hasKey, isDefeated, isOpen, KEY, lair, MONSTER } from "./game.js";

export const view: View = {
  things: { troll: "monster", "gold-key": "key", gate: "door" },
  predicates: {
    "monster-at": whereabouts("monster", { troll: MONSTER + BONES }),
    "near-monster": ofCells((board) => neighbours(board.size, lair(board))),
    "next-to": { types: ["monster"], holds: (board) => neighbours(board.size, lair(board)).includes(board.player) },
    defeated: { types: ["monster"], holds: isDefeated },
    "key-at": whereabouts("key", { "gold-key": KEY }),
    has: { types: ["key"], holds: hasKey },
    "door-at": whereabouts("door", { gate: DOOR + DOORWAY }),
    open: { types: ["door"], holds: isOpen },
  },
  furnish(empty, facts) {
    let board = { ...empty, bag: facts.holds("has", "gold-key") ? KEY : "" };
    for (const [monster, cell] of facts.all("monster-at")) {
      board = place(board, cell, facts.holds("defeated", monster) ? BONES : MONSTER);
    }
    for (const [, cell] of facts.all("key-at")) board = place(board, cell, KEY);
    for (const [door, cell] of facts.all("door-at"))
      board = place(board, cell, facts.holds("open", door) ? DOORWAY : DOOR);
    return board;
  },
};
