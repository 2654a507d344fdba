/** How an environment with continuous states draws one. The origin is at the bottom left. */
import { z } from "zod";
import type { Written } from "./fields.js";

export const COLOURS = ["black", "grey", "red", "orange", "yellow", "green", "blue", "purple"] as const;

/** A rectangle, or the ellipse within it, around the centre `x`, `y`. */
const shape = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number().nonnegative(),
  height: z.number().nonnegative(),
  colour: z.enum(COLOURS),
  round: z.boolean().optional(),
  pale: z.boolean().optional(),
  /** What the picture's key calls it. */
  label: z.string().max(80).optional(),
  /** The report draws the path of the first shape that has this. */
  trail: z.boolean().optional(),
});

export const scene = z.object({
  width: z.number().positive(),
  height: z.number().positive(),
  shapes: z.array(shape).max(500),
});

export interface Shape extends Written<typeof shape> {}
export interface Scene extends Written<typeof scene> {}
