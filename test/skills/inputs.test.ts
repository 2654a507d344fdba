import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { learnSkills, makeDemonstrations, makeTasks, solveTasks } from "../../src/commands/skills/index.js";
import { InputError } from "../../src/core/errors.js";
import { scratch, textOf } from "../support/cli.js";
import { RAIL_SKILLS, rail, railTask } from "./support.js";

async function expectRefusal(work: Promise<unknown>, message: string): Promise<void> {
  const error = await work.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
}

function fileWith(text: string): string {
  const path = join(scratch(), "input");
  writeFileSync(path, text);
  return path;
}

const solving = (changes: object) =>
  solveTasks({ environment: rail, skills: RAIL_SKILLS, tasks: [railTask()], ...changes });
const SHOWN = JSON.stringify({
  objects: { cart: "cart", a: "dock" },
  states: [railTask().state, { cart: { x: 0.55 }, a: { x: 0.6, visited: 1 } }],
  actions: [[0.2, 1]],
});

test.each([
  ['"x":0.55', '"x":1e999', "states[1].cart.x: expected a finite number, but found Infinity"],
  ['"x":0.55', '"x":null', "states[1].cart.x: expected a finite number, but found null"],
  ['"x":0.55', '"x":"0.55"', 'states[1].cart.x: expected a finite number, but found "0.55"'],
  ['"x":0.55', '"x":1e30', "states[1].cart.x: expected a number between"],
  ['"x":0.55', '"y":0.55', "states[1].cart.x: expected a finite number, but found nothing"],
  ['{"x":0.55}', "[0.55]", "states[1].cart: expected an object with the features x"],
  ['"cart":{"x":0.55}', '"carts":{"x":0.55}', "states[1]: carts is not among the objects; did you mean cart?"],
  ["[0.2,1]", "[0.2]", "actions[0]: expected a list of 2 numbers (dx, ring), but found [0.2]"],
  ["[[0.2,1]]", "[]", "expected a state before each action and one after the last, but found 2 states and 0 actions"],
  ['"a":"dock"', '"a":"dok"', 'objects.a: the environment has no type "dok"; did you mean dock?'],
  ['"a":"dock"', '"a":"DOCK"', 'objects.a: the environment has no type "DOCK"; did you mean dock?'],
  ['"a":"dock"', '"a b":"dock"', "objects: a name is a letter"],
  ['"states"', '"state"', 'expected the fields objects, states, actions, but "states" is missing'],
])("a demonstration with %s as %s is refused, with its line", async (sound, broken, message) => {
  const demonstrations = fileWith(`${SHOWN}\n\n${SHOWN.replace(sound, broken)}\n`);
  await expectRefusal(learnSkills({ environment: rail, demonstrations }), `${demonstrations}:3: ${message}`);
});

test("demonstrations that show nothing are refused", async () => {
  const learning = (text: string) => learnSkills({ environment: rail, demonstrations: fileWith(text) });
  await expectRefusal(learning("\n"), "holds no demonstration");
  await expectRefusal(learning(SHOWN.replace('"visited":1', '"visited":0')), "no action changes a predicate");
  await expectRefusal(learning(SHOWN.replace("0.55", "NaN")), "expected a finite number, but found NaN");
});

test("skills do not replace another file", async () => {
  const demonstrations = fileWith(SHOWN);
  await expectRefusal(learnSkills({ environment: rail, demonstrations, out: demonstrations }), "holds no skills");
  expect(textOf(demonstrations)).toBe(SHOWN);
  const out = fileWith('{"format":1,"skills":{"beliefs":[]}}');
  await expectRefusal(learnSkills({ environment: rail, demonstrations, out }), "holds no skills");
  await expectRefusal(solving({ skills: out }), "expected a file that assay skills learn wrote");
});

test.each([
  [["visted", "a"], "the environment has no predicate visted; did you mean visited?"],
  [["visited"], "visited takes 1 object, not 0"],
  [["visited", "b"], "b is not among the objects"],
  [["visited", "cart"], "cart has the type cart, but visited takes dock there"],
])("the goal %j is refused", (atom, message) =>
  expectRefusal(solving({ tasks: [{ ...railTask(), goal: [atom] }] }), `tasks[0]: goal[0]: ${message}`),
);

test.each([
  [{ step: undefined }, "environment: step: expected a function"],
  [{ types: { ...rail.types, "a b": [] } }, "a name is a letter"],
  [{ predicates: { visited: { types: ["dok"], holds() {} } } }, "predicates.visited: dok is not among the types"],
  [
    { predicates: { visited: { types: ["dock"], holds: () => 1 } } },
    "visited gave a wrong result: expected true or false",
  ],
  [{ step: (state) => ({ ...state, cart: { x: NaN } }) }, "step gave a wrong result: state.cart.x: expected a finite"],
  [{ step() {} }, "step gave a wrong result: state: expected the features of each object, but found nothing"],
  [{ step: (state) => state.nobody.x }, "environment: step threw TypeError"],
  [{ step: async (state) => state.nobody.x }, "environment: step: expected a function that is not async"],
  [{ predicates: { ...rail.predicates, far: { types: [], holds: () => false } } }, "predicates.far was missing"],
  [{ actions: ["ring", "dx"] }, "was learned in another environment: actions"],
  [{ types: { ...rail.types, cart: ["x", "y"] } }, 'types.cart was ["x"], but in environment it is ["x","y"]'],
])("a faulty environment is named: %#", (changes, message) =>
  expectRefusal(solving({ environment: { ...rail, ...changes } }), message),
);

test.each([
  [(file) => Object.assign(file, { format: 2 }), "has format 2, and this version reads format 1"],
  [(file) => file.skills[0].policy.network.layers[1].weights[0].pop(), "skills[0]: the sizes of its policy"],
  [(file) => file.skills[0].sampler.subgoal.biases.pop(), "skills[0]: the sizes of its sampler"],
  [(file) => file.skills[0].policy.actions.means.fill(null), "skills[0].policy.actions.means[0]: expected number"],
  [(file) => file.skills[0].operator.effect.push("(visited ?cart)"), "(visited ?cart) does not fit"],
])("a damaged file of skills is refused: %#", async (damage, message) => {
  const file = JSON.parse(textOf(RAIL_SKILLS));
  damage(file);
  await expectRefusal(solving({ skills: fileWith(JSON.stringify(file)) }), message);
});

test("a missing or failing demonstrator is named", async () => {
  const making = (demonstrate) => makeDemonstrations({ environment: { ...rail, demonstrate }, count: 1 });
  await expectRefusal(making(undefined), 'has no function "demonstrate"');
  await expectRefusal(
    making(() => [].values()),
    "missed the goal of 20 tasks in a row",
  );
  await expectRefusal(
    making(() => [[NaN, 0]].values()),
    "demonstrate gave a wrong result: action[0]: expected a finite number, but found NaN",
  );
});

test("a predicate with too many atoms is refused", async () => {
  const wide = { types: Array(20).fill("dock"), holds: () => false };
  const environment = { ...rail, predicates: { ...rail.predicates, wide } };
  await expectRefusal(makeDemonstrations({ environment, count: 1 }), "wide: its arguments can be chosen in more than");
});

test("a larger count only adds tasks, and another seed gives others", async () => {
  const [few, more, other] = await Promise.all(
    [{ count: 2 }, { count: 3 }, { count: 2, seed: 1 }].map((options) => makeTasks({ environment: rail, ...options })),
  );
  expect(more.slice(0, 2)).toEqual(few);
  expect(other).not.toEqual(few);
});
