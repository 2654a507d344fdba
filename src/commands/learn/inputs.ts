/** Reads and checks everything that `learn` or `drift` is given, before any query is paid for. */

import type { AgentSource } from "../../agents/index.js";
import { simulatedAgent } from "../../agents/simulated.js";
import { fixedPools, ObjectPool } from "../../assess/strategy/object-pool.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import { unitCost } from "../../core/model.js";
import { Names } from "../../core/names.js";
import { produce } from "../../core/produce.js";
import { didYouMean } from "../../core/suggest.js";
import { illTypedAtoms } from "../../core/typing.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Inputs } from "../../folder/write.js";
import type { AssessmentRecord } from "../../formats/assessment.js";
import { atomCount } from "../../lifted/candidates.js";
import {
  loadPddl,
  loadSource,
  readDomain,
  readProblem,
  readVocabulary,
  type Source,
  writeVocabulary,
} from "../../pddl/index.js";
import { TOTAL_COST } from "../../pddl/scope.js";
import { isPipe, traceFiles } from "../../traces/files.js";
import { agentSource, isSimulated } from "../agent.js";
import { bundled } from "../bundled.js";
import { DEFAULT_OBJECTS, type LearnOptions, type RunOptions } from "./options.js";

export interface LearningTask {
  readonly vocabulary: Vocabulary;
  /** The vocabulary with only the actions to assess. */
  readonly assessed: Vocabulary;
  readonly problems: readonly Problem[];
  /** The problems whose reachable states can be explored. */
  readonly explorable: readonly Problem[];
  /** None if no query starts in a state of our making. */
  readonly pools: readonly ObjectPool[];
  /** Undefined if there are only traces. */
  readonly agent: AgentSource | undefined;
  readonly kind: AssessmentRecord["agent"];
  readonly inputs: Inputs;
}

/** A vocabulary, with the paths of the files to use where the options name none. */
export interface Origin {
  readonly source: Source;
  readonly vocabulary: Vocabulary;
  readonly problems: readonly string[];
  readonly glossary: string | undefined;
}

/** `name` is a path, or the name of a bundled domain. Names that it shares with `like` are spelled as they are there. */
export async function readOrigin(name: string, warn?: (message: string) => void, like?: Vocabulary): Promise<Origin> {
  const bundle = bundled(name);
  const source = await loadPddl(bundle?.domain ?? name, warn);
  const problems = bundle ? [bundle.problem] : [];
  return { source, vocabulary: readVocabulary(source, like), problems, glossary: bundle?.glossary };
}

export async function readLearningTask(options: LearnOptions): Promise<LearningTask> {
  return learningTaskFrom(await readOrigin(options.vocabulary, options.onWarning), options);
}

export async function learningTaskFrom(origin: Origin, options: RunOptions): Promise<LearningTask> {
  const { source } = origin;
  if (origin.vocabulary.actions.length === 0)
    throw new InputError(`${source.name}: declares no actions, so there is nothing to ask for`);
  const paths = options.problems?.length ? options.problems : origin.problems;
  const sources: Source[] = [];
  for (const path of paths) sources.push(await loadPddl(path, options.onWarning));
  const problems = sources.map((problem) => readProblem(problem, origin.vocabulary));
  const vocabulary = withCosts(origin.vocabulary, problems);
  const chosen = selected(vocabulary, options);
  const illTyped = illTypedAtoms(vocabulary, problems);
  const assessed = illTyped.length > 0 ? { ...chosen, illTyped } : chosen;
  const glossaryPath = options.glossary ?? origin.glossary;
  const glossary = glossaryPath === undefined ? undefined : await loadSource(glossaryPath);
  if (glossary) (await import("../../report/words/glossary.js")).checkGlossary(glossary, vocabulary);
  const simulated = !options.agent || isSimulated(options.agent);
  const traces = traceFiles(options.traces ?? []);
  const stream = options.out === undefined ? undefined : traces.find(isPipe);
  if (stream) throw new InputError(`${stream}: a trace must be a file, not a pipe: the output folder keeps a copy`);
  const agent = options.agent
    ? await agentSource(options.agent, assessed, options.onWarning)
    : traces.length > 0
      ? undefined
      : follower(source, vocabulary);
  const anyState = agent && options.start !== "reachable";
  return {
    vocabulary,
    assessed,
    problems,
    explorable: agent ? explorable(vocabulary, problems, options) : [],
    pools: anyState ? poolsOf(assessed, problems, options.newObjects ?? simulated, options.maxObjects) : [],
    agent,
    kind: !agent ? "none" : simulated ? "simulated" : "external",
    inputs: {
      vocabulary: writeVocabulary(vocabulary),
      problems: sources.map(({ text }) => text),
      glossary: glossary?.text,
      traces,
    },
  };
}

