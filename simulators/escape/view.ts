// What vocabulary.pddl sees of the game.
import { cellsWith } from "../grid/board.js";
import { lines, ofCells, place, type View, whereabouts } from "../grid/vocabulary.js";
import { BLOCKS, DOOR, HOLE, hasEscaped } from "./game.js";

export const view: View = {
  things: Object.fromEntries(Object.keys(BLOCKS).map((block) => [block, "block"])),
  predicates: {
    "in-line": lines(3),
    "block-at": whereabouts("block", BLOCKS),
    sunk: { types: ["block"], holds: (board, block) => !board.cells.includes(BLOCKS[block]) },
    hole: ofCells((board) => cellsWith(board, HOLE)),
    door: ofCells((board) => cellsWith(board, DOOR)),
    escaped: { types: [], holds: hasEscaped },
  },
  furnish(empty, facts) {
    let board = empty;
    for (const [block, cell] of facts.all("block-at")) board = place(board, cell, BLOCKS[block]);
    for (const [cell] of facts.all("hole")) board = place(board, cell, HOLE);
    for (const [cell] of facts.all("door")) board = place(board, cell, DOOR);
    return board;
  },
};
