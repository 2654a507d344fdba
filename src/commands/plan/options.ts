import { connectionOptions } from "../../agents/options.js";
import { group } from "../../core/options.js";
import { searchOptions } from "../../planning/options.js";

/** The planner and the interview each check their own. */
export const planOptions = searchOptions.extend(group("The agent:", { timeout: connectionOptions.shape.timeout }));
