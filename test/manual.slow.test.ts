/**
 * Runs the sh, ts and python blocks of the manual, taken from the pages. A page's blocks run in order in one scratch project.
 * Whatever is not listed here runs, and must exit with 0.
 */
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { expectSuccess } from "./e2e/support.js";
import { mockServer } from "./llm/support.js";
import { blocksOf, MANUAL } from "./manual/pages.js";
import { PROJECTS, zeldaLevel } from "./manual/projects.js";
import { launch, quoted, root, scratch, shell, textOf } from "./support/cli.js";

/** Blocks that do not run here: the page, a text in the block, and why. */
const BLOCKS_LEFT_OUT = [
  ["README.md", "npm test", "it would run the tests within a test; .ci/run does the same"],
  ["README.md", "npm pack", "test/package.slow.test.ts installs both ways"],
  ["docs/agents.md", "assay init courier", "test/e2e/agents-page runs it"],
  ["docs/agents.md", "agentFromSimulator", "test/e2e/agents-page runs it"],
  ["docs/agents.md", "http-agent.ts", "test/e2e/agents-page starts this server on a free port"],
  ["docs/agents.md", "--agent-url", "test/e2e/agents-page runs it"],
  ["docs/agents.md", "interface Agent", "it is a type, with nothing to run"],
  ["docs/mcp.md", "agentFromMcp({", "it is examples/mcp-files, as a test below checks"],
  ["docs/mcp.md", "assay learn", "test/mcp runs that example"],
  ["docs/python.md", "pip install", "test/package.slow.test.ts installs the package"],
  ["docs/architecture.md", "NumericSpace", "it is a sketch of source code"],
  ["docs/architecture.md", "openSteps", "it is a sketch of source code"],
  ["docs/architecture.md", "queueConnector", "it is a sketch of source code"],
  ["docs/architecture.md", "retries: flag", "it is one line of a schema"],
  ["docs/drift.md", "assay drift monday", "test/commands/drift-cli runs it"],
  ["docs/simulators.md", "agentFromWorld", "test/simulators/installed runs it"],
  ["docs/simulators.md", "pip install", "test/simulators/minigrid runs the example where Minigrid is installed"],
  ["docs/skills.md", "assay discover cover", "test/skills runs it"],
  ["docs/llm.md", "serve.sh", "it downloads and serves a real model"],
];

/** Single lines that do not run, likewise. */
const LINES_LEFT_OUT = [
  ["docs/tracking.md", "tail -f", "it never ends, and needs a terminal; test/e2e/track has both cases"],
  ["docs/discovery.md", "python3 agent.py", "the agent is the user's; test/simulators/minigrid runs one so"],
];

/** Commands that exit with 1, for a finding. */
const FINDINGS = [
  "assay track gripper gripper",
  "assay verify rovers",
  "assay drift monday --agent-pddl tuesday.pddl --properties",
];

/** What a user would have done before the block with this text. */
const BEFORE: Record<string, (cwd: string, run: (script: string) => Promise<void>) => Promise<void>> = {
  "assay llm power": (_, run) => run("assay llm truth --model NAME --model OTHER --languages 3-cnf --samples 1"),
  async "level.pddl"(cwd, run) {
    zeldaLevel(cwd);
    await run("assay discover zelda");
  },
};

/** For `--grade`: accept the criteria, and finish. */
const KEYS = "\nq\n";

const RUNNABLE = ["sh", "ts", "python"];
const has = (list: string[][], page: string, code: string) =>
  list.some(([where, text]) => where === page && code.includes(text));
const blocksToRun = (page: string) =>
  blocksOf(page).filter(({ language, code }) => RUNNABLE.includes(language) && !has(BLOCKS_LEFT_OUT, page, code));

/** Enough to tell the example's bad release notes from its good ones. */
const ASSERTIONS = [
  { type: "length", unit: "words", max: 25 },
  { type: "excludes", text: ["APP-", "as an AI"] },
];

