/** Turns judgements into what users get. */
import { basename, dirname } from "node:path";
import type { Judgement } from "../../assess/verify/judge.js";
import { atomOfKey } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import { breachOf, ground, type Property } from "../../core/property.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { writeFiles } from "../../folder/write.js";
import { type PropertyResult, VERIFICATION_FORMAT, type Verification } from "../../formats/verification.js";
import { loadPddl, propertyText, readProperties, type Source } from "../../pddl/index.js";
import { plain } from "../../report/document.js";
import { breachWords, propertyWords } from "../../report/verify/words.js";
import { checkGlossary } from "../../report/words/glossary.js";
import { Wording } from "../../report/words/wording.js";

export { resultLines, tally } from "../../report/verify/words.js";

/** What is asked, of which agent or model. */
export interface Brief {
  readonly vocabulary: Vocabulary;
  readonly problem: Problem;
  readonly properties: readonly Property[];
  /** Its text. */
  readonly glossary: string | undefined;
}

/** Those of the file at `path`, and then the problem's own. */
export async function loadProperties(
  path: string | undefined,
  source: Source,
  vocabulary: Vocabulary,
  { objects }: Problem,
  warn?: (message: string) => void,
): Promise<Property[]> {
  const file = path === undefined ? undefined : await loadPddl(path, warn);
  const example = "as in (:constraints (preference NAME (always CONDITION)))";
  if (file && readProperties([file], vocabulary, objects).length === 0)
    throw new InputError(`${file.name}: holds no property; write them ${example}`);
  const properties = readProperties(file && file.text !== source.text ? [file, source] : [source], vocabulary, objects);
  if (properties.length > 0) return properties;
  throw new InputError(
    `${source.name}: has no :constraints, so there is nothing to check; name a file of properties, ${example}`,
  );
}

export function verificationOf(
  brief: Brief,
  judgements: readonly Judgement[],
  more: Pick<Verification, "modelStatus" | "assumptions" | "queries" | "inherited">,
): Verification {
  const { vocabulary, problem, properties, glossary } = brief;
  const words = new Wording(
    vocabulary,
    glossary === undefined ? undefined : checkGlossary({ name: "glossary", text: glossary }, vocabulary),
  );
  const results = properties.map((property, at) => resultOf(property, judgements[at], brief, words));
  return { format: VERIFICATION_FORMAT, domain: vocabulary.name, problem: problem.name, ...more, properties: results };
}

function resultOf(
  property: Property,
  judgement: Judgement,
  { vocabulary, problem }: Brief,
  words: Wording,
): PropertyResult {
  const { name } = property;
  const { status, basis, proof, states, shortest, cause, run, witness, suspicion } = judgement;
  const said = { formula: propertyText(property, vocabulary), text: plain(propertyWords(property, words)) };
  if (status === "holds") return { name, status, ...said, basis, proof, states };
  if (status === "unknown" || !run) {
    const claims = cause === "open-claims" ? suspicion?.claims() : undefined;
    const openClaims = claims?.map(({ capability, part, literal }) => ({ capability, part, literal }));
    return { name, status, ...said, states, cause, candidate: (claims && suspicion?.plan) ?? run?.plan, openClaims };
  }
  const found = breachOf(property, { types: vocabulary.types, objects: problem.objects }, run.states);
  const broken = found ? ground(found.constraint, found.binding) : run.deadEnd;
  const breach = broken && {
    formula: propertyText({ name, constraints: [broken] }, vocabulary),
    text: plain(breachWords(broken, words)),
  };
  const only = (some: ReadonlySet<string>, others: ReadonlySet<string>): string[][] =>
    [...some]
      .filter((key) => !others.has(key))
      .sort()
      .map((key) => [...atomOfKey(key)]);
  const changes = run.plan.map((_, at) => {
    const seen = run.states[at] && run.states[at + 1];
    const [before, after] = (seen ? run.states : (run.predicted ?? [])).slice(at, at + 2);
    return before && after
      ? { added: only(after, before), deleted: only(before, after), ...(!seen && { predicted: true }) }
      : null;
  });
  return { name, status, plan: run.plan, shortest, ...said, basis, states, changes, breach, witness };
}

export async function writeJunit(path: string | undefined, verification: Verification): Promise<void> {
  if (path === undefined) return;
  const { junitXml } = await import("../../report/verify/junit.js");
  await writeFiles(dirname(path), { [basename(path)]: junitXml(verification) });
}
