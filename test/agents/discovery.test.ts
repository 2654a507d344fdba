import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDiscovery, openInterview, readDiscoveryJournal, readJournal } from "../../src/agents/index.js";
import { executing } from "../../src/agents/through-reach.js";
import { modelOf } from "../../src/core/model.js";
import { readDomain } from "../../src/pddl/index.js";
import { failure, objects, open, scratch, tour, vocabulary, walker } from "./support.js";

const at = (room: string) => [["at", room]];
const shown = { purpose: "learn", method: "demonstrate", query: { seed: 1 } } as const;
const asked = { purpose: "learn", method: "reach", query: { objects, from: at("a"), to: at("b") } } as const;
const direct = {
  demonstrate: () => ({ objects: { A: "Room", b: "room" }, trace: [at("a"), at("A"), at("b")] }),
  reach: ({ from, to }) => ({ reached: true, trace: [from, from, to] }),
};

async function opened(agent, options = {}) {
  const interview = await openDiscovery({ agent, vocabulary, ...options });
  onTestFinished(() => interview.close());
  return interview;
}

test("answers lose their repeats, are journalled, and serve a resumed run", async () => {
  const path = join(scratch(), "queries.jsonl");
  const first = await opened(direct, { journal: { path, resume: false } });
  const answers = await first.ask([shown, asked]);
  expect(answers[0].answer).toEqual({ objects: { a: "room", b: "room" }, trace: [at("a"), at("b")] });
  await first.close();
  expect((await readDiscoveryJournal(path)).exchanges).toEqual(answers);
  expect((await readJournal(path)).exchanges).toEqual([]);
  const other = await failure(openInterview({ agent: walker, vocabulary, journal: { path, resume: true } }));
  expect(other.message).toMatch(/:2: the journal is that of another command/);
  const second = await opened({ command: "exit 1" }, { journal: { path, resume: true }, budget: 2 });
  expect(await second.ask([asked, shown])).toEqual(answers.toReversed());
});

test.each([
  [shown, { trace: [] }, '"objects" must give each object its type'],
  [shown, { objects: { a: "cave" }, trace: [[]] }, 'no type "cave"'],
  [shown, { objects: { "a b": "room" }, trace: [[]] }, "a name has no spaces"],
  [shown, { objects, trace: [] }, '"trace" is empty'],
  [shown, { objects, trace: [at("z")] }, 'no object "z"'],
  [shown, { objects, trace: [at("a"), at("k")] }, '"k" has type key, not room'],
  [asked, { reached: 1, trace: [at("a")] }, '"reached" must be true or false'],
  [asked, { reached: true, trace: [at("b")] }, 'must start with "from"'],
  [asked, { reached: true, trace: [at("a"), at("c")] }, '"to" is not in "trace"'],
])("rejects answer %#", async (request, result, fault) => {
  const interview = await opened({ demonstrate: () => result, reach: () => result });
  expect((await failure(interview.ask([request]))).message).toContain(fault);
});

test("drawing is optional, is no query, and cannot end the run", async () => {
  const warnings: string[] = [];
  const picture = { rows: ["@."], legend: { "@": "robot" }, places: { a: [0, 0] } };
  for (const [draw, expected] of [[undefined], [() => picture, picture], [() => "art"]]) {
    const interview = await opened({ ...direct, draw }, { budget: 1, onWarning: (text) => warnings.push(text) });
    expect(await interview.draw({ objects, state: at("a") })).toEqual(expected);
    expect(await interview.ask([asked])).toHaveLength(1);
  }
  expect(warnings).toEqual([expect.stringContaining("pictures are left out")]);
});

test("with forget, exchanges count and are journalled, but are not kept", async () => {
  const path = join(scratch(), "queries.jsonl");
  for (const [id, resume] of [
    [1, false],
    [2, true],
  ] as const) {
    const interview = await open(walker, { forget: true, budget: 5, journal: { path, resume } });
    expect(await interview.ask([tour("ab")])).toMatchObject([{ id, answer: { executed: 1 } }]);
    expect([interview.exchanges.length, interview.remaining.queries]).toEqual([0, 5 - id]);
    await interview.close();
  }
  expect((await readJournal(path)).exchanges).toHaveLength(2);
});

test("execute through reach counts only direct steps, and refuses what reach cannot tell apart", async () => {
  const text = `(define (domain rooms) (:types room key) (:predicates (at ?r - room) (lit ?r - room))
    (:action move :parameters (?from ?to - room) :precondition (at ?from) :effect (and (not (at ?from)) (at ?to)))
    (:action light :parameters (?r ?here - room) :precondition (at ?here) :effect (lit ?r)))`;
  const discovered = modelOf(readDomain({ name: "rooms", text }), "rooms");
  const reach = ({ from, to }) => ({ reached: true, trace: to[0][1] === "c" ? [from, at("a"), to] : [from, to] });
  for (const agent of [{ discovered, reacher: { ...direct, reach } }, executing(discovered, { ...direct, reach })]) {
    const interview = await open(agent);
    const [walked, lit] = await interview.ask([tour("abc"), tour("a", { plan: [["light", "b", "c"]] })]);
    expect(walked.answer).toMatchObject({ executed: 1, state: at("b") });
    const [idle] = await interview.ask([tour("aa")]);
    expect(idle.refusal).toContain("would change nothing");
    expect(lit.refusal).toContain("cannot tell (light b c) from another step");
  }
});
