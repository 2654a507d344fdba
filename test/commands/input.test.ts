/** Files as people write them, across the commands that read them. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentFromSystem, diff, learn, plan, track, validate, verify } from "../../src/index.js";
import { journalIn, scratch, textOf } from "../support/cli.js";

function saved(text: string | Buffer, name = "file"): string {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

const lines = (...values: unknown[]): string => values.map((value) => JSON.stringify(value)).join("\n");

const DOMAIN = `(define (domain kitchen) (:types mêts) (:constants pâté - mêts)
  (:predicates (prêt ?é - mêts) (mangé ?é - mêts))
  (:action goûter :parameters (?é - mêts) :precondition (prêt ?é) :effect (and (mangé ?é) (not (prêt ?é)))))`;
const PROBLEM =
  "(define (problem lunch) (:domain kitchen) (:objects crème - mêts) (:init (prêt crème)) (:goal (mangé crème)))";

describe.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a name that is declared in %s and used in %s", (declared, used) => {
  const own = (text: string): string => text.normalize(declared);
  const other = (text: string): string => text.toUpperCase().normalize(used);
  const files = () => ({ model: saved(own(DOMAIN)), problem: saved(own(PROBLEM)) });
  const [ready, eaten, taste] = ["prêt", "mangé", "goûter"].map((name) => [name, "crème"].map(other));

  test("is one name in a problem, a plan, a property and another domain", async () => {
    const { model, problem } = files();
    const mixed = saved(own(PROBLEM).replace(/\(:init.*/, other));
    expect(await plan({ model, problem: mixed })).toMatchObject({ plan: [["goûter", "crème"].map(own)] });
    expect(await validate({ model, problem, plan: saved(other("(goûter crème)")) })).toMatchObject({ valid: true });
    const properties = saved(other("(always (not (mangé pâté)))"));
    expect((await verify({ model, problem, properties })).properties).toMatchObject([{ status: "holds" }]);
    expect(await diff({ before: model, after: saved(other(DOMAIN)) })).toMatchObject({ equal: true });
  });

  test.each([
    ["JSON Lines", lines({ state: [["prêt", "crème"].map(own)] }, { action: taste }, { state: [eaten] })],
    ["brackets", other("(:trajectory (:state (prêt crème)) (:action (goûter crème)) (:state (mangé crème)))")],
  ])("is one name in a trace of %s", async (_, trace) => {
    const { model, problem } = files();
    const result = await learn({ vocabulary: model, problems: [problem], traces: [saved(trace)] });
    expect(result.safeModel).toContain(own("(not (prêt ?é))"));
    expect(result.status).toBe("partial");
  });

  test("is one name in observations", async () => {
    const edit = { type: "edit", capability: taste[0], part: "effect", literal: other("(mangé ?é)"), holds: true };
    const observations = saved(lines({ type: "transition", state: [ready], action: taste, next: [eaten] }, edit));
    expect((await track({ ...files(), observations, particles: 16, workers: 1 })).changes).toEqual([]);
  });

  test("is sent to the agent as declared, and may come back in any spelling", async () => {
    const [{ model, problem }, out, sent] = [files(), scratch(), new Set<string>()];
    let state = [ready];
    const agent = agentFromSystem({
      reset: () => (state = [ready]),
      observe: () => state,
      step(...step) {
        sent.add(step.join(" "));
        const works = step[1] === own("crème") && state[0] === ready;
        if (works) state = [eaten];
        return works;
      },
    });
    const glossary = saved(JSON.stringify({ capabilities: { [taste[0]]: "sample it" } }));
    const result = await learn({ vocabulary: model, problems: [problem], agent, only: [taste[0]], glossary, out });
    expect(sent).toContain(own("goûter crème"));
    expect(result.safeModel).toContain(own("(mangé ?é)"));
    expect(textOf(out, "report.md")).toMatch(/sample it/i);
    expect(JSON.stringify(journalIn(out))).toBe(own(JSON.stringify(journalIn(out))));
  });

  test("is one name in a simulated agent's file", async () => {
    const { model, problem } = files();
    const result = await learn({ vocabulary: model, problems: [problem], agent: { pddl: saved(other(DOMAIN)) } });
    expect(await diff({ before: model, after: saved(result.model) })).toMatchObject({ equal: true });
  });
});

const TAPS = "(define (domain taps) (:predicates (open ?t)) (:action turn :parameters (?t) :effect (open ?t)))";
const sink = (objects = "hot", rest = ""): string =>
  saved(
    `(define (problem sink) (:domain taps)\n(:objects ${objects}\n) (:init) (:goal (open hot)) ${rest})`,
    "sink.pddl",
  );

