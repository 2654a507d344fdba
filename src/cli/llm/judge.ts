import type { Command } from "commander";

export function addJudge(_llm: Command): void {}
