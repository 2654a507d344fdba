import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { guaranteeLines, noPlanLines } from "../../src/cli/plan-text.js";
import { learn } from "../../src/commands/learn.js";
import { plan } from "../../src/commands/plan.js";
import { validate } from "../../src/commands/validate.js";
import { readDomain, writeVocabulary } from "../../src/pddl/index.js";
import { GRIPPER, HOPELESS, scratch, TIDY } from "./plan-support.js";

const { folder, file } = scratch();
const [tidy, hopeless] = [file("tidy.pddl", TIDY), file("hopeless.pddl", HOPELESS)];

describe("a given model", () => {
  test("has a cheapest plan, with no word on any agent", async () => {
    const result = await plan({ model: "gripper", problem: "gripper", optimal: true });
    expect(result).toMatchObject({ status: "solved", cost: 9, modelStatus: "given", guarantee: undefined });
  });

  test("tells no plan from giving up", async () => {
    expect((await plan({ model: "gripper", problem: hopeless })).status).toBe("unsolvable");
    const result = await plan({ model: "gripper", problem: tidy, memoryLimit: 0.001 });
    expect(result).toMatchObject({ status: "gave-up", limit: "memory" });
    expect(noPlanLines(result).join()).toContain("--memory-limit");
  });

  test("is refused if it is only a vocabulary", async () => {
    const vocabulary = file("vocabulary.pddl", writeVocabulary(readDomain({ name: "", text: GRIPPER })));
    await expect(plan({ model: vocabulary, problem: tidy })).rejects.toThrow("this is a vocabulary");
  });

  test("may be outside STRIPS", async () => {
    const adl = file("adl.pddl", GRIPPER.replace("(robot-in ?from)", "(or (robot-in ?from) (robot-in ?to))"));
    expect(await plan({ model: adl, problem: tidy })).toMatchObject({ status: "solved" });
  });
});

describe("a learned model", () => {
  const at = (...parts) => join(folder, ...parts);
  const copy = (...parts) => file("copy.pddl", `\uFEFF${readFileSync(at(...parts), "utf8").replaceAll("\n", "\r\n")}`);
  const outcome = async (model) => {
    const { status, modelStatus } = await plan({ model, problem: hopeless });
    return `${status} ${modelStatus}`;
  };

  beforeAll(async () => {
    const odd = GRIPPER.replace("(lies-in ?ball ?room) (empty ?hand))", "(or (lies-in ?ball ?room) (empty ?hand)))");
    await learn({ vocabulary: "gripper", audit: 0, out: at("exact") });
    await learn({ vocabulary: "gripper", audit: 0, skip: ["release"], out: at("partial") });
    await learn({ vocabulary: "gripper", agent: { pddl: file("odd.pddl", odd) }, out: at("contradicted") });
  });

  test("proves that no plan exists if it is exact", async () => {
    for (const model of [at("exact"), at("exact", "model.safe.pddl"), copy("exact", "model.pddl")]) {
      expect(await outcome(model)).toBe("unsolvable exact");
    }
    expect(await outcome(copy("exact", "model.safe.pddl"))).toBe("not-observed safe");
  });

  test.each(["partial", "contradicted"])("never says so if it is %s, wherever the file is", async (status) => {
    const problem = file("never.pddl", TIDY.replace("(robot-in hall)", ""));
    const check = async (model, modelStatus) => {
      const result = await plan({ model, problem });
      expect(result).toMatchObject({ status: "not-observed", modelStatus });
      expect(noPlanLines(result).join()).not.toMatch(/no plan exists/i);
    };
    await check(at(status), status);
    await check(at(status, "model.pddl"), status);
    await check(copy(status, "model.pddl"), status);
    await check(at(status, "model.safe.pddl"), "safe");
    await check(copy(status, "model.safe.pddl"), "safe");
  });

  test("guarantees a plan only if the safe model allows it", async () => {
    const goal = (text) => file("goal.pddl", TIDY.replace(/\(:goal.*/s, `(:goal ${text}))`));
    const guarantee = async (model, text) => (await plan({ model, problem: goal(text) })).guarantee;
    expect(await guarantee(at("partial"), "(holds left blue)")).toEqual({ status: "guaranteed" });
    expect(await guarantee(copy("partial", "model.safe.pddl"), "(holds left blue)")).toEqual({ status: "guaranteed" });
    expect(await guarantee(copy("partial", "model.pddl"), "(holds left blue)")).toEqual({ status: "unknown" });
    const doubt = await guarantee(at("contradicted"), "(holds left red)");
    expect(doubt).toEqual({ status: "unproved", executed: 0, missing: [] });
    expect(guaranteeLines(doubt, 1)[0]).toContain("leaves out the capability of step 1");
    const steps = file("grab.plan", "(grab left red hall)");
    const validation = await validate({ model: at("contradicted"), problem: goal("(holds left red)"), plan: steps });
    expect(validation).toMatchObject({ valid: true, guarantee: doubt });
  });

  test("says that it knows no costs, where the problem asks for the least", async () => {
    const problem = file("metric.pddl", TIDY.replace("(:goal", "(:metric minimize (total-cost)) (:goal"));
    expect((await plan({ model: at("exact"), problem })).costsUnknown).toBe(true);
    expect((await plan({ model: at("exact"), problem: tidy })).costsUnknown).toBeUndefined();
  });

  test("takes the problem from an output folder", async () => {
    expect(await plan({ model: at("exact"), problem: at("exact"), optimal: true })).toMatchObject({ cost: 9 });
  });
});