test.each([
  ["hot # and no other", [expect.stringMatching(/sink.pddl:2:15: "#" .* comments start with ";"/)]],
  ["hot //only", [expect.stringContaining('2:15: "//"')]],
  ["hot #2 tap#b ; # is fine here", []],
])("objects %j are warned of if they look like a comment", async (objects, expected) => {
  const [model, problem] = [saved(TAPS), sink(objects)];
  for (const command of [
    (onWarning) => plan({ model, problem, onWarning }),
    (onWarning) => validate({ model, problem, plan: saved("(turn hot)"), onWarning }),
    (onWarning) => learn({ vocabulary: model, problems: [problem], audit: 0, onWarning }),
  ]) {
    const warnings: string[] = [];
    await command((text) => warnings.push(text));
    expect(warnings).toEqual(expected);
  }
});

test.each(["total_cost", "totalCost"])("%s is taken for a slip", async (name) => {
  const priced = TAPS.replace(":effect (open ?t)", `:effect (and (open ?t) (increase (${name}) 3))`);
  await expect(plan({ model: saved(priced), problem: sink() })).rejects.toThrow("did you mean total-cost?");
  const problem = sink("hot", `(:metric minimize (${name}))`);
  await expect(plan({ model: saved(TAPS), problem })).rejects.toThrow("did you mean total-cost?");
});

test.each(["strips", "adl"])("under a metric, a step of a learned %s model costs 1", async (modelClass) => {
  const learned = async (rest: string) =>
    (await learn({ vocabulary: saved(TAPS), problems: [sink("hot", rest)], modelClass, audit: 0 })).model;
  expect(await learned("(:metric minimize (total-cost))")).toMatch(/:action-costs.*\(increase \(total-cost\) 1\)/s);
  expect(await learned("")).not.toContain("total-cost");
});

describe.each([
  [
    "a trace",
    [{ state: [] }, { action: ["turn", " hot "] }, { state: [["open", "hot"]] }],
    async (path) => (await learn({ vocabulary: saved(TAPS), traces: [path] })).model,
  ],
  [
    "observations",
    [0, 1, 2].map(() => ({ type: "plan", plan: [["turn", "hot"]] })),
    async (observations) =>
      (await track({ model: saved(TAPS), problem: sink(), observations, particles: 16, workers: 1 })).model,
  ],
])("%s in JSON Lines", (_, values, read) => {
  test("may have any line ends, a byte-order mark and comments", async () => {
    const clean = await read(saved(lines(...values)));
    for (const end of ["\r", "\r\n"]) {
      const text = `\uFEFF# log\n\n${lines(...values)}\n`.replaceAll("\n", end);
      expect(await read(saved(`${text}\x1a`))).toBe(clean);
      await expect(read(saved(`${text}{"oops`))).rejects.toThrow(/file:6:1: .*cut short/);
    }
  });

  test.each([
    ["this is a JSON array", JSON.stringify(values)],
    ["this is a JSON array", JSON.stringify(values, null, 2)],
    ["this object is spread over several", JSON.stringify(values[0], null, 2)],
    ["this is UTF-16", Buffer.from(`\uFEFF${lines(...values)}`, "utf16le")],
  ])("is refused if %s", async (cause, text) => {
    await expect(read(saved(text))).rejects.toThrow(cause);
  });
});

describe("steps that share a time", () => {
  const model = `(define (domain taps) (:predicates (open ?t) (wet) (sure))
    (:derived (wet) (exists (?t) (open ?t)))
    (:action turn :parameters (?t) :effect (open ?t))
    (:action shut :parameters (?t) :effect (not (open ?t)))
    (:action drink :parameters (?t) :precondition (open ?t) :effect (sure))
    (:action look :parameters () :effect (forall (?t) (when (open ?t) (sure))))
    (:action mop :parameters () :precondition (wet) :effect (sure)))`;
  const check = (text: string) => validate({ model: saved(model), problem: sink("hot cold"), plan: saved(text) });

  test.each([
    "0: (turn hot) 0: (shut cold)",
    "0: (turn hot) 0: (turn hot) 1: (drink hot) 1: (mop) 1: (look)",
    "1. (turn hot) 1. (drink hot)",
  ])("are valid in %s", async (text) => {
    expect(await check(text)).toMatchObject({ valid: true });
  });

  test.each([
    ["0: (turn hot) 0.000: (drink hot)", "1:22: (turn hot) and (drink hot) both have the time 0"],
    ["2: (shut hot) 2: (turn cold) 2: (turn hot)", "(shut hot) and (turn hot) both have the time 2"],
    ["0: (look) 0: (turn hot)", "may change (open hot)"],
    ["0: (turn hot) 0: (mop)", "may change open"],
  ])("are refused in %s", async (text, message) => {
    await expect(check(text)).rejects.toThrow(message);
  });
});
