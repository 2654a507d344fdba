// Our own version of Cover, from "Learning Neuro-Symbolic Skills for Bilevel Planning" (Silver et al., CoRL 2022).
import type { Environment } from "agent-assay/skills";
import { named } from "../continuous/numbers.js";
import { demonstrate } from "./demonstrator.js";
import { COLOURS, sample, task } from "./layout.js";
import { BLOCK_HEIGHT, predicates, step } from "./world.js";

/** The height of the table's top in a picture. */
const TABLE = 0.04;

const draw: Environment["draw"] = (state, objects) => {
  const all = (type: string) =>
    named(objects, type).map((name) => ({
      x: state[name].x,
      y: TABLE + state[name].y,
      width: state[name].width,
      colour: COLOURS.find((colour) => name.startsWith(colour)) ?? ("grey" as const),
      label: name.replace("-", " "),
    }));
  const [{ x, y }] = all("gripper");
  return {
    width: 1,
    height: 0.4,
    shapes: [
      ...all("region").map((region) => ({ ...region, y: 0.2, height: 0.4, pale: true, label: "allowed region" })),
      { x: 0.5, y: TABLE / 2, width: 1, height: TABLE, colour: "grey" },
      ...all("target").map((target) => ({ ...target, y: TABLE - 0.01, height: 0.02 })),
      ...all("block").map((block) => ({ ...block, y: block.y + BLOCK_HEIGHT / 2, height: BLOCK_HEIGHT })),
      { x, y: y + 0.012, width: 0.024, height: 0.024, colour: "black", round: true, label: "gripper", trail: true },
    ],
  };
};

export default {
  name: "cover",
  types: {
    gripper: ["x", "y", "grip"],
    block: ["x", "y", "width", "held"],
    target: ["x", "width"],
    region: ["x", "width"],
  },
  actions: ["dx", "dy", "dgrip"],
  predicates,
  step,
  task,
  demonstrate,
  sample,
  draw,
} satisfies Environment;
