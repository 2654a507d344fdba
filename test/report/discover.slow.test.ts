import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import ruleAgent from "../../simulators/zelda/rule-agent.js";
import { discover } from "../../src/commands/discover.js";
import { report } from "../../src/commands/report.js";
import { discovered, lamps } from "./discover-support.js";
import { editRecord, fileOf, HOSTILE, scratch } from "./support.js";

vi.mock("agent-assay", () => import("../../src/agents/from-world.js"));

describe("the report on Zelda's rule-based agent", () => {
  const out = scratch("zelda");
  beforeAll(async () => {
    const [vocabulary, glossary] = ["vocabulary.pddl", "glossary.json"].map((file) => `simulators/zelda/${file}`);
    await discover({ vocabulary, glossary, agent: ruleAgent({ size: 5 }), patience: 5, out });
  });

  test("shows the blind spot in its summary, with the query that proves it", () => {
    const text = fileOf(out, "report.md");
    expect(text).toMatch(/^\| [^|]*defeat.*\| The player has the key\. \|$/im);
    const card = text.split(/### .*defeat/i)[1];
    const [, note] = card.match(/The player has the key\. \[✓ Proved\]\(#evidence-(\d+)\)/);
    const evidence = text.split(`### Evidence ${note}\n`)[1].split("### Evidence")[0];
    expect(evidence).toMatch(/Did not get there.*The player does not have gold-key.*Worked.*The player has gold-key/s);
    expect(evidence).toContain("only if the agent takes the direct step");
  });

  test("has two pictures of each capability, as text in Markdown", () => {
    expect(fileOf(out, "report.html").match(/<svg role="img" aria-label="(Before|After)\./g)).toHaveLength(12);
    expect(
      fileOf(out, "report.md")
        .split(/### .*defeat/i)[1]
        .split("```")[1],
    ).toMatch(/M.*x.*M monster, x bones/s);
  });

  test("lists its assumptions, and claims neither that the list is whole nor that anything is impossible", () => {
    const text = fileOf(out, "report.md");
    expect(text).toContain("the agent takes the direct step to it whenever it can");
    expect(text).toContain("The last 5 demonstrations in a row showed nothing new. That does not prove");
    expect(text).toContain("was not observed to");
    expect(text).not.toMatch(/the agent never (changes|reverses)/);
  });

  test("leaves out the conditions that the others imply", () => {
    expect(fileOf(out, "model.safe.pddl")).toContain("(not (clear ?from))");
    const [conditions] = fileOf(out, "report.md").split("It needs at least:")[1].split("Afterwards");
    expect(conditions).not.toContain("The starting cell is not clear");
    expect(conditions).toMatch(/Left out: \d+ possible conditions/);
  });
});

test("an agent that cannot draw gets a diagram, and so does a step that its pictures do not show", async () => {
  for (const draw of [undefined, () => ({ rows: ["o"], legend: {} })]) {
    const html = fileOf(await discovered(lamps({ draw })), "report.html");
    expect(html).not.toContain('class="scenes"');
    expect(html).toMatch(/<text[^>]*>Before<.*<text[^>]*>After<\/text>.*?<text[^>]*>[ab] is lit\.</s);
  }
});

test("a vocabulary that is too coarse is shown with its example", async () => {
  const text = fileOf(await discovered(lamps({ fickle: true })), "report.md");
  expect(text).toMatch(/^\*\*✕ Vocabulary too coarse/m);
  expect(text.split("## Where the vocabulary is too coarse")[1].split("\n## ")[0]).toMatch(
    /Worked: query \d+.*Did not get there: query \d+/s,
  );
});

test("a run that ended early, or found nothing, says so at the top", async () => {
  expect(fileOf(await discovered(lamps(), { budget: 2 }), "report.md")).toMatch(/Incomplete.*ended early/);
  const idle = { ...lamps(), demonstrate: () => ({ objects: {}, trace: [[]] }) };
  expect(fileOf(await discovered(idle), "report.md")).toMatch(/Nothing found.*No capability/);
});

test("what an agent draws stays text", async () => {
  const draw = ({ state }) => ({
    rows: [`${"<".repeat(state.length)}&"\`\`\`\u001b`],
    legend: { "<": HOSTILE, "&": HOSTILE },
  });
  const out = await discovered(lamps({ draw }));
  const html = fileOf(out, "report.html");
  expect(html).toContain("&lt;</text>");
  expect(html).toContain("&lt;img src=x");
  expect(html).not.toContain("<img");
  expect(html + fileOf(out, "report.md")).not.toContain("\u001b");
});

test("a damaged folder is refused, with the cause", async () => {
  const directory = await discovered(lamps());
  const journal = fileOf(directory, "queries.jsonl");
  writeFileSync(join(directory, "queries.jsonl"), `${journal.split("\n")[0]}\n`);
  await expect(report({ directory })).rejects.toThrow(/queries\.jsonl: has no step \d+ of query \d+/);
  editRecord(directory, (record) => delete record.discovery.detours);
  await expect(report({ directory })).rejects.toThrow(/assessment\.json is damaged.*discovery\.detours/s);
});
