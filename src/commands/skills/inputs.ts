import { InputError } from "../../core/errors.js";
import type { Skills } from "../../formats/skills.js";
import type { Environment } from "../../skills/environment.js";
import { loadEnvironment, readSkills } from "../../skills/files.js";
import { Simulator } from "../../skills/simulator.js";
import { bundledEnvironment } from "../bundled.js";

export interface InEnvironment {
  /** The environment, the path of a module whose default export it is, or the name of a bundled one such as `cover`. */
  readonly environment: Environment | string;
  readonly signal?: AbortSignal;
}

export async function simulatorOf(environment: Environment | string): Promise<Simulator> {
  if (typeof environment !== "string") return new Simulator(environment, "environment");
  return loadEnvironment(bundledEnvironment(environment)?.module ?? environment, environment);
}

/** A bundled environment has skills of its own, for when none are given. */
export async function skillsOf(
  environment: Environment | string,
  given: Skills | string | undefined,
  simulator: Simulator,
): Promise<Skills> {
  const skills = given ?? (typeof environment === "string" ? bundledEnvironment(environment)?.skills : undefined);
  if (skills === undefined)
    throw new InputError("there are no skills: name the file that assay skills learn wrote with --skills");
  return readSkills(skills, simulator);
}
