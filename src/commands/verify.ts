import { join } from "node:path";
import { Judge } from "../assess/verify/judge.js";
import { InputError } from "../core/errors.js";
import { flagOf } from "../core/options.js";
import { conditionsOf } from "../core/property.js";
import { checkReplaceable, writeVerification } from "../folder/verification.js";
import type { Verification } from "../formats/verification.js";
import { loadSource, readProblem, type Source, writeVocabulary } from "../pddl/index.js";
import { checkGlossary } from "../report/words/glossary.js";
import { bundled } from "./bundled.js";
import { checkedRun } from "./learn/options.js";
import { completed, modelSource, problemSource } from "./model-file.js";
import { loadTrusted, requireRules } from "./plan/trust.js";
import { folderOf, knowledgeOf } from "./verify/known.js";
import { limitOptions, type VerifyOptions, verifyOptions } from "./verify/options.js";
import { loadProperties, verificationOf, writeJunit } from "./verify/results.js";

const WITHOUT_AGENT = [...Object.keys(limitOptions), "out", "glossary", "junit"];

/**
 * Checks properties for every plan from a problem's initial state: in a model or, given an agent, on the agent itself.
 * It rejects as `learn` does.
 */
export async function verify(given: VerifyOptions): Promise<Verification> {
  const options = checkedRun(verifyOptions, given);
  const [source, problem] = [
    await modelSource(options.model, options.onWarning),
    await problemSource(options.problem, options.agent ? undefined : options.onWarning),
  ];
  if (options.agent) return (await import("./verify/with-agent.js")).verifyAgent(options, given.start, source, problem);
  for (const [name, field] of Object.entries(verifyOptions.shape)) {
    if (WITHOUT_AGENT.includes(name) || !Reflect.get(given, name)) continue;
    const usage = flagOf(field).usage.split(" ")[0];
    throw new InputError(
      `${usage} is for a run with an agent; name one with --agent-cmd, --agent-url, --agent-module or --agent-pddl`,
    );
  }
  return verifyModel(options, problem);
}

async function verifyModel(options: VerifyOptions, given: Source): Promise<Verification> {
  const { out } = options;
  const model = await loadTrusted(options.model, undefined, "name an agent to check");
  const { domain } = model;
  const source = await completed(given, options.model, domain);
  const problem = readProblem(source, domain);
  const properties = await loadProperties(options.properties, source, domain, problem, options.onWarning);
  const operands = properties.flatMap(({ constraints }) => constraints.flatMap(conditionsOf));
  requireRules(model, { ...problem, goal: { kind: "and", operands } });
  const folder = await folderOf(model);
  const own = folder?.record.inputs.glossary;
  const path = options.glossary ?? (folder ? own && join(folder.directory, own) : bundled(options.model)?.glossary);
  const glossary = path === undefined ? undefined : await loadSource(path);
  const vocabulary = folder?.vocabulary ?? domain;
  if (glossary) checkGlossary(glossary, vocabulary);
  if (out !== undefined) checkReplaceable(out);

  const judgements = await new Judge(await knowledgeOf(model, folder, problem, options), problem, options).all(
    properties,
  );
  const brief = { vocabulary, problem, properties, glossary: glossary?.text };
  const verification = verificationOf(brief, judgements, {
    modelStatus: model.status,
    assumptions: folder?.record.assumptions,
  });
  if (out !== undefined) {
    const inputs = {
      vocabulary: writeVocabulary(vocabulary),
      problems: [source.text],
      glossary: glossary?.text,
      traces: [],
      commandLine: options.commandLine,
    };
    await writeVerification(out, verification, inputs);
    await (await import("../report/index.js")).writeReports(out);
  }
  await writeJunit(options.junit, verification);
  return verification;
}
