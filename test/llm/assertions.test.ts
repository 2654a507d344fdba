import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assertions } from "../../src/llm/assertions/assertions.js";
import { select } from "../../src/llm/select/select.js";
import { root } from "../support/cli.js";
import { mockServer, scratch } from "./support.js";

const example = (name) => join(root, "examples/llm/release-notes", name);
const outputs = example("outputs.csv");
const prompts = [1, 2, 3].map((version) => example(`prompt-${version}.txt`));

function model(prompt) {
  const part = (tag) => new RegExp(`<${tag}>(.*)</${tag}>`, "s").exec(prompt)?.[1];
  if (part("change")) {
    const criteria = part("change").includes("25 words")
      ? ["Short"]
      : part("change").includes("ticket")
        ? ["No tickets", "Plain"]
        : [];
    return JSON.stringify({ criteria: criteria.map((text) => ({ text, category: "quality" })) });
  }
  if (part("response"))
    return part("response").includes("Search")
      ? "Hard to say"
      : `Answer: ${/sorry|AI/.test(part("response")) ? "no" : "yes"}`;
  const candidates = {
    Short: [25, 40].map((max) => ({ type: "length", unit: "words", max })),
    "No tickets": [
      { type: "python", code: "return True" },
      { type: "excludes", text: "APP-" },
    ],
    Plain: [{ type: "judge", question: "Is it plain?" }],
  };
  return part("criterion") ? JSON.stringify({ assertions: candidates[part("criterion")] }) : '{"pairs": [[2, 3]]}';
}

async function withModel(respond = model) {
  const server = await mockServer(respond);
  return { server, options: { outputs, prompts, model: "m", baseUrl: server.baseUrl, out: scratch() } };
}

const offline = () => {
  const out = scratch();
  writeFileSync(join(out, "criteria.json"), readFileSync(example("criteria.json")));
  return { outputs, out };
};

test("a prompt's history gives assertions, and a matrix that select reads; a rerun is free", async () => {
  const { server, options } = await withModel();
  const result = await assertions(options);
  expect(result.criteria).toMatchObject([{ text: "Short", version: 2 }, { version: 3 }, { version: 3 }]);
  expect(result.rejected).toEqual([expect.stringContaining('candidate 1 for "No tickets"')]);
  expect(result.subsumption).toEqual([{ strong: 0, weak: 1, basis: "proved" }]);
  expect(result.selection).toMatchObject({ selected: [0, 2, 3], alignment: 1 });
  expect(result.usage.unparsable).toBe(1);
  expect(result.flagged).toContainEqual({ line: 11, failed: [], unknown: [3] });
  expect(await select({ matrix: join(options.out, "matrix.json"), method: "sub" })).toEqual(result.selection);

  const paid = server.requests.length;
  expect((await assertions(options)).selection).toEqual(result.selection);
  expect(server.requests).toHaveLength(paid);
  const reused = await assertions({
    ...options,
    prompts: [],
    criteria: join(options.out, "selected.json"),
    out: scratch(),
  });
  expect(reused.assertions.map(({ name }) => name)).toEqual(result.selection.names);
});

test("a deleted criterion stays deleted when the prompt gets a new version", async () => {
  const { options } = await withModel();
  await assertions({ ...options, prompts: prompts.slice(0, 2), review: (bench) => bench.changeCriteria(() => []) });
  expect((await assertions(options)).criteria.map(({ text }) => text)).toEqual(["No tickets", "Plain"]);
});

test("a spent budget leaves unknown verdicts, on ungraded outputs first", async () => {
  const { options } = await withModel();
  const short = await assertions({ ...options, budget: 13 });
  expect(short).toMatchObject({ usage: { unasked: 6 }, selection: { unknownVerdicts: 0 } });
  expect(short.assertions[3].unknown).toBe(6);
  expect((await assertions(options)).usage.requests).toBe(6);
});

test("an unusable proposal is asked for once more, and never made up", async () => {
  const repaired = await withModel((prompt, body) =>
    body.messages.length === 1 && prompt.includes("<change>") ? "Sure!" : model(prompt),
  );
  expect((await assertions(repaired.options)).criteria).toHaveLength(3);
  const hopeless = await withModel(() => "Sure!");
  expect(await assertions(hopeless.options)).toMatchObject({
    criteria: [],
    selection: undefined,
    usage: { unparsable: 6 },
  });
});

test("grades survive a run that is cut short, and a reordered table", async () => {
  const options = offline();
  const review = async (bench) => {
    await bench.finish();
    expect([bench.next("most").line, bench.next("least").line]).toEqual([9, 10]);
    bench.grade(bench.next("most"), 0);
    throw new Error("stopped");
  };
  await expect(assertions({ ...options, review })).rejects.toThrow("stopped");
  const [header, ...rows] = readFileSync(outputs, "utf8").trim().split("\n");
  const reordered = join(scratch(), "outputs.csv");
  writeFileSync(reordered, [header, ...rows.reverse()].join("\r\n"));
  expect((await assertions({ ...options, outputs: reordered })).outputs).toEqual({ total: 12, good: 3, bad: 4 });
});

test("an edit of the criteria file from elsewhere is not overwritten", async () => {
  const options = offline();
  const [path, mine] = [join(options.out, "criteria.json"), '{"criteria": [{"text": "Mine"}]}'];
  const review = (bench) => {
    writeFileSync(path, mine);
    return bench.changeCriteria(() => []);
  };
  await expect(assertions({ ...options, review })).rejects.toThrow("was changed during this run");
  expect(readFileSync(path, "utf8")).toBe(mine);
});

test("rows without an output or a usable label are reported, and text stays text", async () => {
  const options = { ...offline(), outputs: join(scratch(), "o.jsonl") };
  writeFileSync(options.outputs, '{"output":"<script>x</script>","label":"meh"}\n{"output":null}\n{"output":""}\n');
  const result = await assertions(options);
  expect(result).toMatchObject({ outputs: { total: 2, good: 0, bad: 0 }, selection: undefined });
  expect(result.notes).toEqual([
    expect.stringContaining("no output: 1 (line 2)"),
    expect.stringContaining('line 1 "meh"'),
  ]);
  expect(readFileSync(join(options.out, "report.html"), "utf8")).toContain("&lt;script&gt;x");
});

test.each([
  [{}, "there are no criteria yet"],
  [{ prompts }, "needs a model"],
  [{ criteria: "nowhere.json" }, "no such file"],
  [{ outputs: example("../scores.csv"), output: "item", label: "reference" }, '"5" is no grade'],
  [{ output: "outptu" }, "did you mean output?"],
])("%j is refused", (options, message) =>
  expect(assertions({ outputs, out: scratch(), ...options })).rejects.toThrow(message),
);
