#!/usr/bin/env node
/** The `assay` command. Each subcommand loads its machinery only when it runs, so that start-up stays quick. */
import { createRequire } from "node:module";
import { Command } from "commander";
import { addBench } from "./bench.js";
import { addDiff } from "./diff.js";
import { addDiscover } from "./discover.js";
import { addDrift } from "./drift.js";
import { exitCodeOf } from "./exit.js";
import { addInit } from "./init.js";
import { addLearn } from "./learn.js";
import { addLlm } from "./llm.js";
import { addPlan } from "./plan.js";
import { addReport } from "./report.js";
import { addTrack } from "./track.js";
import { addValidate } from "./validate.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");
const program = new Command("assay").description(description).version(version).exitOverride();
program.showHelpAfterError("Add --help to see what the command takes.");
const commands = [
  addLearn,
  addDrift,
  addDiscover,
  addTrack,
  addPlan,
  addValidate,
  addDiff,
  addReport,
  addInit,
  addBench,
  addLlm,
];
for (const add of commands) add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = exitCodeOf(error);
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeOf(error);
}
