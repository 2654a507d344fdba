import { expect, test } from "vitest";
import { drawFacts } from "../../src/report/pictures/facts.js";
import { drawGrids } from "../../src/report/pictures/grid.js";
import { spriteFor } from "../../src/report/pictures/sprites.js";

const legend = { ".": "floor", "@": "player", K: "key", 1: "block", 2: "block" };

function grid(side: number, things: Record<string, [number, number]>) {
  const cells = Array.from({ length: side }, () => Array(side).fill("."));
  for (const [character, [row, column]] of Object.entries(things)) cells[row][column] = character;
  return { rows: cells.map((row) => row.join("")), legend };
}

test("pictures are cropped to the change, and the key lists only what is left", () => {
  const { rows, key, cut } = drawGrids(
    grid(12, { "@": [5, 5], K: [0, 0], 1: [4, 5], 2: [6, 5] }),
    grid(12, { "@": [5, 6], K: [0, 0], 1: [4, 5], 2: [6, 5] }),
    [],
  );
  expect(rows).toEqual([
    ["..1..", "..@..", "..2.."],
    ["..1..", "...@.", "..2.."],
  ]);
  expect(key.map(({ characters, label }) => `${characters} ${label}`).sort()).toEqual([
    ". floor",
    "12 block",
    "@ player",
  ]);
  expect(cut).toBe(false);
});

test("the crop takes in the objects involved, and stays on the board", () => {
  const [before, after] = [0, 1].map((column) => grid(12, { "@": [0, column], K: [6, 0] }));
  const { rows } = drawGrids(before, after, [
    { place: [6, 0], label: "1" },
    { place: [99, 0], label: "2" },
  ]);
  expect(rows[0][0]).toBe("@....");
  expect(rows[0][6]).toBe("K....");
  expect(rows[0].length).toBeLessThan(12);
});

test("changes too far apart are cut, and one of them is shown", () => {
  const { rows, cut } = drawGrids(grid(200, { "@": [3, 3] }), grid(200, { "@": [190, 190] }), []);
  expect(cut).toBe(true);
  expect(rows[0]).toHaveLength(16);
  expect(rows[0].join("")).toContain("@");
});

test("ragged rows, and characters beyond the basic plane, are cells like any other", () => {
  const { rows } = drawGrids({ rows: ["🐸.", "."], legend: {} }, { rows: [".🐸"], legend: {} }, []);
  expect(rows).toEqual([
    ["🐸.", ". "],
    [".🐸", "  "],
  ]);
});

test("an unknown thing shows its character, and a held thing its holder", () => {
  expect(spriteFor("z", "zeppelin", 0).at(-1)).toMatchObject({ text: "z" });
  expect(spriteFor("k", "Player with key", 0)).toEqual(expect.arrayContaining(spriteFor("@", "player", 0)));
  expect(spriteFor("k", "player with zeppelin", 0).at(-1)).toMatchObject({ text: "k" });
});

test("a diagram joins each fact to its objects, and no two boxes overlap", () => {
  const fact = (text: string, ...about: number[]) => ({ text, tone: "neutral", about });
  const { shapes, width, height } = drawFacts(
    [fact("a on b, said at such length that it must be wrapped", 0, 1), fact("idle")],
    ["a", "b"],
    [fact("a held", 0)],
  );
  expect(shapes.filter(({ kind }) => kind === "path")).toHaveLength(3);
  const boxes = shapes.filter(({ kind }) => kind === "box");
  expect(boxes).toHaveLength(5);
  for (const box of boxes) {
    expect(box.x + box.width <= width && box.y + box.height <= height).toBe(true);
    expect(boxes.filter(({ x, y }) => x === box.x && y >= box.y && y < box.y + box.height)).toEqual([box]);
  }
});
