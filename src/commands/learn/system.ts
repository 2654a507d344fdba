/** What a run takes from a system, which is an agent that can only be reset: where it starts, and in which state. */
import type { OpenInterview } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import { lacksInit, readProblem, withInit } from "../../pddl/index.js";
import { explorable, type LearningTask } from "./inputs.js";
import type { CheckedRunOptions } from "./options.js";

export interface Setting {
  readonly task: LearningTask;
  readonly options: CheckedRunOptions;
}

/**
 * For a system, `start` becomes `reachable`, and a problem without `:init` gains the state that a reset leads to.
 * `earlierStart` is that of the run which is resumed.
 */
export async function fittedToSystem(
  { task, options }: Setting,
  interview: OpenInterview,
  earlierStart?: string,
): Promise<Setting> {
  if (task.kind !== "external") return { task, options };
  const [problems, texts] = [[...task.problems], [...task.inputs.problems]];
  const { exchanges } = interview;
  // A finished run must start no agent. One that came to `reachable` through refusals gets there again by its journal.
  let system =
    earlierStart && exchanges.length > 0
      ? earlierStart === "reachable" && exchanges.every((one) => one.answer ?? one.reset)
      : options.start === "any" && (await interview.isSystem());
  for (const [at, { name, objects }] of task.problems.entries()) {
    const source = { name, text: texts[at] };
    const init = lacksInit(source) && (await interview.resetState(Object.fromEntries(objects)));
    if (!init) continue;
    system = true;
    texts[at] = withInit(source, init);
    problems[at] = readProblem(
      { name: `problem ${name}, with the system's initial state`, text: texts[at] },
      task.vocabulary,
    );
  }
  if (!system) return { task, options };
  if (problems.length === 0) throw new InputError("a system needs a problem file, which lists its objects");
  const reachable = { ...options, start: "reachable" } as const;
  const inputs = { ...task.inputs, problems: texts };
  return {
    task: { ...task, problems, explorable: explorable(task.vocabulary, problems, reachable), inputs },
    options: reachable,
  };
}
