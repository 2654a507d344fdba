import type { DiscoverySource } from "../../agents/index.js";
import type { LearnOptions } from "../learn/options.js";

export interface DiscoveryProgress {
  /** Asking for demonstrations, or testing capabilities with `reach`. */
  readonly phase: "watching" | "asking";
  readonly queries: number;
  /** How many kinds of change have been seen. */
  readonly capabilities: number;
}

type Shared = "glossary" | "budget" | "timeout" | "seed" | "workers" | "out" | "resume" | "signal" | "onWarning";

export interface DiscoverOptions extends Pick<LearnOptions, Shared> {
  /** The path of a PDDL domain that needs only types and predicates, or the name of a bundled game. */
  readonly vocabulary: string;
  /** For a bundled game, the default is its own agent. */
  readonly agent?: DiscoverySource;
  /** For a bundled game's own agent: the rule-based one, and not the one that searches. */
  readonly rules?: boolean;
  /** For a bundled game's own agent: the side of its levels. Default 6. */
  readonly size?: number;
  /** Stop after this many demonstrations in a row that show nothing new. Default 20. */
  readonly patience?: number;
  readonly onProgress?: (progress: DiscoveryProgress) => void;
}

export const DEFAULT_PATIENCE = 20;
