/** Tests that need the benchmark files are skipped without `dataDir`. */
import { existsSync } from "node:fs";
import { data, dataDir } from "../../benchmarks/support/data.js";

export { dataDir };

/** For files that a download may lack: the judges' data, and what Fast Downward makes. */
export const hasData = (path: string): boolean => dataDir !== undefined && existsSync(data(path));
