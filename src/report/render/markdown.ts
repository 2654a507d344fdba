/** A document as Markdown. Evidence goes to numbered notes at the end, so that the sentences stay easy to read. */
import { printable } from "../../core/text.js";
import {
  type Badge,
  type Block,
  type Document,
  inlines,
  list,
  QUESTIONS,
  type Statement,
  SYMBOLS,
  type Text,
} from "../document.js";
import { CAPABILITY_REPORT, type Frame, fullTitle } from "./frame.js";

export function renderMarkdown({ title, date, verdict, sections }: Document, frame: Frame = CAPABILITY_REPORT): string {
  const notes: Statement[] = [];
  const { text, findings = [], grounds, next } = verdict;
  const parts = [
    `# ${fullTitle(frame, line(title))}${date ? ` (${escaped(date)})` : ""}`,
    `**${badge(verdict.badge)}.** ${line(text)}`,
    ...(findings.length > 0 ? blocks([list(findings)], 2, notes) : []),
    ...(grounds ? [`**${QUESTIONS.grounds}** ${line(grounds)}`] : []),
    ...(next ? [`**${QUESTIONS.next}:** ${line(next.text)}`] : []),
    ...(next?.command ? [fenced(next.command)] : []),
  ];
  for (const section of sections) parts.push(`## ${line(section.title)}`, ...blocks(section.blocks, 3, notes));
  if (notes.length > 0) parts.push("## Evidence");
  for (const [at, { text, evidence }] of notes.entries()) {
    parts.push(`### Evidence ${at + 1}`, `> ${line(text)}`, ...blocks(evidence, 4, notes));
  }
  return `${parts.join("\n\n")}\n`;
}

function blocks(all: readonly Block[], level: number, notes: Statement[]): string[] {
  const hashes = "#".repeat(level);
  const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return all.flatMap((block): string | string[] => {
    switch (block.kind) {
      case "paragraph":
        return line(block.text);
      case "heading":
        return `${hashes} ${line(block.text)}`;
      case "list":
        return bullets(block.items.map(line));
      case "numbers":
        return bullets(block.items.map(({ value, label }) => `**${line(value)}** ${line(label)}`));
      case "table": {
        const cell = (one: Text | Badge): string => (typeof one === "object" && "tone" in one ? badge(one) : line(one));
        const rows = [block.head.map(line), block.head.map(() => "---"), ...block.rows.map((one) => one.map(cell))];
        return rows.map(row).join("\n");
      }
      case "statements":
        return bullets(
          block.items.map(
            (one) =>
              `${line(one.text)} [${badge(one.badge)}](#evidence-${notes.push(one)})${one.note ? ` ${escaped(one.note)}` : ""}`,
          ),
        );
      case "panels":
        return block.panels.flatMap((panel) => [`**${line(panel.title)}**`, ...blocks(panel.blocks, level, notes)]);
      case "details":
        return [`**${line(block.summary)}**`, ...blocks(block.blocks, level, notes)];
      case "figure":
      case "scenes":
        return blocks(block.instead, level, notes);
      case "card":
        return [`${hashes} ${line(block.title)} (${badge(block.badge)})`, ...blocks(block.blocks, level + 1, notes)];
      default:
        return [line([{ code: block.title }]), fenced(block.text, block.language)];
    }
  });
}

function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${printable(text).trimEnd()}\n${fence}`;
}

function badge({ tone, label }: Badge): string {
  return `${SYMBOLS[tone]} ${escaped(label)}`;
}

/** Text that cannot start a list, a heading or any other block. */
function line(text: Text): string {
  const parts = inlines(text).map((part) => {
    if (typeof part === "string") return escaped(part);
    if ("strong" in part) return `**${escaped(part.strong).trim()}**`;
    if ("code" in part) return /^[\w./-]+$/.test(part.code) ? `\`${part.code}\`` : escaped(part.code);
    return escaped("role" in part ? part.role : "name" in part ? part.name : part.link);
  });
  return parts
    .join("")
    .trim()
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

/** Also breaks up what a renderer would turn into a link by itself. */
function escaped(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|~&#$@]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}
