import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { diffModels } from "../../src/core/diff.js";
import { modelOf } from "../../src/core/model.js";
import { loadSource, readDomain, readProblem, readVocabulary, writeDomain, writeModel } from "../../src/pddl/index.js";
import { dataDir } from "../support/data.js";
import { referee } from "../support/referee.js";

const root = join(dataDir ?? "", "data");
const files = dataDir
  ? readdirSync(root, { recursive: true, encoding: "utf8" }).filter((f) => f.endsWith(".pddl"))
  : [];
const isDomain = (file: string): boolean => basename(file).includes("domain");
const domains = files.filter(isDomain);
// Starting the referee is slow, so it sees one domain for each feature.
const varied = ["blocks", "storage", "snake-opt18-strips", "woodworking-opt08-strips", "tidybot-opt11-strips"].map(
  (name) => `ipc/${name}/domain.pddl`,
);

describe.skipIf(!dataDir)("the benchmark files", () => {
  it("all read, each problem with the domain beside it", async () => {
    let problems = 0;
    for (const file of domains) {
      const domain = readDomain(await loadSource(join(root, file)));
      expect(domain.actions, file).not.toHaveLength(0);
      for (const other of files.filter((other) => dirname(other) === dirname(file) && !isDomain(other))) {
        expect(readProblem(await loadSource(join(root, other)), domain).init, other).not.toHaveLength(0);
        problems++;
      }
    }
    expect(problems).toBeGreaterThan(250);
  });

  it("read back the same once written", async () => {
    for (const file of domains.filter((file) => file.startsWith("adl") || file.includes("philosophers"))) {
      const domain = readDomain(await loadSource(join(root, file)));
      expect(readDomain({ name: file, text: writeDomain(domain) }), file).toEqual(domain);
    }
  });

  it("give the vocabulary that the referee prints", async () => {
    for (const file of varied) {
      const printed = { name: file, text: referee("vocabulary.py", join(root, file)) };
      expect(readVocabulary(printed), file).toEqual(readVocabulary(await loadSource(join(root, file))));
    }
  });

  it("are written so that we and the referee read the same behaviour", async () => {
    const folder = mkdtempSync(join(tmpdir(), "assay-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const file of varied) {
      const model = modelOf(readDomain(await loadSource(join(root, file))), file);
      const path = join(folder, "model.pddl");
      writeFileSync(path, writeModel(model));
      expect(diffModels(model, modelOf(readDomain(await loadSource(path)), path)).equal, file).toBe(true);
      expect(JSON.parse(referee("score.py", join(root, file), path)).exact, file).toBe(true);
    }
  });
});
