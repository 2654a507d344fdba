/** Logs of the example courier, with atoms flipped or hidden at random. */
import courier from "../../examples/agent.js";
import { seeded } from "../../src/core/random.js";

const [ROOMS, PARCELS] = [
  ["hall", "office", "store"],
  ["letter", "box"],
];
const pairs = (name, firsts, seconds) => firsts.flatMap((first) => seconds.map((second) => [name, first, second]));
const singles = (name, objects) => objects.map((object) => [name, object]);
const ATOMS = [
  ...["robot-in", "locked"].flatMap((name) => singles(name, ROOMS)),
  ...pairs("door", ROOMS, ROOMS),
  ...pairs("parcel-in", PARCELS, ROOMS),
  ...singles("holding", PARCELS),
  ["hand-empty"],
];
const STEPS = [...pairs("move", ROOMS, ROOMS), ...["pick", "drop"].flatMap((name) => pairs(name, PARCELS, ROOMS))];
const START =
  "robot-in hall,hand-empty,door hall office,door office hall,door hall store,door store hall,parcel-in letter hall,parcel-in box office"
    .split(",")
    .map((atom) => atom.split(" "));

/** `flips` has the line and the logged literal of each wrong value. `also` changes the real state after each step. */
export function courierLog({
  steps = 300,
  asTrue = 0.1,
  asFalse = 0.1,
  hidden = 0,
  seed = 1,
  also = (state, _step) => state,
} = {}) {
  const random = seeded(seed);
  const [lines, flips] = [[] as string[], new Set<string>()];
  const log = (real) => {
    const held = new Set(real.map(String));
    const unknown = ATOMS.filter(() => random() < hidden);
    const state = ATOMS.filter((atom) => {
      if (unknown.includes(atom)) return false;
      const [value, text] = [held.has(String(atom)), `(${atom.join(" ")})`];
      const wrong = random() < (value ? asFalse : asTrue);
      if (wrong) flips.add(`${lines.length + 1} ${value ? `(not ${text})` : text}`);
      return value !== wrong;
    });
    lines.push(JSON.stringify({ state, ...(unknown.length > 0 && { unknown }) }));
  };
  let state = START;
  log(state);
  for (let count = 0; count < steps; count++) {
    const possible = STEPS.filter((step) => courier.execute({ state, plan: [step] }).executed === 1);
    const action = possible[Math.floor(random() * possible.length)];
    state = also(courier.execute({ state, plan: [action] }).state, action);
    lines.push(JSON.stringify({ action }));
    log(state);
  }
  return { text: `${lines.join("\n")}\n`, flips };
}
