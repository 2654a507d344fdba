import { z } from "zod";
import { flag, positive, whole } from "../core/options.js";

export const workerCount = whole(1, 256);

export const connectionOptions = z.object({
  timeout: flag("--timeout <seconds>", "for one answer", positive.default(60)),
  workers: flag("--workers <n>", "copies of the agent to question side by side", workerCount.default(1)),
});
