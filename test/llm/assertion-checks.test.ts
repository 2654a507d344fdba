import { expect, test } from "vitest";
import { pick, seeded } from "../../src/core/random.js";
import { checkOf } from "../../src/llm/assertions/check.js";
import { checkAssertion } from "../../src/llm/assertions/criteria.js";
import { deltasOf } from "../../src/llm/assertions/deltas.js";
import { listIn, yesOrNo } from "../../src/llm/assertions/replies.js";
import { deriveSubsumption, provablySubsumes } from "../../src/llm/assertions/subsumption.js";

test.each([
  [{ type: "contains", text: ["x", "CAFÉ"] }, "cafe\u0301", "cafe"],
  [{ type: "excludes", text: "AI", caseSensitive: true }, "said", "an AI"],
  [{ type: "length", unit: "words", min: 2, max: 2 }, " one\n two ", ""],
  [{ type: "length", unit: "characters", max: 1 }, "😀", "ab"],
  [{ type: "length", unit: "sentences", max: 2 }, "It is 1.5 m. Yes!", 'He said "No." Yes. No'],
  [{ type: "length", unit: "lines", max: 2 }, "a\n\nb\n", "a\nb\nc"],
  [{ type: "pattern", pattern: "(?i)#\\w", absent: true }, "# a", "#A"],
  [{ type: "pattern", pattern: "^(a+)+$" }, "aaa", `${"a".repeat(10_000)}!`],
  [{ type: "json" }, " null ", "```json\n{}\n```"],
  [{ type: "json", shape: { type: "object", required: ["toString"] } }, '{"toString":1}', "{}"],
  [{ type: "json", shape: { properties: { a: { items: { type: "integer" } } } } }, '{"a":[1]}', '{"a":[1.5]}'],
])("%j passes one text and fails the other", async (assertion, passing, failing) => {
  const check = await checkOf(await checkAssertion(assertion, "here"));
  expect([check(passing), check(failing)]).toEqual([true, false]);
});

test("a match that would take long has no verdict", async () => {
  expect((await checkOf({ type: "pattern", pattern: "[ab]{1000}c" }))("a".repeat(100_000))).toBeNull();
});

test.each([
  [{ type: "code", source: "return true" }, "whose type is contains"],
  [{ type: "pattern", pattern: "(a)\\1" }, "without lookaround or backreferences"],
  [{ type: "pattern", pattern: "[ab]{1000}".repeat(6) }, "the limit is 5000"],
  [{ type: "length", unit: "words", min: 3, max: 2 }, "min is above max"],
  [{ type: "json", shape: { pattern: "a" } }, 'Unrecognized key: "pattern"'],
  [{ type: "contains", text: "" }, "here: text"],
])("%j is refused", (assertion, message) => expect(checkAssertion(assertion, "here")).rejects.toThrow(message));

test("no text contradicts a proved subsumption", async () => {
  const random = seeded(1);
  const one = (...items) => pick(random, items);
  const some = (make) => (random() < 0.3 ? make() : undefined);
  const word = () => Array.from({ length: one(1, 2, 3) }, () => one("a", "A", "Σ", "ς", " ")).join("");
  const shape = (depth) => ({
    type: some(() => one("object", "array", "number", "integer")),
    enum: random() < 0.1 ? [one(1, 1.5, "a")] : undefined,
    required: some(() => [one("a", "b")]),
    additionalProperties: some(() => false),
    minItems: some(() => one(1, 2)),
    properties: (depth && some(() => ({ [one("a", "b")]: shape(depth - 1) }))) || undefined,
    items: (depth && some(() => shape(depth - 1))) || undefined,
  });
  const value = (depth) =>
    one(
      1,
      1.5,
      "a",
      [],
      {},
      ...(depth ? [[value(depth - 1)], [1, 2], { a: value(depth - 1) }, { a: 1, b: value(depth - 1) }] : []),
    );
  const texts = Array.from({ length: 400 }, () => one(word() + word(), JSON.stringify(value(2))));
  const assertions = Array.from({ length: 200 }, () =>
    one(
      { type: one("contains", "excludes"), text: one(word(), [word(), word()]), caseSensitive: one(true, false) },
      { type: "length", unit: one("words", "characters"), min: one(0, 2), max: one(3, 5, undefined) },
      { type: "json", shape: shape(1) },
    ),
  );
  const verdicts = (await Promise.all(assertions.map(checkOf))).map((check) => texts.map(check));
  const pairs = assertions.flatMap((strong, a) =>
    assertions.flatMap((weak, b) => (a !== b && provablySubsumes(strong, weak) ? [[a, b]] : [])),
  );
  expect(new Set(pairs.map(([a]) => assertions[a].type)).size).toBe(4);
  expect(pairs.filter(([a, b]) => texts.some((_, at) => verdicts[a][at] && !verdicts[b][at]))).toEqual([]);
});

test("suggested pairs are chained, unless an output contradicts them", () => {
  const candidates = [0, 1, 2, 3].map((criterion) => ({
    criterion,
    assertion: { type: "judge", question: `${criterion}?` },
  }));
  expect(
    deriveSubsumption(
      candidates,
      [[1, 1, 1, 0]],
      [
        [0, 1],
        [1, 2],
        [2, 3],
      ],
    ),
  ).toEqual([
    { strong: 0, weak: 1, basis: "suggested" },
    { strong: 0, weak: 2, basis: "chained" },
    { strong: 1, weak: 2, basis: "suggested" },
  ]);
});

test("a delta holds the sentences that came and went", () => {
  expect(deltasOf(["Be brief. Use JSON.", "Use  JSON.\nBe brief.", "Use JSON. No names, e.g. Ann."])).toMatchObject([
    { version: 1, added: ["Be brief.", "Use JSON."], removed: [] },
    { version: 3, added: ["No names, e.g. Ann."], removed: ["Be brief."] },
  ]);
});

test("a verdict is read only where one is stated", () => {
  const said = (text, truncated = false) => yesOrNo({ text, truncated });
  expect(
    ["Yes", "No, it is rude.", "No insults.\n**Answer:** yes", "<think>yes</think>\nno."].map((text) => said(text)),
  ).toEqual([true, false, true, false]);
  for (const text of ["No problems here", "Maybe", "", "Answer: yes or no"])
    expect(() => said(text)).toThrow("neither");
  expect(() => said("Yes, at first, but", true)).toThrow("neither");
});

test("a list is found in prose or a fence, but not in a cut-off reply", () => {
  for (const text of ['Sure: {"pairs": [1]}.', "```json\n[1]\n```", "[1]"])
    expect(listIn({ text }, "pairs")).toEqual([1]);
  expect(() => listIn({ text: '{"pairs": [[0, 1], [2' }, "pairs")).toThrow("not valid JSON");
});
