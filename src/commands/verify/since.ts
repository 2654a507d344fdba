/** `drift --properties`: each property in the old model and on the agent today, to tell what an update made possible. */
import { Judge, type Judgement } from "../../assess/verify/judge.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import type { Property } from "../../core/property.js";
import { isDiscovered } from "../../formats/model-header.js";
import { propertyText, readProblem, readProperties, type Source } from "../../pddl/index.js";
import type { Earlier } from "../drift/old-model.js";
import type { checkedDrift } from "../drift/options.js";
import type { LearningTask } from "../learn/inputs.js";
import { loadTrusted } from "../plan/trust.js";
import { Checking } from "./checking.js";
import { knowledgeOf } from "./known.js";
import { loadProperties } from "./results.js";

const firstProblem = ({ problems, inputs }: LearningTask): Source => ({
  name: `problem ${problems[0].name}`,
  text: inputs.problems[0],
});

export async function checkingSince(
  { origin, folder }: Earlier,
  task: LearningTask,
  given: ReturnType<typeof checkedDrift>,
): Promise<Checking> {
  if (isDiscovered(origin.source))
    throw new InputError(
      `${origin.source.name}: is a model from assay discover, whose agent cannot be given a plan to check; leave --properties out`,
    );
  if (task.problems.length === 0)
    throw new InputError("--properties needs a problem, from whose initial state the plans start");
  // Under drift, the time limit is that of another search.
  const options = { ...given, timeLimit: undefined };
  const properties = await loadProperties(
    options.properties,
    firstProblem(task),
    task.vocabulary,
    task.problems[0],
    options.onWarning,
  );
  const model = await loadTrusted(options.oldModel);

  /** Undefined if the problem or the property speaks of something that the old model lacks. */
  const translated = (property: Property, fitted: LearningTask): [Problem, Property] | undefined => {
    try {
      const problem = readProblem(firstProblem(fitted), model.domain);
      const source = { name: property.name, text: propertyText(property, task.vocabulary) };
      const constraints = readProperties([source], model.domain, problem.objects).flatMap((one) => one.constraints);
      return [problem, { ...property, constraints }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      options.onWarning?.(`${property.name} cannot be checked in the old model: ${error.message}`);
      return undefined;
    }
  };
  return new Checking(properties, options, async (fitted) => {
    const knowledge = await knowledgeOf(model, folder, fitted.problems[0], options);
    const statuses: Judgement["status"][] = [];
    for (const property of properties) {
      const old = options.signal?.aborted ? undefined : translated(property, fitted);
      statuses.push(old ? (await new Judge(knowledge, old[0], options).all([old[1]]))[0].status : "unknown");
    }
    return statuses;
  });
}
