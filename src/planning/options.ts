import { z } from "zod";
import { flag, positive, toggle, whole } from "../core/options.js";

/** The time includes grounding. The memory is for the ground task and the search. */
export const searchOptions = z.object({
  optimal: flag("--optimal", "find a cheapest plan, which takes longer", toggle.default(false)),
  timeLimit: flag("--time-limit <seconds>", "give up after this long (default: none)", positive.default(Infinity)),
  memoryLimit: flag("--memory-limit <megabytes>", "give up when the search needs more", positive.default(2048)),
});

/** The time is for all the properties together, and the states and the memory for each search. */
export const checkOptions = searchOptions.omit({ optimal: true }).extend({
  stateLimit: flag("--state-limit <n>", "give up a search that meets more states", whole(1).default(5_000_000)),
});
