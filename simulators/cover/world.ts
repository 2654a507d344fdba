// Cover, seen from the side: a table from x = 0 to 1 with blocks on it, targets painted on it, and a gripper above.
import type { Environment, FeatureState } from "agent-assay/skills";
import { clamp, named, type Objects } from "../continuous/numbers.js";

type Features = FeatureState[string];

export const BLOCK_HEIGHT = 0.05;
export const CEILING = 0.3;
/** The most that one action moves the gripper, and changes its grip. */
export const [SPEED, GRIP_SPEED] = [0.06, 0.5];
/** How near the gripper must be to a block's top to grasp it, and a block to the table to be released. */
const TOUCH = 0.02;

const within = (x: number, span: Features): boolean => Math.abs(x - span.x) <= span.width / 2;
const overlap = (one: Features, other: Features): boolean => Math.abs(one.x - other.x) < (one.width + other.width) / 2;

export const predicates: Environment["predicates"] = {
  covers: {
    types: ["block", "target"],
    holds: (state, block, target) =>
      state[block].held === 0 &&
      Math.abs(state[block].x - state[target].x) <= (state[block].width - state[target].width) / 2,
  },
  holding: { types: ["block"], holds: (state, block) => state[block].held === 1 },
  "hand-empty": { types: [], holds: (state) => !Object.values(state).some(({ held }) => held === 1) },
};

/** A block's `y` is that of its underside. A grip over 0.5 is closed. */
export function step(state: FeatureState, [dx, dy, dgrip]: readonly number[], objects: Objects): FeatureState {
  const gripper = state[named(objects, "gripper")[0]];
  const blocks = named(objects, "block").map((name) => state[name]);
  const load = blocks.find(({ held }) => held === 1);
  const others = blocks.filter((block) => block !== load);

  const x = clamp(gripper.x + clamp(dx, -SPEED, SPEED), 0, 1);
  let y = clamp(gripper.y + clamp(dy, -SPEED, SPEED), BLOCK_HEIGHT, CEILING);
  const blocked = load && others.some((other) => overlap({ ...load, x: load.x + x - gripper.x }, other));
  if (load) {
    // A load that is too low to pass over another block stops at its side, and one that is above it rests on it.
    if (others.some((other) => overlap(load, other))) y = Math.max(y, 2 * BLOCK_HEIGHT);
    load.y = y - BLOCK_HEIGHT;
  }
  if (!blocked || y >= 2 * BLOCK_HEIGHT) {
    if (load) load.x += x - gripper.x;
    gripper.x = x;
  }
  gripper.y = y;
  gripper.grip = clamp(gripper.grip + clamp(dgrip, -GRIP_SPEED, GRIP_SPEED), 0, 1);

  const allowed = named(objects, "region").some((region) => within(gripper.x, state[region]));
  if (!allowed || y > BLOCK_HEIGHT + TOUCH) return state;
  const below = others.find((block) => within(gripper.x, block));
  if (load && gripper.grip <= 0.5) Object.assign(load, { held: 0, y: 0 });
  else if (!load && below && gripper.grip > 0.5) Object.assign(below, { held: 1, y: y - BLOCK_HEIGHT });
  return state;
}
