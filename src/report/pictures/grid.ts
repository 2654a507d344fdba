/** Two pictures that an agent drew of its world, cropped alike to what changed and to the objects involved. */
import type { Layer, Mark, Sketch } from "../document.js";
import { oval, spriteFor, TILE } from "./sprites.js";

export type Place = readonly [row: number, column: number];

export interface Grid {
  readonly rows: readonly string[];
  readonly legend: Readonly<Record<string, string>>;
}

/** A numbered mark on a cell. */
export interface Tag {
  readonly place: Place;
  readonly label: string;
}

export interface GridPair {
  readonly sketches: readonly Sketch[];
  /** The cropped rows of each. */
  readonly rows: readonly (readonly string[])[];
  /** What the pictures show, each thing once. */
  readonly key: readonly { readonly characters: string; readonly label: string; readonly sketch: Sketch }[];
  /** Whether some of the cells that matter lie outside, since they are too far apart to show. */
  readonly cut: boolean;
}

/** In cells. */
const [FEWEST_ROWS, FEWEST_COLUMNS, MOST] = [3, 5, 16];
const [FLOOR, SEAM, ACCENT] = ["#f3efe4", "#ddd6c3", "#f08c00"];

export function drawGrids(before: Grid, after: Grid, tags: readonly Tag[]): GridPair {
  const grids = [before, after].map(({ rows }) => rows.map((row) => [...row]));
  const height = Math.max(...grids.map(({ length }) => length));
  const width = Math.max(0, ...grids.flat().map(({ length }) => length));
  const at = (grid: number, [row, column]: Place): string => grids[grid][row]?.[column] ?? " ";
  const changes = placesIn(range(0, height), range(0, width)).filter((place) => at(0, place) !== at(1, place));
  const focus = [
    ...changes,
    ...tags.map(({ place }) => place).filter(([row, column]) => row < height && column < width),
  ];
  const [rows, columns] = [
    crop(
      focus.map(([row]) => row),
      height,
      FEWEST_ROWS,
    ),
    crop(
      focus.map(([, column]) => column),
      width,
      FEWEST_COLUMNS,
    ),
  ];
  const inside = ([row, column]: Place): boolean => rows.includes(row) && columns.includes(column);
  const layer = ([row, column]: Place, marks: readonly Mark[]): Layer => ({
    x: (column - columns[0]) * TILE,
    y: (row - rows[0]) * TILE,
    marks,
  });

  const cells = placesIn(rows, columns);
  const meanings = new Map([before, after].flatMap(({ legend }) => Object.entries(legend)));
  // By the whole legend, so that a thing has the same colour in every picture of a report.
  const order = [...new Set([...meanings.keys(), ...grids.flat(2)])];
  const tile = (character: string): Mark[] => [
    { d: `M0 0h${TILE}v${TILE}H0z`, fill: FLOOR, stroke: SEAM, width: 1 },
    ...spriteFor(character, meanings.get(character), Math.max(0, order.indexOf(character))),
  ];
  const sketches = [0, 1].map((grid) => ({
    width: columns.length * TILE,
    height: rows.length * TILE,
    layers: [
      ...cells.map((place) => layer(place, tile(at(grid, place)))),
      ...changes.filter(inside).map((place) => layer(place, OUTLINE)),
      ...tags.filter(({ place }) => inside(place)).map(({ place, label }) => layer(place, tagMarks(label, 7))),
    ],
  }));

  const shown = new Set(cells.flatMap((place) => [at(0, place), at(1, place)]));
  const key = new Map<string, GridPair["key"][number]>();
  for (const [character, label] of [...meanings].filter(([one]) => shown.has(one))) {
    const sketch = swatch(tile(character));
    const look = JSON.stringify([label, sketch]);
    key.set(look, { characters: (key.get(look)?.characters ?? "") + character, label, sketch });
  }
  return {
    sketches,
    rows: [0, 1].map((grid) => rows.map((row) => columns.map((column) => at(grid, [row, column])).join(""))),
    key: [...key.values()],
    cut: !focus.every(inside),
  };
}

const OUTLINE: readonly Mark[] = [{ d: `M1 1h${TILE - 2}v${TILE - 2}H1z`, stroke: ACCENT, width: 2 }];

function tagMarks(text: string, centre: number, radius = 5.5): Mark[] {
  return [
    { d: oval(centre, centre, radius), fill: "#1a202a", stroke: "#ffffff", width: 0.8 },
    { text, x: centre, y: centre + radius / 2, size: 1.45 * radius, fill: "#ffffff" },
  ];
}

const swatch = (marks: readonly Mark[]): Sketch => ({ width: TILE, height: TILE, layers: [{ x: 0, y: 0, marks }] });
export const tagSwatch = (label: string): Sketch => swatch(tagMarks(label, TILE / 2, 16));
export const CHANGE_SWATCH = swatch([{ d: `M3 3h${TILE - 6}v${TILE - 6}H3z`, stroke: ACCENT, width: 5 }]);

/** The indices to show: those wanted with a margin of one, within the limits. With none wanted, all. */
function crop(wanted: readonly number[], size: number, fewest: number): number[] {
  const [low, high] = wanted.length > 0 ? [Math.min(...wanted), Math.max(...wanted)] : [0, size - 1];
  const length = Math.min(size, MOST, Math.max(fewest, high - low + 3));
  const centre = high - low < length ? (low + high + 1) / 2 : (wanted[0] ?? 0);
  return range(Math.max(0, Math.min(size - length, Math.floor(centre - length / 2))), length);
}

const range = (first: number, length: number): number[] => Array.from({ length }, (_, at) => first + at);

function placesIn(rows: readonly number[], columns: readonly number[]): Place[] {
  return rows.flatMap((row) => columns.map((column): Place => [row, column]));
}
