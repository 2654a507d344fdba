import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { z } from "zod";
import { extraFields, readFolder } from "../../src/folder/read.js";
import { editRecord, fileOf, LAMPS, learned, scratch } from "../report/support.js";

let original: string;
beforeAll(async () => {
  original = await learned(LAMPS);
});

function copy(): string {
  const directory = scratch("copy");
  cpSync(original, directory, { recursive: true });
  return directory;
}

const refusal = (message) => expect.objectContaining({ name: "InputError", message: expect.stringMatching(message) });

it("passes unknown fields and words through", async () => {
  const directory = editRecord(copy(), (record) => {
    Object.assign(record, { command: "other", ending: "tired", assumptions: ["new"], timeline: [1] });
    record.capabilities[0].claims[0].probability = 0.5;
  });
  const folder = await readFolder(directory);
  expect(folder.record).toEqual(JSON.parse(fileOf(directory, "assessment.json")));
  expect(folder.vocabulary.actions.map(({ name }) => name)).toEqual(["light", "dim", "seal"]);
  expect(extraFields(folder, z.object({ timeline: z.array(z.number()) }))).toEqual({ timeline: [1] });
  expect(() => extraFields(folder, z.object({ timeline: z.array(z.string()) }))).toThrow(
    refusal(/timeline\[0\]: expected string/),
  );
});

it.each([
  [{ format: 2, cost: "new" }, /has format 2, and this version reads format 1; upgrade/],
  [{ format: undefined }, /is not an assessment/],
  [{ cost: undefined }, /assessment.json is damaged: cost: expected object, but it is missing/],
  [{ inputs: { vocabulary: "../other.pddl", problems: [], traces: [] } }, /inputs.vocabulary: expected a path inside/],
  [{ inputs: { vocabulary: "gone.pddl", problems: [], traces: [] } }, /gone.pddl: no such file/],
])("refuses a record with %j", async (fields, message) => {
  await expect(readFolder(editRecord(copy(), (record) => Object.assign(record, fields)))).rejects.toEqual(
    refusal(message),
  );
});

it.each([
  [{ status: "sure" }, /capabilities\[1\].claims\[0\].status: expected one of/],
  [{ literal: "lit" }, /expected a literal/],
  [{ literal: "(lit ?nobody)" }, /\(lit \?nobody\) of dim does not fit inputs.vocabulary.pddl/],
  [{ evidence: [{ query: 1 }] }, /evidence\[0\]: expected \{"query", "step"\}/],
])("refuses a claim with %j", async (fields, message) => {
  const directory = editRecord(copy(), (record) => Object.assign(record.capabilities[1].claims[0], fields));
  await expect(readFolder(directory)).rejects.toEqual(refusal(message));
});

it("says what is wrong with a folder that holds no assessment", async () => {
  const directory = copy();
  const file = join(directory, "assessment.json");
  await expect(readFolder(file)).rejects.toEqual(refusal(/but this is a file/));
  await expect(readFolder(join(directory, "nowhere"))).rejects.toEqual(refusal(/no such folder/));
  await expect(readFolder(join(directory, "inputs"))).rejects.toEqual(refusal(/not the output folder/));
  writeFileSync(file, fileOf(directory, "assessment.json").slice(0, 500));
  await expect(readFolder(directory)).rejects.toEqual(refusal(/assessment.json.*not valid JSON/));
  rmSync(file);
  await expect(readFolder(directory)).rejects.toEqual(refusal(/--resume/));
});
