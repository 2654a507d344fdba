import { resultLines, tally } from "../commands/verify/results.js";
import type { PropertyResult } from "../formats/verification.js";

/** Each property with its verdict, and then their count. */
export function propertyLines(properties: readonly PropertyResult[]): string[] {
  return [
    ...properties.flatMap((one) => [`${one.name}: ${one.status}`, ...resultLines(one).map((line) => `  ${line}`), ""]),
    tally(properties),
  ];
}
