// The scripted demonstrator. It presses the near buttons by hand, and then takes the stick where it reaches the rest.
import type { FeatureState, Task } from "agent-assay/skills";
import { between, clamp, type Random, shuffled, towards } from "../continuous/numbers.js";
import { REACH, SPEED } from "./world.js";

const PATIENCE = 40;

export function* demonstrate(task: Task, random: Random): Generator<number[], void, FeatureState> {
  let { state } = task;
  function* pushAt(x: number, y: number, done: () => boolean): Generator<number[], void, FeatureState> {
    for (let count = 0; count < PATIENCE && !done(); count++) {
      const [dx, dy] = [x - state.hand.x, y - state.hand.y];
      const push = clamp(1 - Math.hypot(dx, dy) / 0.1, 0, 1);
      state = yield [towards(dx, SPEED, random), towards(dy, SPEED, random), push];
    }
  }

  const buttons = shuffled(random, task.goal).map(([, button]) => button);
  const far = buttons.filter((button) => state[button].y > REACH);
  for (const button of buttons.filter((one) => !far.includes(one)))
    yield* pushAt(state[button].x, state[button].y, () => state[button].pressed === 1);
  if (far.length === 0) return;

  const { x, y, length } = state.stick;
  const spare = REACH + length - Math.max(...far.map((button) => state[button].y));
  yield* pushAt(x, y + between(random, 0.02, Math.min(spare - 0.02, 0.3)), () => state.stick.held === 1);
  const [aside, ahead] = [state.stick.x - state.hand.x, state.stick.y + length - state.hand.y];
  for (const button of far)
    yield* pushAt(state[button].x - aside, state[button].y - ahead, () => state[button].pressed === 1);
}
