import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { learn } from "../../src/commands/learn.js";
import { readFolder } from "../../src/folder/read.js";
import { compose } from "../../src/report/compose.js";
import { plain } from "../../src/report/document.js";
import { Wording } from "../../src/report/index.js";
import learnReport from "../../src/report/sections/learn.js";

const root = mkdtempSync(join(tmpdir(), "assay-report-"));
afterAll(() => rmSync(root, { recursive: true }));
let files = 0;

export function scratch(name: string, text?: string): string {
  const path = join(root, `${files++}-${name}`);
  if (text !== undefined) writeFileSync(path, text);
  return path;
}

/** The output folder of a run, on a bundled domain, a file or PDDL text. */
export async function learned(domain: string, options = {}): Promise<string> {
  const out = scratch("out");
  await learn({
    vocabulary: domain.startsWith("(") ? scratch("domain.pddl", domain) : domain,
    out,
    audit: 0,
    ...options,
  });
  return out;
}

export const fileOf = (directory: string, name: string): string => readFileSync(join(directory, name), "utf8");

export function editRecord(directory: string, edit: (record) => void): string {
  const record = JSON.parse(fileOf(directory, "assessment.json"));
  edit(record);
  writeFileSync(join(directory, "assessment.json"), JSON.stringify(record));
  return directory;
}

export async function documentOf(directory: string, extension = learnReport) {
  const folder = await readFolder(directory);
  return compose(folder, new Wording(folder.vocabulary), extension);
}

export function statementsOf(document, id: string) {
  const within = (blocks) =>
    blocks.flatMap((block) => (block.kind === "statements" ? block.items : within(block.blocks ?? [])));
  const { blocks } = document.sections.find((section) => section.id === id);
  return within(blocks).map((statement) => ({ ...statement, text: plain(statement.text) }));
}

/** `sealed` cannot be undone, `wired` cannot be changed, and `lit` goes both ways. */
export const LAMPS = `(define (domain lamps) (:types lamp box)
  (:predicates (lit ?l - lamp) (wired ?l - lamp) (sealed ?b - box))
  (:action light :parameters (?l - lamp) :precondition (and (wired ?l) (not (lit ?l))) :effect (lit ?l))
  (:action dim :parameters (?l - lamp) :precondition (lit ?l) :effect (not (lit ?l)))
  (:action seal :parameters (?b - box ?l - lamp) :precondition (lit ?l) :effect (sealed ?b)))`;

/** `seal` has a conditional effect. */
export const MOODY_LAMPS = LAMPS.replace(":effect (sealed ?b)", ":effect (when (wired ?l) (sealed ?b))");

export const HOSTILE =
  "<img src=x onerror=alert(1)></svg></script> [a](http://b.invalid) | `c` *d* &amp; \u001b[2J\u202e";

/** A folder with that text wherever a user or an agent can put any. */
export async function hostileFolder(): Promise<string> {
  const glossary = {
    predicates: { lit: { true: `# ${HOSTILE} {0}`, false: `1. {0} ${HOSTILE}` } },
    capabilities: { light: HOSTILE },
    types: { box: HOSTILE },
  };
  const directory = await learned(LAMPS, { glossary: scratch("glossary.json", JSON.stringify(glossary)) });
  const params = { objects: {}, state: [], plan: [] };
  const refusal = JSON.stringify({ id: 999, purpose: "learn", method: "execute", params, refusal: `no\n\n${HOSTILE}` });
  writeFileSync(join(directory, "queries.jsonl"), `${refusal}\n`, { flag: "a" });
  writeFileSync(join(directory, "model.pddl"), "; ```\n; </pre><img src=x>\n", { flag: "a" });
  return editRecord(directory, (record) => {
    Object.assign(record, { domain: HOSTILE, ending: HOSTILE, assumptions: [HOSTILE] });
    record.cost.refusals = 1;
  });
}
