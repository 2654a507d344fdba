import { join } from "node:path";
import rail from "../released/sources/rail.mjs";
import { root } from "../support/cli.js";

export { rail };
export const RAIL = join(root, "test/released/sources/rail.mjs");
export const RAIL_SKILLS = join(root, "test/released/skills/skills.json");

export const railTask = () => ({
  objects: { cart: "cart", a: "dock" },
  state: { cart: { x: 0.1 }, a: { x: 0.6, visited: 0 } },
  goal: [["visited", "a"]],
});