/** A model that keeps to the form of each prompt. */
function reply(prompt: string, body) {
  if (body.input) return [1, prompt.length];
  if (prompt.includes("[FORMULA]")) return "In words.";
  if (prompt.includes("<change>")) return '{"criteria": ["Is short"]}';
  if (prompt.includes('"assertions"')) return JSON.stringify({ assertions: ASSERTIONS });
  if (!body.logprobs) return "<score>1</score> <verdict>1</verdict>";
  const tags = [...new Set(prompt.match(/(?<=<)score\w*(?=>)/g))];
  return { tokens: tags.flatMap((tag) => [[`<${tag}>`], ["A"], [`</${tag}>`]]) };
}

/** A project that has the package installed, and a copy of what ships with it. */
function project(page: string): string {
  const cwd = scratch();
  const home = join(cwd, "node_modules/agent-assay");
  mkdirSync(home, { recursive: true });
  cpSync(join(root, "package.json"), join(home, "package.json"));
  symlinkSync(resolve(root, process.env.ASSAY_DIST ?? "dist"), join(home, "dist"));
  for (const name of ["domains", "examples", "simulators"]) {
    cpSync(join(root, name), join(cwd, name), { recursive: true });
  }
  PROJECTS[page]?.(cwd);
  return cwd;
}

test.each(MANUAL.filter((page) => blocksToRun(page).length > 0))("the blocks of %s run", async (page) => {
  let cwd = project(page);
  const ended = join(scratch(), "pwd");
  const { baseUrl } = await mockServer(reply);
  const env = { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: "", PYTHONPATH: join(root, "python") };
  async function run(script: string): Promise<void> {
    const lines = script
      .replace(/http:\/\/\S+/g, baseUrl)
      .split("\n")
      .filter((line) => !has(LINES_LEFT_OUT, page, line))
      .map((line) =>
        FINDINGS.some((start) => line.startsWith(start)) ? `code=0\n${line} || code=$?\ntest $code = 1` : line,
      );
    const typed = ["set -x", ...lines, `pwd > ${quoted(ended)}`].join("\n");
    expectSuccess(await shell(typed, { cwd, env, input: KEYS }));
    // The reader stays where a block's `cd` has led.
    cwd = textOf(ended).trimEnd();
  }
  for (const { language, code } of blocksToRun(page)) {
    for (const [text, prepare] of Object.entries(BEFORE)) if (code.includes(text)) await prepare(cwd, run);
    if (language === "sh") await run(code);
    else if (language === "ts") await compileAndRun(cwd, code);
    else {
      const python = code.includes("import gymnasium") ? process.env.MINIGRID_PYTHON : "python3";
      writeFileSync(join(cwd, "block.py"), `${code}assert result.status == "tested"\n`);
      if (python) await run(quoted(python, "block.py"));
    }
  }
});

async function compileAndRun(cwd: string, code: string): Promise<void> {
  writeFileSync(join(cwd, "block.mts"), code);
  const types = ["--types", "node", "--typeRoots", join(root, "node_modules/@types"), "--skipLibCheck"];
  const flags = ["--strict", "--module", "nodenext", "--target", "es2023", ...types];
  const compiled = await launch(join(root, "node_modules/.bin/tsc"), [...flags, "block.mts"], { cwd }).done;
  expect(compiled).toMatchObject({ code: 0, stdout: "" });
  expectSuccess(await launch(process.execPath, ["block.mjs"], { cwd }).done);
}

test("each entry that is left out names exactly one block", () => {
  for (const [page, text] of [...BLOCKS_LEFT_OUT, ...LINES_LEFT_OUT]) {
    const named = blocksOf(page).filter(({ language, code }) => RUNNABLE.includes(language) && code.includes(text));
    expect(named, `${page}: ${text}`).toHaveLength(1);
  }
});

test("the page on MCP servers shows its example as it ships", () => {
  const shown = blocksOf("docs/mcp.md").map(({ code }) => code);
  for (const name of ["vocabulary.pddl", "problem.pddl", "agent.ts"])
    expect(shown).toContain(textOf(root, "examples/mcp-files", name));
});

test("no block escapes under another language's name", () => {
  const languages = MANUAL.flatMap(blocksOf).map(({ language }) => language);
  expect(languages.filter((name) => ![...RUNNABLE, "json", "lisp", "text", "yaml", ""].includes(name))).toEqual([]);
});
