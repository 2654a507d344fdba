import { test } from "vitest";
import { agreesWithBruteForce } from "./random-properties.js";

const TASKS = Number(process.env.ASSAY_RANDOM_TASKS ?? 300);

test.each(["strips", "adl"] as const)(`both searches agree with brute force on ${TASKS} random %s tasks`, (kind) =>
  agreesWithBruteForce(kind, TASKS),
);
