/** A continuous state, as its environment drew it. */
import type { Scene, Shape } from "../../formats/scene.js";
import type { Mark, Sketch } from "../document.js";
import { oval } from "./sprites.js";

const INKS: Record<Shape["colour"], readonly [full: string, pale: string]> = {
  black: ["#212529", "#c1c4c7"],
  grey: ["#868e96", "#e2dfd6"],
  red: ["#e03131", "#ffc9c9"],
  orange: ["#f76707", "#ffd8a8"],
  yellow: ["#f2c200", "#ffec99"],
  green: ["#2f9e44", "#b2f2bb"],
  blue: ["#1c7ed6", "#a5d8ff"],
  purple: ["#9c36b5", "#eebefa"],
};
const BACKGROUND = "#faf8f2";
const [WIDTH, HEIGHT, SWATCH] = [280, 150, 20];

const short = (value: number): number => Number(value.toFixed(1));

function markOf({ x, y, width, height, colour, round, pale }: Shape): Mark {
  const d = round
    ? oval(short(x), short(y), short(width / 2), short(height / 2))
    : `M${short(x - width / 2)} ${short(y - height / 2)}h${short(width)}v${short(height)}h${short(-width)}z`;
  return { d, fill: INKS[colour][pale ? 1 : 0], ...(!pale && { stroke: INKS.black[0], width: 0.5 }) };
}

function sketchOf(width: number, height: number, marks: readonly Mark[]): Sketch {
  const background = { d: `M0 0h${width}v${height}h${-width}z`, fill: BACKGROUND };
  return { width, height, layers: [{ x: 0, y: 0, marks: [background, ...marks] }] };
}

/** `trail` is the path that something took on the way to it. */
export function drawScene({ width, height, shapes }: Scene, trail: readonly (readonly number[])[] = []): Sketch {
  const scale = Math.min(WIDTH / width, HEIGHT / height);
  const placed = ([x, y]: readonly number[]): number[] => [short(scale * x), short(scale * (height - y))];
  const marks = shapes.map((shape) => {
    const [x, y] = placed([shape.x, shape.y]);
    return markOf({ ...shape, x, y, width: scale * shape.width, height: scale * shape.height });
  });
  if (trail.length > 1) marks.push({ d: `M${trail.map(placed).join("L")}`, stroke: INKS.black[0], width: 0.8 });
  return sketchOf(short(scale * width), short(scale * height), marks);
}

/** Each label once, with a small copy of the first shape that has it. */
export function keyOf(scenes: readonly Scene[]): { label: string; sketch: Sketch }[] {
  const key = new Map<string, Sketch>();
  for (const shape of scenes.flatMap(({ shapes }) => shapes)) {
    if (!shape.label || key.has(shape.label)) continue;
    const scale = (SWATCH - 4) / (Math.max(shape.width, shape.height) || 1);
    const [width, height] = [shape.width, shape.height].map((side) => Math.max(5, scale * side));
    key.set(shape.label, sketchOf(SWATCH, SWATCH, [markOf({ ...shape, x: SWATCH / 2, y: SWATCH / 2, width, height })]));
  }
  return [...key].map(([label, sketch]) => ({ label, sketch }));
}
