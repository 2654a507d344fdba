import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fingerprint } from "../../src/agents/fingerprint.js";
import { readJournal } from "../../src/agents/index.js";
import { InputError } from "../../src/core/errors.js";
import { acquire } from "../../src/io/lock.js";
import { readVocabulary } from "../../src/pddl/index.js";
import { failure, open, scratch, tour, vocabulary, walker } from "./support.js";

const batch = [tour("ab"), tour("bc"), tour("ca")];

async function recorded(): Promise<{ path: string; text: string }> {
  const path = join(scratch(), "out", "queries.jsonl");
  const interview = await open(walker, { journal: { path, resume: false } });
  await interview.ask(batch);
  await interview.close();
  return { path, text: readFileSync(path, "utf8") };
}

test("the stored format does not change", async () => {
  expect((await recorded()).text.split("\n").slice(0, 2)).toMatchInlineSnapshot(`
    [
      "{"journal":"assay","format":1,"vocabulary":"3c5ecd417e6a2c61e8df93102fb1897529da5c2433de76ff31e10ad2d217ec77"}",
      "{"id":1,"purpose":"learn","method":"execute","params":{"objects":{"a":"room","b":"room","c":"room","k":"key"},"state":[["at","a"]],"plan":[["move","a","b"]]},"result":{"executed":1,"state":[["at","b"]]}}",
    ]
  `);
});

test("a finished run resumes without starting the agent, and its budgets count the journal", async () => {
  const { path } = await recorded();
  const interview = await open({ command: `touch "${path}.started"` }, { journal: { path, resume: true }, budget: 2 });
  expect(await interview.ask(batch)).toEqual(interview.exchanges);
  expect(interview.remaining).toEqual({ queries: 0, steps: Infinity });
  await interview.close();
  expect(existsSync(`${path}.started`)).toBe(false);
});

test("a journal cut anywhere resumes to the same file, keeping every whole answer", async () => {
  const { path, text } = await recorded();
  const ends = [...text.matchAll(/\n/g)].map(({ index }) => index);
  for (const cut of [0, 5, 40, ...ends.flatMap((end) => [end - 1, end, end + 1, end + 2])]) {
    writeFileSync(path, text.slice(0, cut));
    const interview = await open(walker, { journal: { path, resume: true } });
    expect(interview.exchanges).toHaveLength(ends.slice(1).filter((end) => end <= cut).length);
    await interview.ask(batch);
    await interview.close();
    expect(readFileSync(path, "utf8")).toBe(text);
  }
});

test("ids go on from the highest", async () => {
  const { path, text } = await recorded();
  writeFileSync(path, text.replace(/^\{"id":2.*\n/m, ""));
  const interview = await open(walker, { journal: { path, resume: true } });
  expect((await interview.ask(batch)).map(({ id }) => id)).toEqual([1, 4, 3]);
});

test.each<[string | RegExp, string, string]>([
  ['{"id":2', "{", ":3: the journal is damaged"],
  ['"id":2', '"id":1', ":3: the journal is damaged: query 1 is recorded twice"],
  ['"executed":1', '"executed":9', ':2: the journal is damaged: "executed"'],
  ['[["at","b"]]', '[["up","b"]]', ':2: "state" holds (up b)'],
  ['"execute"', '"teleport"', ':2: this version does not know the method "teleport"'],
  ['"format":1', '"format":2', ":1: the journal has format 2"],
  ['"vocabulary":"', '"vocabulary":"0', ":1: the journal was made with another vocabulary"],
  [/.*/s, "my notes", ":1: this is not the header"],
])("a journal with %s changed is refused and left alone", async (from, to, message) => {
  const { path, text } = await recorded();
  const spoiled = `${text.replace(from, to)}{"id":4,"pur`;
  writeFileSync(path, spoiled);
  const error = await failure(open(walker, { journal: { path, resume: true } }));
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(path + message);
  expect(readFileSync(path, "utf8")).toBe(spoiled);
});

test("a journal is neither overwritten nor written by two runs", async () => {
  const { path, text } = await recorded();
  await expect(open(walker, { journal: { path, resume: false } })).rejects.toThrow("--resume");
  await open(walker, { journal: { path, resume: true } });
  await expect(open(walker, { journal: { path, resume: true } })).rejects.toThrow("another run is writing");
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("a lock that is a file is taken over from a killed holder only", async () => {
  const address = join(scratch(), "lock");
  const holder = "net.createServer().listen(process.argv[1], () => process.kill(process.pid, 'SIGKILL'))";
  spawnSync("node", ["-e", holder, address]);
  expect(existsSync(address)).toBe(true);
  const release = await acquire(address);
  expect(release).toBeDefined();
  expect(await acquire(address)).toBeUndefined();
  release?.();
});

test("reading takes lines longer than its buffer, and names a missing file", async () => {
  const path = join(scratch(), "queries.jsonl");
  await expect(readJournal(path)).rejects.toBeInstanceOf(InputError);
  const interview = await open(walker, { journal: { path, resume: true } });
  await interview.ask([tour("ab", { objects: { a: "room", b: "room", ["é".repeat(1 << 20)]: "key" } }), tour("bc")]);
  expect(await readJournal(path)).toEqual({ vocabulary: fingerprint(vocabulary), exchanges: interview.exchanges });
});

test("the fingerprint follows meaning, not text", () => {
  const text = `; reordered
    (define (DOMAIN other) (:types key room - object) (:predicates (LIT ?x - room) (at ?x - room))
      (:action move :parameters (?a - room ?b - room)))`;
  const of = (text: string): string => fingerprint(readVocabulary({ name: "other.pddl", text }));
  expect(of(text)).toBe(fingerprint(vocabulary));
  expect(of(text.replace("?b - room", "?b - key"))).not.toBe(of(text));
  expect(of(text.replace("key room", "key - room room"))).not.toBe(of(text));
  expect(of(text.replace("(:predicates", "(:constants k - key) (:predicates"))).not.toBe(of(text));
});
