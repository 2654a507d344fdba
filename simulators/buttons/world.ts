// Buttons, seen from above: a unit square of which a hand can reach only the near half. A stick reaches further.
import type { Environment, FeatureState } from "agent-assay/skills";
import { clamp, named, type Objects } from "../continuous/numbers.js";

/** The largest `y` of the hand. */
export const REACH = 0.5;
export const SPEED = 0.1;
export const [BUTTON_RADIUS, STICK_WIDTH] = [0.035, 0.05];

export const predicates: Environment["predicates"] = {
  pressed: { types: ["button"], holds: (state, button) => state[button].pressed === 1 },
  holding: { types: ["stick"], holds: (state, stick) => state[stick].held === 1 },
  "hand-empty": { types: [], holds: (state) => !Object.values(state).some(({ held }) => held === 1) },
};

/**
 * A stick lies along the y axis, and its `y` is that of its near end. A `push` over 0.5 presses a button that is under
 * the empty hand or the far end of a held stick, or else takes the stick that is under the hand, for good.
 */
export function step(state: FeatureState, [dx, dy, push]: readonly number[], objects: Objects): FeatureState {
  const hand = state[named(objects, "hand")[0]];
  const sticks = named(objects, "stick").map((name) => state[name]);
  const load = sticks.find(({ held }) => held === 1);
  const x = clamp(hand.x + clamp(dx, -SPEED, SPEED), 0, 1);
  const y = clamp(hand.y + clamp(dy, -SPEED, SPEED), 0, REACH);
  if (load) Object.assign(load, { x: load.x + x - hand.x, y: load.y + y - hand.y });
  Object.assign(hand, { x, y });
  if (push <= 0.5) return state;

  const tip = load ? { x: load.x, y: load.y + load.length } : hand;
  const button = named(objects, "button")
    .map((name) => state[name])
    .find((one) => Math.hypot(one.x - tip.x, one.y - tip.y) <= BUTTON_RADIUS);
  const stick = sticks.find((one) => Math.abs(one.x - x) <= STICK_WIDTH / 2 && y >= one.y && y <= one.y + one.length);
  if (button) button.pressed = 1;
  else if (stick && !load) stick.held = 1;
  return state;
}
