// Random tables. Each block and each target gets a stretch of its own, with one allowed region.
import type { Environment, FeatureState, Task } from "agent-assay/skills";
import { between, type Random, shuffled } from "../continuous/numbers.js";
import { BLOCK_HEIGHT, CEILING } from "./world.js";

export const COLOURS = ["red", "orange", "yellow", "green", "blue", "purple"] as const;
const WIDEST = 0.11;

/** Each block can cover the target of its own index, if it is grasped at the right place. */
function table(blocks: string[], targets: string[], regions: string[], random: Random): Omit<Task, "goal"> {
  const count = blocks.length + targets.length;
  const centres = shuffled(random, [...Array(count).keys()]).map(
    (at) => (at + 0.5) / count + between(random, -0.5, 0.5) * (1 / count - WIDEST - 0.012),
  );
  const objects: Record<string, string> = { gripper: "gripper" };
  const state: FeatureState = { gripper: { x: random(), y: between(random, 0.1, CEILING), grip: 0 } };
  const add = (name: string, type: string, features: Record<string, number>): void => {
    objects[name] = type;
    state[name] = features;
  };
  for (const [at, block] of blocks.entries()) {
    const [x, width] = [centres[2 * at], between(random, 0.08, WIDEST)];
    add(block, "block", { x, y: 0, width, held: 0 });
    add(targets[at], "target", { x: centres[2 * at + 1], width: between(random, 0.045, 0.06) });
    // The gripper may be this far from the middle both of the block when it grasps, and of the target when it releases.
    const offset = between(random, -0.35, 0.35) * width;
    add(regions[2 * at], "region", { x: x + offset / 2, width: between(random, 0.6, 0.8) * width });
    add(regions[2 * at + 1], "region", { x: centres[2 * at + 1] + offset, width: between(random, 0.02, 0.03) });
  }
  return { objects, state };
}

/** Demonstrations have one or two blocks, and tests three or four. */
export const task: NonNullable<Environment["task"]> = (random, purpose) => {
  const count = (purpose === "test" ? 3 : 1) + Math.floor(2 * random());
  const colours = shuffled(random, COLOURS).slice(0, count);
  const [blocks, targets] = ["block", "target"].map((type) => colours.map((colour) => `${colour}-${type}`));
  const regions = Array.from({ length: 2 * count }, (_, at) => `region${at + 1}`);
  return {
    ...table(blocks, targets, regions, random),
    goal: blocks.map((block, at) => ["covers", block, targets[at]]),
  };
};

export const sample: NonNullable<Environment["sample"]> = (facts, random) => {
  const [blocks, targets, regions] = ["block", "target", "region"].map((type) => facts.objects(type).sort());
  if (targets.length !== blocks.length || regions.length !== 2 * blocks.length) return undefined;
  const [held, covers] = [facts.all("holding"), facts.all("covers")];
  if (held.length > 1 || new Set(covers.map(([, target]) => target)).size < covers.length) return undefined;
  const { objects, state } = table(blocks, targets, regions, random);
  for (const [block] of held) {
    const region = state[regions[2 * blocks.indexOf(block)]];
    Object.assign(state.gripper, { x: region.x + between(random, -0.3, 0.3) * region.width, y: BLOCK_HEIGHT, grip: 1 });
    state[block].held = 1;
  }
  for (const [block, target] of covers)
    state[block].x = state[target].x + between(random, -0.4, 0.4) * (state[block].width - state[target].width);
  return { objects, state };
};
