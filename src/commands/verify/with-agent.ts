/** `verify` with an agent is a run of the learner, which a verifier steers and stops. */
import { type Circumstances, type Verdict, verdictOf } from "../../assess/verdict/verdict.js";
import { InputError } from "../../core/errors.js";
import { isStrips } from "../../core/model.js";
import { isDiscovered, readHeader } from "../../formats/model-header.js";
import type { Verification } from "../../formats/verification.js";
import { readDomain, type Source } from "../../pddl/index.js";
import { checkOut, readEarlier } from "../drift/old-model.js";
import { learningTaskFrom, readOrigin } from "../learn/inputs.js";
import type { CheckedRunOptions } from "../learn/options.js";
import { run } from "../learn/run.js";
import { isVocabulary, loadTrusted } from "../plan/trust.js";
import { Checking } from "./checking.js";
import { knowledgeOf, recalled } from "./known.js";
import type { VerifyOptions } from "./options.js";
import { loadProperties } from "./results.js";

export async function verifyAgent(
  options: VerifyOptions & CheckedRunOptions,
  /** As the caller gave it, since by default it is that of the model's folder. */
  start: VerifyOptions["start"],
  source: Source,
  problemFile: Source,
): Promise<Verification> {
  if (isDiscovered(source))
    throw new InputError(
      `${source.name}: is a model from assay discover, whose agent cannot be given a plan to check; leave the agent out`,
    );
  const domain = readDomain(source);
  const bare = !readHeader(source.text) && isVocabulary(domain);
  const modelClass = options.modelClass ?? (bare || isStrips(domain) ? undefined : "adl");
  const earlier = bare
    ? undefined
    : await readEarlier({ ...options, oldModel: options.model, modelClass, onWarning: undefined });
  const { old, folder } = earlier ?? {};
  checkOut(options.out, folder?.directory);
  const own = {
    ...options,
    // A resumed run keeps its class, unless the model needs the wider one.
    modelClass: earlier?.modelClass === "adl" ? ("adl" as const) : modelClass,
    start: start ?? (old?.start === "reachable" ? "reachable" : options.start),
    positivePreconditions:
      options.positivePreconditions || folder?.record.assumptions.includes("positive-preconditions") === true,
    problems: [problemFile.name],
  };
  const task = await learningTaskFrom(earlier?.origin ?? (await readOrigin(options.model)), own);
  const { vocabulary, problems } = task;
  const [problem] = problems;
  const properties = await loadProperties(options.properties, problemFile, vocabulary, problem, options.onWarning);
  const model = earlier && (await loadTrusted(options.model));
  const recall =
    folder && own.modelClass !== "adl" && own.confirm === 0 ? await recalled(folder, problem, options) : undefined;
  const trusted = model?.status === "tested" ? await knowledgeOf(model, folder, problem, options) : undefined;
  const checking = new Checking(properties, own);
  await run(task, own, {
    command: "verify",
    async prepare(inference) {
      const { log } = inference;
      const question = old && ({ old, scope: "all" } as const);
      const comparison = question && (await inference.compare(question));
      const focus = await inference.focus?.(question, recall?.log.observations ?? []);
      const verdict = (circumstances: Circumstances): Verdict => {
        const found = verdictOf(log, circumstances, comparison?.conclude(vocabulary).describe);
        return { ...found, record: { ...found.record, command: "verify" } };
      };
      return {
        strategies: (focus ?? comparison ?? inference).strategies,
        verdict,
        ...checking.hooks({ log, focus, trusted, episodic: model?.obstacle === "episode" }, verdict),
      };
    },
  });
  return checking.result as Verification;
}
