// What vocabulary.pddl sees of the game.
import { cellsWith } from "../grid/board.js";
import { ofCells, place, type View, whereabouts } from "../grid/vocabulary.js";
import { carried, hasKey, height, isUnlocked, KEY, LOCK, PIECES, STACKS } from "./game.js";

const NAMES = ["bottom", "torso", "head"];
const symbolOf = (piece: string): string => PIECES[NAMES.indexOf(piece)];
const PAIRS = [
  ["torso", "bottom"],
  ["head", "torso"],
];

export const view: View = {
  things: { "iron-key": "key", padlock: "lock", bottom: "piece", torso: "piece", head: "piece" },
  predicates: {
    "key-at": whereabouts("key", { "iron-key": KEY }),
    has: { types: ["key"], holds: hasKey },
    "lock-at": whereabouts("lock", { padlock: LOCK }),
    unlocked: { types: ["lock"], holds: isUnlocked },
    "piece-at": whereabouts("piece", Object.fromEntries(NAMES.map((piece) => [piece, symbolOf(piece)]))),
    carrying: { types: ["piece"], holds: (board, piece) => carried(board) === symbolOf(piece) },
    "hands-free": { types: [], holds: (board) => carried(board) === "" },
    goal: ofCells((board) => cellsWith(board, STACKS)),
    base: { types: ["piece"], all: () => [[NAMES[0]]] },
    fits: { types: ["piece", "piece"], all: () => PAIRS },
    "on-top": whereabouts("piece", Object.fromEntries(NAMES.map((piece, level) => [piece, STACKS[level + 1]]))),
    stacked: { types: ["piece", "piece"], all: (board) => PAIRS.slice(0, Math.max(height(board) - 1, 0)) },
  },
  furnish(empty, facts) {
    const pieces = facts.all("carrying").map(([piece]) => symbolOf(piece));
    let board = { ...empty, bag: (facts.holds("has", "iron-key") ? KEY : "") + pieces.join("") };
    for (const [, cell] of facts.all("key-at")) board = place(board, cell, KEY);
    for (const [, cell] of facts.all("lock-at")) board = place(board, cell, LOCK);
    for (const [piece, cell] of facts.all("piece-at")) board = place(board, cell, symbolOf(piece));
    for (const [cell] of facts.all("goal")) board = place(board, cell, STACKS[0]);
    for (const [piece, cell] of facts.all("on-top")) board = place(board, cell, STACKS[NAMES.indexOf(piece) + 1]);
    return board;
  },
};
