// The scripted demonstrator. It knows the regions, and grasps each block where it can later be put down.
import type { FeatureState, Task } from "agent-assay/skills";
import { between, clamp, named, type Random, shuffled, towards } from "../continuous/numbers.js";
import { BLOCK_HEIGHT, GRIP_SPEED, SPEED } from "./world.js";

const CARRY_HEIGHT = 0.1;
const PATIENCE = 60;
/** It keeps this far from the edge of anything that it aims at. */
const MARGIN = 0.003;

export function* demonstrate(task: Task, random: Random): Generator<number[], void, FeatureState> {
  let { state } = task;
  for (const [, block, target] of shuffled(random, task.goal)) {
    const places = choose(task, block, target, random);
    if (!places) return;
    for (const [x, held] of [
      [places.grasp, 1],
      [places.release, 0],
    ])
      for (let count = 0; state[block].held !== held; count++) {
        if (count === PATIENCE) return;
        state = yield approach(state.gripper, x, held, random);
      }
  }
}

function choose(
  { objects, state }: Task,
  block: string,
  target: string,
  random: Random,
): { grasp: number; release: number } | undefined {
  const allowed = (x: number): boolean =>
    named(objects, "region").some((region) => Math.abs(x - state[region].x) < state[region].width / 2 - MARGIN);
  const { x, width } = state[block];
  const slack = (width - state[target].width) / 2 - MARGIN;
  for (let tries = 0; tries < 1000; tries++) {
    const offset = between(random, -1, 1) * (width / 2 - MARGIN);
    const [grasp, release] = [x + offset, state[target].x + offset + between(random, -slack, slack)];
    if (allowed(grasp) && allowed(release)) return { grasp, release };
  }
  return undefined;
}

/** Travels high, comes down as it nears `x`, and on the way down moves the grip towards `grip`. */
function approach(gripper: FeatureState[string], x: number, grip: number, random: Random): number[] {
  const away = Math.abs(x - gripper.x);
  const near = clamp(1 - (away + gripper.y - BLOCK_HEIGHT) / 0.06, 0, 1);
  return [
    towards(x - gripper.x, SPEED, random),
    towards(BLOCK_HEIGHT + Math.min(CARRY_HEIGHT, away) - gripper.y, SPEED, random),
    clamp(near * grip + (1 - near) * (1 - grip) - gripper.grip, -GRIP_SPEED, GRIP_SPEED),
  ];
}
