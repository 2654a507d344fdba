/** A row of small squares, one for each of many events, which wraps like text. */
import type { Drawing, Ink, Shape } from "../document.js";

export interface Square {
  readonly ink: Ink;
  readonly label?: string;
}

const [SIDE, PITCH, PER_ROW] = [22, 26, 16];

export function drawStrip(squares: readonly Square[]): Drawing {
  const shapes = squares.flatMap(({ ink, label }, at): Shape[] => {
    const [x, y] = [2 + PITCH * (at % PER_ROW), 2 + PITCH * Math.floor(at / PER_ROW)];
    const box: Shape = { kind: "box", x, y, width: SIDE, height: SIDE, ink };
    return label ? [box, { kind: "label", x: x + SIDE / 2, y: y + 16, text: label }] : [box];
  });
  return {
    width: PITCH * Math.min(PER_ROW, squares.length),
    height: PITCH * Math.ceil(squares.length / PER_ROW),
    shapes,
  };
}
