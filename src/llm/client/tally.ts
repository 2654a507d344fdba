import { clipped } from "../../core/text.js";
import type { Failure, Usage } from "./types.js";

const MOST_CAUSES = 20;

export function noUsage(): Usage {
  return { requests: 0, reused: 0, failed: 0, unparsable: 0, unasked: 0, inputTokens: 0, outputTokens: 0, causes: [] };
}

export function countFailure(usage: Usage, { kind, cause, text }: Failure): void {
  usage[kind]++;
  if (kind === "unasked") return;
  const known = usage.causes.find((one) => one.kind === kind && one.cause === cause);
  if (known) known.count++;
  else if (usage.causes.length < MOST_CAUSES)
    usage.causes.push({ kind, cause, count: 1, example: text && clipped(text, 200) });
}
