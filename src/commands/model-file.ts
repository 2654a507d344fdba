/** Finds the model or problem that a command line names: a PDDL file, an output folder or a bundled domain. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Domain, Problem } from "../core/domain.js";
import { FILES } from "../folder/layout.js";
import { loadSource, readProblem, refuseConstraints, type Source } from "../pddl/index.js";
import { type Bundle, bundled } from "./bundled.js";

function load(name: string, inFolder: string, inBundle: keyof Bundle): Promise<Source> {
  const path = join(name, inFolder);
  return loadSource(existsSync(path) ? path : (bundled(name)?.[inBundle] ?? name));
}

export function modelSource(name: string): Promise<Source> {
  return load(name, FILES.model, "domain");
}

/** An output folder stands for its first problem. */
export function problemSource(name: string): Promise<Source> {
  return load(name, join(FILES.inputs, "problem.pddl"), "problem");
}

/** For a command that gives or judges plans. */
export async function loadProblem(name: string, domain: Domain): Promise<Problem> {
  const source = await problemSource(name);
  refuseConstraints(source);
  return readProblem(source, domain);
}
