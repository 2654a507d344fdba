/** What an output folder knows beyond its two models: the observations, from which the open claims can be bounded. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Inference } from "../../assess/learn/model-class.js";
import type { Knowledge } from "../../assess/verify/knowledge.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import { illTypedAtoms } from "../../core/typing.js";
import { FILES } from "../../folder/layout.js";
import { trustedTraces } from "../../folder/noise.js";
import { type Folder, readFolder } from "../../folder/read.js";
import { loadSource, readProblem } from "../../pddl/index.js";
import type { RunOptions } from "../learn/options.js";
import type { TrustedModel } from "../plan/trust.js";

type Listeners = Pick<RunOptions, "signal" | "onWarning">;

/** Under any other assumption, the journal and the traces are not simply true. */
const PLAIN = [
  "deterministic",
  "conjunctive-preconditions",
  "unconditional-effects",
  "positive-preconditions",
  "complete-traces",
  "partial-traces",
  "episode-goes-on",
];

/** The folder whose most likely model this is. */
export async function folderOf({ path, status }: TrustedModel): Promise<Folder | undefined> {
  const directory = dirname(path);
  const own = status !== "given" && basename(path) === FILES.model && existsSync(join(directory, FILES.assessment));
  return own ? readFolder(directory) : undefined;
}

/** The folder's evidence, drawn again from its traces and its journal. Undefined if that would bound nothing. */
export async function recalled(folder: Folder, problem: Problem, listeners: Listeners): Promise<Inference | undefined> {
  const { directory, record } = folder;
  const { command, modelClass = "strips", status, assumptions, inputs } = record;
  const journal = join(directory, FILES.journal);
  const asked = ["learn", "drift", "verify"].includes(command) && existsSync(journal);
  if (!asked || modelClass !== "strips" || status === "contradicted") return undefined;
  if (!assumptions.every((assumption) => PLAIN.includes(assumption))) return undefined;
  const [{ CLASSES }, { witnessTraces }, { readJournal }] = await Promise.all([
    import("../learn/run.js"),
    import("../learn/traces.js"),
    import("../../agents/index.js"),
  ]);
  const settings = { confirm: 0, positivePreconditions: assumptions.includes("positive-preconditions") };
  try {
    const sources = await Promise.all(inputs.problems.map((file) => loadSource(join(directory, file))));
    const problems = sources.map((source) => readProblem(source, folder.vocabulary));
    const vocabulary = { ...folder.vocabulary, illTyped: illTypedAtoms(folder.vocabulary, [...problems, problem]) };
    const inference = (await CLASSES.strips())(vocabulary, settings);
    const traces = trustedTraces(record).map(({ file }) => join(directory, file));
    await witnessTraces(inference.log, { vocabulary, problems, inputs: { traces } }, listeners);
    for (const exchange of (await readJournal(journal)).exchanges) inference.log.absorb(exchange);
    return inference;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    listeners.onWarning?.(`the evidence in ${directory} is not used: ${error.message}`);
    return undefined;
  }
}

/** A model of rules does not say whether its agent ever ended an episode, but the journal does. */
async function hasEpisodes({ obstacle }: TrustedModel, folder: Folder | undefined): Promise<boolean> {
  const journal = folder?.record.modelClass === "adl" && join(folder.directory, FILES.journal);
  return (
    obstacle === "episode" || (!!journal && existsSync(journal) && (await readFile(journal)).includes('"ended":true'))
  );
}

export async function knowledgeOf(
  model: TrustedModel,
  folder: Folder | undefined,
  problem: Problem,
  listeners: Listeners,
): Promise<Knowledge> {
  const { domain, obstacle } = model;
  // These two leave what was proved standing.
  if (obstacle !== undefined && !["episode", "noise"].includes(obstacle))
    return { domain, status: model.status === "exact" ? "partial" : model.status };
  const inference = folder && model.status === "partial" ? await recalled(folder, problem, listeners) : undefined;
  const bounds = (await inference?.focus?.(undefined, []))?.bounds();
  return { domain, status: model.status, safe: model.safe, bounds, episodic: await hasEpisodes(model, folder) };
}
