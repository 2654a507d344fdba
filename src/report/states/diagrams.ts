/** The views as the source of one diagram, for Graphviz or Mermaid. */
import { printable } from "../../core/text.js";
import type { Arrow, View } from "./views.js";

const linesOf = ({ capabilities, final }: Arrow): string[] => [...capabilities, ...(final ? [`(${final})`] : [])];
const node = (view: number, state: number): string => `m${view}s${state}`;
const source = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

/** Graphviz reads HTML entities in a label, too. */
const dotLabel = (...lines: string[]): string =>
  `label="${lines.map((line) => printable(line).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")).join("\\n")}"`;

function dot(views: readonly View[]): string {
  const clusters = views.flatMap(({ title, states, arrows }, view) => [
    `  subgraph cluster_${view} {`,
    `    ${dotLabel(title)};`,
    ...states.map((state, at) => `    ${node(view, at)} [${dotLabel(state)}];`),
    ...arrows.map((arrow) => {
      const style = `${arrow.unsure ? ", style=dashed" : ""}${arrow.final ? ", color=red, penwidth=2" : ""}`;
      return `    ${node(view, arrow.from)} -> ${node(view, arrow.to)} [${dotLabel(...linesOf(arrow))}${style}];`;
    }),
    "  }",
  ]);
  return source(["digraph states {", "  node [shape=box, style=rounded];", ...clusters, "}"]);
}

/** Mermaid reads HTML and Markdown in a label, so all but plain letters are written as its entity codes. */
const mermaidLabel = (text: string): string =>
  `"${printable(text).replace(/[^\p{L}\p{N} ,()“”’]/gu, (letter) => `#${letter.codePointAt(0)};`)}"`;

function mermaid(views: readonly View[]): string {
  const subgraphs = views.flatMap(({ title, states, arrows }, view) => [
    `  subgraph m${view} [${mermaidLabel(title)}]`,
    ...states.map((state, at) => `    ${node(view, at)}(${mermaidLabel(state)})`),
    ...arrows.map((arrow) => {
      const line = arrow.unsure ? "-.->" : arrow.final ? "==>" : "-->";
      return `    ${node(view, arrow.from)} ${line}|${mermaidLabel(linesOf({ ...arrow, capabilities: [arrow.capabilities.join(", ")] }).join(" "))}| ${node(view, arrow.to)}`;
    }),
    "  end",
  ]);
  return source(["flowchart TB", ...subgraphs]);
}

export const DIAGRAMS = { dot, mermaid };
