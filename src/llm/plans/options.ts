import { z } from "zod";
import { flag, type Given, whole } from "../../core/options.js";
import { seed } from "../options.js";

export const plansOptions = z.object({
  tasks: flag("--tasks <n>", "each gives a valid plan and a broken one", whole(1, 10_000).default(24)),
  candidates: flag(
    "--candidates <n>",
    "let n plans compete in each row, one of them valid (default: a plan a row)",
    whole(1, 16).default(1),
  ),
  maxLength: flag("--max-length <n>", "steps in a valid plan", whole(1, 200).default(12)),
  seed: flag("--seed <n>", "another seed gives other tasks", seed),
});

/** `assay llm plans --help` describes the other options. Fewer tasks come back if the problems do not yield so many. */
export interface PlansOptions extends Given<typeof plansOptions> {
  /** A PDDL domain, an output folder or the name of a bundled domain. */
  readonly model: string;
  /** By default the problem of that folder or bundled domain. */
  readonly problems?: readonly string[];
  readonly signal?: AbortSignal;
  readonly onProgress?: (tasks: number) => void;
}
