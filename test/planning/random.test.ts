import { test } from "vitest";
import { agreesWithBruteForce } from "./random-properties.js";

test.each([
  ["strips", 80],
  ["adl", 15],
] as const)("both searches agree with brute force on random %s tasks", agreesWithBruteForce, 30_000);
