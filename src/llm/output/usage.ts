/** What a run cost, what it sent, and which replies it could not use. */
import { clipped, counted } from "../../core/text.js";
import { type Block, type Document, paragraph, remark, type Section } from "../../report/document.js";
import type { Usage } from "../client/types.js";

/** What casts doubt on the results, and what to do about it. */
export function warningsOf({ promptsCut, repliesCut, refused }: Usage): string[] {
  const warnings: [number, string][] = [
    [
      promptsCut,
      `The server seems to have read only part of ${counted(promptsCut, "prompt")}, since it counted too few tokens. ` +
        "Give the model a longer context (in Ollama, by OLLAMA_CONTEXT_LENGTH), and run again with another --out.",
    ],
    [
      repliesCut,
      `${counted(repliesCut, "reply", "replies")} ran out of tokens. Raise --max-tokens, or use --reasoning for a model that thinks first.`,
    ],
    [refused, `The server refused ${counted(refused, "request")}, and will do so again until the cause is mended.`],
  ];
  return warnings.filter(([count]) => count > 0).map(([, text]) => text);
}

function sentText({ parameters }: Usage): string {
  const sets = parameters.map((fields) =>
    Object.entries(fields).map(([name, value]) => `${name}=${clipped(JSON.stringify(value), 200)}`),
  );
  return `Requests were sent with ${sets.map((set) => set.join(", ") || "no settings").join("; or with ")}.`;
}

function usageSection(usage: Usage): Section {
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
  if (usage.parameters.length > 0) blocks.push(remark(sentText(usage)));
  if (usage.causes.length > 0) {
    const rows = usage.causes.map(({ kind, cause, count, example }) => [String(count), kind, cause, example ?? ""]);
    blocks.push(paragraph("None of these was given a score."));
    blocks.push({ kind: "table", head: ["Count", "Kind", "Cause", "Example"], rows });
  }
  return { id: "requests", title: "Requests", blocks };
}

/** Whether the same command, run again, may get replies that this run lacks. */
export const isWorthRerun = ({ failed, refused, unasked }: Usage): boolean => failed > refused || unasked > 0;

export const RERUN = "The results are incomplete. Run the same command again to ask for only what is missing.";

/** Puts any warnings before a report's sections, and the requests after them. */
export function withUsage(document: Document, usage?: Usage): Document {
  if (!usage) return document;
  const blocks = [...warningsOf(usage), ...(isWorthRerun(usage) ? [RERUN] : [])].map((text) => paragraph(text));
  const warnings = blocks.length > 0 ? [{ id: "warnings", title: "Before you rely on this", blocks }] : [];
  return { ...document, sections: [...warnings, ...document.sections, usageSection(usage)] };
}
