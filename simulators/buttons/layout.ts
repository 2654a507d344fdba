// Random boards. The stick and each button get a column of their own, and half of the buttons are out of reach.
import type { Environment, FeatureState, Task } from "agent-assay/skills";
import { between, type Random, shuffled } from "../continuous/numbers.js";
import { REACH } from "./world.js";

export const COLOURS = ["red", "orange", "yellow", "green", "blue", "purple"] as const;

function board(buttons: readonly string[], random: Random): Omit<Task, "goal"> {
  const count = buttons.length + 1;
  const columns = shuffled(random, [...Array(count).keys()]).map((at) => (at + between(random, 0.25, 0.75)) / count);
  const state: FeatureState = {
    hand: { x: random(), y: between(random, 0, REACH) },
    stick: { x: columns[0], y: between(random, 0.05, 0.15), length: between(random, 0.5, 0.6), held: 0 },
  };
  for (const [at, button] of buttons.entries()) {
    const y = random() < 0.5 ? between(random, 0.05, REACH - 0.05) : between(random, REACH + 0.1, 0.92);
    state[button] = { x: columns[at + 1], y, pressed: 0 };
  }
  return {
    objects: { hand: "hand", stick: "stick", ...Object.fromEntries(buttons.map((one) => [one, "button"])) },
    state,
  };
}

/** Demonstrations have one or two buttons, and tests three or four. */
export const task: NonNullable<Environment["task"]> = (random, purpose) => {
  const count = (purpose === "test" ? 3 : 1) + Math.floor(2 * random());
  const buttons = shuffled(random, COLOURS)
    .slice(0, count)
    .map((colour) => `${colour}-button`);
  return { ...board(buttons, random), goal: buttons.map((button) => ["pressed", button]) };
};

export const sample: NonNullable<Environment["sample"]> = (facts, random) => {
  const { objects, state } = board(facts.objects("button").sort(), random);
  for (const [button] of facts.all("pressed")) state[button].pressed = 1;
  if (facts.all("holding").length > 0) {
    state.stick.held = 1;
    state.hand = { x: state.stick.x, y: state.stick.y + between(random, 0.02, 0.2) };
  }
  return { objects, state };
};
