import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BELIEF } from "../../src/formats/belief.js";
import { JOURNAL } from "../../src/formats/journal.js";
import { GRADES } from "../../src/formats/llm/grades.js";
import { REQUESTS } from "../../src/formats/llm/requests.js";
import { LEDGER } from "../../src/formats/sweep.js";
import { openLog, readLog } from "../../src/io/log.js";
import { root, scratch, textOf } from "../support/cli.js";

describe.each([
  ["learn/queries.jsonl", JOURNAL],
  ["discover/queries.jsonl", JOURNAL],
  ["track/belief.jsonl", BELIEF],
  ["bench/1/jobs.jsonl", LEDGER],
  ["llm/requests.jsonl", REQUESTS],
  ["llm-assertions/grades.jsonl", GRADES],
])("the released %s", (file, format) => {
  const text = textOf(root, "test/released", file);
  const lines = text.split("\n", text.match(/\n/g).length).map((line) => JSON.parse(line));
  const open = (path, onEntry = () => {}) => openLog(path, format, { header: lines[0], resume: true, onEntry });
  const saved = (content) => {
    const path = join(scratch(), "log.jsonl");
    writeFileSync(path, content);
    return path;
  };

  test("is read whole, also as Windows saves it", () => {
    for (const variant of [text, text.trimEnd(), `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`]) {
      const entries = [];
      const { header } = readLog(saved(variant), format, { onEntry: (entry) => entries.push(entry) });
      expect([header, ...entries]).toEqual(lines);
    }
  });

  test("goes on from a cut in any line", async () => {
    for (const cut of [0, 5, ...[...text.matchAll(/\n/g)].flatMap(({ index }) => [index - 1, index, index + 1])]) {
      const path = saved(text.slice(0, cut));
      let kept = 1;
      const log = await open(path, () => kept++);
      for (const line of lines.slice(kept)) log.append(line);
      log.close();
      expect(readFileSync(path, "utf8")).toBe(text);
    }
  });

  test("is refused and left alone if it is damaged, newer or foreign", async () => {
    for (const [spoiled, message] of [
      [`${text}{}\n{"torn`, `log.jsonl:${lines.length + 1}: `],
      [text.replace('"format":1', '"format":2'), /log.jsonl:1: .* has format 2.*upgrade/],
      ["my notes", "log.jsonl:1: "],
    ]) {
      const path = saved(spoiled);
      await expect(open(path)).rejects.toThrow(message);
      expect(readFileSync(path, "utf8")).toBe(spoiled);
    }
  });

  test("has one writer, by whatever path", async () => {
    const path = saved(text);
    symlinkSync(path, `${path}.link`);
    const log = await open(path);
    await expect(open(`${path}.link`)).rejects.toThrow("another run is writing");
    log.close();
  });
});
