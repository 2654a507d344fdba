import { test } from "vitest";
import { agreesWithBruteForce } from "./random-properties.js";

test.each([
  ["strips", 200],
  ["adl", 40],
] as const)("both searches agree with brute force on random %s tasks", agreesWithBruteForce, 30_000);
