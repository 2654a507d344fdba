/** What a run cost, and which replies it could not use. */
import { type Block, paragraph, type Section } from "../../report/document.js";
import type { Usage } from "../client/types.js";

export function usageSection(usage: Usage): Section {
  const figures: [number, string][] = [
    [usage.requests, "requests sent"],
    [usage.reused, "replies reused"],
    [usage.failed, "failed"],
    [usage.unparsable, "unparsable"],
    [usage.unasked, "not asked, for the budget"],
    [usage.inputTokens + usage.outputTokens, "tokens paid for"],
  ];
  const blocks: Block[] = [
    { kind: "numbers", items: figures.map(([count, label]) => ({ value: count.toLocaleString("en"), label })) },
  ];
  if (usage.causes.length > 0) {
    const rows = usage.causes.map(({ kind, cause, count, example }) => [String(count), kind, cause, example ?? ""]);
    blocks.push(paragraph("None of these was given a score."));
    blocks.push({ kind: "table", head: ["Count", "Kind", "Cause", "Example"], rows });
  }
  return { id: "requests", title: "Requests", blocks };
}
