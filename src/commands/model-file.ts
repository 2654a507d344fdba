/** Finds the model or problem that a command line names: a PDDL file, an output folder or a bundled domain. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Domain, Problem } from "../core/domain.js";
import { InputError } from "../core/errors.js";
import { FILES } from "../folder/layout.js";
import {
  lacksInit,
  loadPddl,
  loadSource,
  RESET_MARK,
  readProblem,
  refuseConstraints,
  type Source,
  withInit,
} from "../pddl/index.js";
import { type Bundle, bundled } from "./bundled.js";

type Warn = (message: string) => void;

function load(name: string, inFolder: string, inBundle: keyof Bundle, warn?: Warn): Promise<Source> {
  const path = join(name, inFolder);
  return loadPddl(existsSync(path) ? path : (bundled(name)?.[inBundle] ?? name), warn);
}

export function modelSource(name: string, warn?: Warn): Promise<Source> {
  return load(name, FILES.model, "domain", warn);
}

/** An output folder stands for its first problem. */
export function problemSource(name: string, warn?: Warn): Promise<Source> {
  return load(name, join(FILES.inputs, "problem.pddl"), "problem", warn);
}

/**
 * A system's problem may lack `:init`, and must not be taken to start with nothing true. It gains the initial state
 * from the folder of `model`, if that is the result of a run which completed its own problem so.
 */
export async function completed(source: Source, model: string, domain: Domain): Promise<Source> {
  const own = [model, dirname(model)].map((folder) => join(folder, FILES.inputs, "problem.pddl")).find(existsSync);
  const stored = own !== undefined && lacksInit(source) ? await loadSource(own) : undefined;
  if (!stored?.text.includes(RESET_MARK)) return source;
  const [{ objects }, known] = [readProblem(source, domain), readProblem(stored, domain)];
  if (objects.size === known.objects.size && [...objects].every(([name, type]) => known.objects.get(name) === type))
    return { ...source, text: withInit(source, known.init) };
  throw new InputError(
    `${source.name}: has no :init, and other objects than ${own}, so its initial state is not known; write one`,
  );
}

/** For a command that gives or judges plans in `model`. */
export async function loadProblem(name: string, domain: Domain, model: string, warn?: Warn): Promise<Problem> {
  const source = await completed(await problemSource(name, warn), model, domain);
  refuseConstraints(source);
  return readProblem(source, domain);
}
