import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { report } from "../../src/commands/report.js";
import { extraFields, readFolder } from "../../src/folder/read.js";
import { loadSource, readVocabulary } from "../../src/pddl/index.js";
import { paragraph } from "../../src/report/document.js";
import { recordedAttempt } from "../../src/report/evidence/attempt.js";
import { checkGlossary, Wording } from "../../src/report/index.js";
import { relationsOf } from "../../src/report/relations.js";
import { renderMarkdown } from "../../src/report/render/markdown.js";
import { documentOf, editRecord, fileOf, hostileFolder, LAMPS, learned, MOODY_LAMPS, scratch } from "./support.js";

async function reported(directory: string, glossary?: string) {
  await report({ directory, glossary });
  return { html: fileOf(directory, "report.html"), markdown: fileOf(directory, "report.md") };
}

describe("a report", () => {
  it("describes each capability in sentences, the same each time", async () => {
    const directory = await learned("gripper");
    const { html, markdown } = await reported(directory);
    expect(markdown).toContain("The agent can do 3 things: go to a room, pick up a ball and put down a ball.");
    expect(markdown).toContain(
      "#### The agent can do this when:\n\n- The robot is in the starting room. [✓ Proved](#evidence-1)",
    );
    expect(markdown).toContain("#### Afterwards:\n\n- The robot is not in the starting room.");
    expect(markdown).toContain(fileOf(directory, "model.pddl"));
    expect(markdown.replace(/```[^`]*```/g, "")).not.toMatch(/\?\w|undefined/);
    expect(html).not.toMatch(/undefined|NaN|\[object/);
    expect(await reported(directory)).toEqual({ html, markdown });
  });

  it("takes another glossary, and keeps the old report if that one is bad", async () => {
    const directory = await learned("gripper");
    const good = await reported(directory, scratch("g.json", '\ufeff{"capabilities": {"go": "Wander"}}\r\n'));
    expect(good.markdown).toContain("### Wander");
    await expect(reported(directory, scratch("g.json", '{"capabilities": {"grap": "x"}}'))).rejects.toThrow(
      "did you mean grab?",
    );
    expect(fileOf(directory, "report.md")).toBe(good.markdown);
  });

  it("puts what is open or contradicted at the top", async () => {
    const top = async (domain, options) =>
      (await reported(await learned(domain, options))).markdown.split("## What it can do")[0];
    expect(await top(LAMPS, { budget: 2 })).toMatch(/is incomplete.*budget of queries ran out.*claims? not settled/s);
    expect(await top(MOODY_LAMPS, { audit: 30 })).toMatch(
      /For 1 of its 3 capabilities.*--- \|\n\| Seal \| ✕ Contradicted/s,
    );
  });

  it("does not call the conditions of an unreliable agent proved", async () => {
    const { markdown } = await reported(await learned(LAMPS, { confirm: 1 }));
    expect(markdown).toMatch(/only likely.*The lamp is wired. \[≈ Likely\].*95% interval/s);
  });

  it("keeps names, glossary text and agent messages as text", async () => {
    const { html, markdown } = await reported(await hostileFolder());
    expect(html).toContain("Query 999: “no\n\n&lt;img src=x");
    expect(html).not.toContain("<img");
    expect(html.match(/<\/script>/g)).toHaveLength(1);
    const prose = markdown.replace(/^(`{3,})\n[\s\S]*?\n\1$/gm, "");
    expect(prose).toContain("Query 999: “no \\<img src=x");
    expect(prose.replace(/\\./g, "")).not.toMatch(/<|&|\]\((?!#evidence)|`c`|\*d\*|:\/\/|^[->] (#|1\.)/m);
    for (const control of ["\u001b", "\u202e"]) expect(html + markdown).not.toContain(control);
  });

  it("links a capability to those that it enables or undoes", async () => {
    const { record, vocabulary } = await readFolder(await learned(LAMPS));
    const { enables, undoes } = relationsOf(record.capabilities, vocabulary);
    const named = (links) =>
      links.map(({ from, to }) => [from, to].map((at) => record.capabilities[at].name).join(" "));
    expect(named(enables)).toEqual(["light dim", "light seal", "dim light"]);
    expect(named(undoes)).toEqual(["light dim", "dim light"]);
  });

  it("counts the claims settled from none to all", async () => {
    const { markdown } = await reported(await learned(LAMPS));
    expect(markdown).toMatch(/\| 0 \| 0 of (\d+) \| 0 of 7 \|.*\| \1 of \1 \| 7 of 7 \|\n\n/s);
  });
});

it("lets a command add a section, and replace the verdict, the attempts and the badges", async () => {
  const directory = editRecord(await learned(LAMPS), (record) =>
    Object.assign(record, { command: "other", mood: "calm" }),
  );
  const document = await documentOf(directory, (folder) => {
    const { mood } = extraFields(folder, z.object({ mood: z.string() }));
    return {
      verdict: () => ({ badge: { tone: "neutral", label: "Mood" }, text: `It is ${mood}.` }),
      witness: { attempt: () => recordedAttempt(["light", "torch"], [], [["lit", "torch"]]) },
      omit: ["progress", "relations"],
      sections: () => [{ id: "mood", title: "Mood", blocks: [paragraph(mood)] }],
      capability: ({ name }) => [paragraph(`A picture of ${name}.`)],
      badge: ({ part }) => (part === "effect" ? { tone: "likely", label: "90%" } : undefined),
    };
  });
  expect(document.sections.map(({ id }) => id)).toEqual([
    "summary",
    "mood",
    "capabilities",
    "limits",
    "states",
    "pddl",
  ]);
  const markdown = renderMarkdown(document);
  for (const text of ["It is calm.", "A picture of dim.", "The lamp is lit. [≈ 90%]", "**torch is lit.**"])
    expect(markdown).toContain(text);
});

it.each(readdirSync("domains").filter((name) => !name.includes(".")))("accepts the glossary of %s", async (name) => {
  const vocabulary = readVocabulary(await loadSource(`domains/${name}/domain.pddl`));
  const glossary = checkGlossary(await loadSource(`domains/${name}/glossary.json`), vocabulary);
  expect(new Wording(vocabulary, glossary).unglossed).toEqual([]);
});