/** Under a metric, other planners take an action without a cost to be free. The model gets costs by `unitCost`. */
function withCosts(vocabulary: Vocabulary, problems: readonly Problem[]): Vocabulary {
  if (unitCost(vocabulary).length > 0 || !problems.some(({ minimizesCost }) => minimizesCost)) return vocabulary;
  return { ...vocabulary, functions: [{ name: TOTAL_COST, parameters: [] }, ...vocabulary.functions] };
}

/** A problem with more well-typed atoms than this is not explored. */
const MAX_INSTANCE_ATOMS = 2 ** 30;

export function explorable(vocabulary: Vocabulary, problems: readonly Problem[], options: RunOptions): Problem[] {
  const few = problems.filter(({ objects }) => objects.size <= (options.maxObjects ?? Infinity));
  const small = few.filter(({ objects }) => atomCount(vocabulary, [...objects.values()]) <= MAX_INSTANCE_ATOMS);
  if (small.length > 0 || options.start !== "reachable") return small;
  if (problems.length === 0) throw new InputError("--start reachable needs a problem file, for a state to start from");
  throw new InputError(
    few.length === 0
      ? `--max-objects ${options.maxObjects} is too few: with --start reachable a query names all of a problem's objects`
      : `--start reachable needs a smaller problem: each has more than ${MAX_INSTANCE_ATOMS} well-typed atoms`,
  );
}

function follower(source: Source, vocabulary: Vocabulary): AgentSource {
  const domain = readDomain(source, vocabulary);
  if (domain.actions.every(({ effect }) => effect.kind === "and" && effect.operands.length === 0)) {
    throw new InputError(
      `${source.name}: its actions have no effects, so there is no agent to simulate. ` +
        "Name yours with --agent-cmd, --agent-url, --agent-module or --agent-pddl",
    );
  }
  return simulatedAgent(domain);
}

export function selected(vocabulary: Vocabulary, options: Pick<RunOptions, "only" | "skip">): Vocabulary {
  const names = vocabulary.actions.map(({ name }) => name);
  const spellings = new Names(names);
  const [only, skip] = (["only", "skip"] as const).map((flag) =>
    (options[flag] ?? []).map((given) => {
      const name = spellings.of(given);
      if (!names.includes(name))
        throw new InputError(
          `--${flag} ${given}: the vocabulary has no such action${didYouMean(name, names) || `; it has ${names.join(", ")}`}`,
        );
      return name;
    }),
  );
  return produce(vocabulary, (draft) => {
    draft.actions = draft.actions.filter(
      ({ name }) => (only.length === 0 || only.includes(name)) && !skip.includes(name),
    );
    if (draft.actions.length === 0) throw new InputError("--only and --skip leave no action to assess");
  });
}

function poolsOf(
  vocabulary: Vocabulary,
  problems: readonly Problem[],
  newObjects: boolean,
  max: number | undefined,
): ObjectPool[] {
  const { constants, actions } = vocabulary;
  const known = problems.map(({ objects }) => objects).sort((a, b) => b.size - a.size);
  if (newObjects) {
    const needed = constants.size + Number(actions.some(({ parameters }) => parameters.length > 0));
    if (max !== undefined && max < needed) {
      throw new InputError(
        `--max-objects ${max} is too few: it must be at least ${needed}, for the constants and an object that a step can name`,
      );
    }
    // An ill-typed atom is tested among the objects of its own problem.
    const own = fixedPools(
      vocabulary,
      vocabulary.illTyped ? known.filter(({ size }) => size <= (max ?? Infinity)) : [],
    );
    return [
      new ObjectPool(vocabulary, known[0] ?? constants, max ?? constants.size + DEFAULT_OBJECTS),
      ...own.filter(({ illTyped }) => illTyped.length > 0),
    ];
  }
  if (known.length === 0 && actions.some(({ parameters }) => parameters.length > 0)) {
    throw new InputError("there are no objects to ask about: name a problem file, or allow --new-objects");
  }
  const fitting = (known.length > 0 ? known : [constants]).filter(({ size }) => size <= (max ?? Infinity));
  if (fitting.length === 0) {
    const fewest = known.at(-1)?.size ?? constants.size;
    throw new InputError(
      `--max-objects ${max} is too few: without --new-objects a query names all ${fewest} objects of the problem`,
    );
  }
  return fixedPools(vocabulary, fitting);
}
