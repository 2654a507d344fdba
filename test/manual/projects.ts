/** The user's own files, for the pages that name some. Each function fills a scratch project. */
import { copyFileSync, cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { journalIn, root } from "../support/cli.js";
import { blocksOf } from "./pages.js";

const shown = (page: string, language: string): string =>
  blocksOf(page).filter((block) => block.language === language)[0].code;

const copy = (cwd: string, from: string, to: string) => copyFileSync(join(root, from), join(cwd, to));

function courier(cwd: string): void {
  for (const name of ["vocabulary.pddl", "problem.pddl", "agent.py"]) copy(cwd, `examples/${name}`, name);
}

export const PROJECTS: Record<string, (cwd: string) => void> = {
  "README.md"(cwd) {
    for (const name of ["systems", "referee"])
      cpSync(join(root, "benchmarks", name), join(cwd, "benchmarks", name), { recursive: true });
  },
  "docs/library.md": (cwd) => writeFileSync(join(cwd, "lamps.pddl"), shown("docs/library.md", "lisp")),
  // So that npx finds the server, and downloads nothing.
  "docs/mcp.md"(cwd) {
    for (const name of [".bin", "@modelcontextprotocol"])
      symlinkSync(join(root, "node_modules", name), join(cwd, "node_modules", name));
  },
  "docs/reports.md": (cwd) => copy(cwd, "domains/rovers/glossary.json", "my-words.json"),
  "docs/verify.md"(cwd) {
    const [rules, store] = blocksOf("docs/verify.md").filter(({ language }) => language === "lisp");
    writeFileSync(join(cwd, "rules.pddl"), rules.code);
    writeFileSync(join(cwd, "store.pddl"), store.code);
  },
  "docs/traces.md"(cwd) {
    courier(cwd);
    writeFileSync(join(cwd, "monday.jsonl"), shown("docs/traces.md", "json"));
    writeFileSync(join(cwd, "tuesday.jsonl"), shown("docs/traces.md", "lisp"));
  },
  "docs/tracking.md"(cwd) {
    courier(cwd);
    copy(cwd, "examples/vocabulary.pddl", "domain.pddl");
    writeFileSync(join(cwd, "plans.jsonl"), '{"type": "plan", "plan": [["move", "hall", "office"]], "valid": true}\n');
  },
  "docs/llm.md"(cwd) {
    copy(cwd, "examples/llm/judge.jsonl", "FILE");
    copy(cwd, "domains/gripper/domain.pddl", "domain.pddl");
    for (const name of ["p1.pddl", "p2.pddl"]) copy(cwd, "domains/gripper/problem.pddl", name);
    writeFileSync(join(cwd, "other.csv"), "model,humaneval\nNAME,0.4\nOTHER,0.6\n");
  },
};

/** A level of the discovered game, from its first demonstration, and the game's agent as the user's module. */
export function zeldaLevel(cwd: string): void {
  const { objects, trace } = journalIn(join(cwd, "assay-out/zelda"))[0].result;
  const atoms = (state: string[][]) => state.map((atom) => `(${atom.join(" ")})`).join(" ");
  const typed = Object.entries(objects).map(([name, type]) => `${name} - ${type}`);
  const parts = `(:objects ${typed.join(" ")}) (:init ${atoms(trace[0])}) (:goal (and ${atoms(trace.at(-1))}))`;
  writeFileSync(join(cwd, "level.pddl"), `(define (problem level) (:domain zelda) ${parts})`);
  writeFileSync(join(cwd, "agent.ts"), 'export { default } from "./simulators/zelda/agent.ts";\n');
}
