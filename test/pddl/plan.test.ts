import { describe, expect, it } from "vitest";
import type { Step } from "../../src/core/atom.js";
import { readPlan } from "../../src/pddl/index.js";
import { domain, LIFT, problem, refusal, TRIP } from "./samples.js";

const plan = (text: string): Step[] => readPlan({ name: "plan", text }, domain(LIFT), problem(TRIP).objects);

describe("a plan", () => {
  it.each([
    "(board ada)\n(move lobby attic)\n; cost = 9 (unit cost)\n",
    "\uFEFF\r\n(board ada )\r\n\r\n(move lobby attic)",
    "(board ada) (move lobby attic)",
    "0: (BOARD ADA) [1]\n1: (MOVE LOBBY ATTIC) [1]",
    "0.000: (board ada)\n0.001:(move lobby attic)[1.000]",
    "9 : (board ada) [ 5 ]\n10 : (move lobby attic) [ 1 ]",
    "0: (board ada) [D:1.00; C:0.10]\n1: (move lobby attic) [D:1.00; C:0.10]",
    "1. (board ada)\n2. (move lobby attic)",
  ])("reads the same as %j", (text) => {
    expect(plan(text)).toEqual([
      ["board", "ada"],
      ["move", "lobby", "attic"],
    ]);
  });

  it("may be empty", () => {
    expect(plan("; cost = 0\n")).toEqual([]);
  });

  it.each([
    ["(board ada)\n(mvoe lobby attic)", "plan:2:2: action mvoe is not declared; did you mean move?"],
    ["(move lobby)", "action move takes 2 arguments, but has 1"],
    ["(board adda)", "did you mean ada?"],
    ["(board attic)", "plan:1:8: expected type person for ?p of board, but attic has type floor"],
    ["board ada", 'expected a step such as (move a b), but found "board"'],
    ["(board ada\n(board ada)", 'plan:1:1: this "(" is never closed'],
    ["1: (board ada)\n0: (move lobby attic)", "plan:2:1: expected steps in order of time"],
    ["1 : (board ada)\n0 : (move lobby attic)", "plan:2:1: expected steps in order of time"],
  ])("is refused as %j", (text, message) => {
    expect(refusal(() => plan(text))).toContain(message);
  });
});
