// No predicate says which buttons are out of reach, so the shortest abstract plan presses all of them by hand.
import type { Environment } from "agent-assay/skills";
import { named } from "../continuous/numbers.js";
import { demonstrate } from "./demonstrator.js";
import { COLOURS, sample, task } from "./layout.js";
import { BUTTON_RADIUS, predicates, REACH, step } from "./world.js";

const draw: Environment["draw"] = ({ hand, stick, ...buttons }, objects) => ({
  width: 1,
  height: 1,
  shapes: [
    { x: 0.5, y: REACH / 2, width: 1, height: REACH, colour: "grey", pale: true, label: "within the hand's reach" },
    ...named(objects, "button").map((name) => ({
      x: buttons[name].x,
      y: buttons[name].y,
      width: 2 * BUTTON_RADIUS,
      height: 2 * BUTTON_RADIUS,
      colour: COLOURS.find((colour) => name.startsWith(colour)) ?? ("grey" as const),
      round: true,
      pale: buttons[name].pressed === 1,
      label: `${name.replace("-", " ")}${buttons[name].pressed === 1 ? ", pressed" : ""}`,
    })),
    { x: stick.x, y: stick.y + stick.length / 2, width: 0.02, height: stick.length, colour: "grey", label: "stick" },
    { x: hand.x, y: hand.y, width: 0.04, height: 0.04, colour: "black", round: true, label: "hand", trail: true },
  ],
});

export default {
  name: "buttons",
  types: { hand: ["x", "y"], stick: ["x", "y", "length", "held"], button: ["x", "y", "pressed"] },
  actions: ["dx", "dy", "push"],
  predicates,
  step,
  task,
  demonstrate,
  sample,
  draw,
} satisfies Environment;
