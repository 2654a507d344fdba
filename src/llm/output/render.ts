/** The blocks and style of the capability report, under a heading of their own. */
import { createHash } from "node:crypto";
import { Eta } from "eta";
import { printable } from "../../core/text.js";
import { type Document, inlines, SYMBOLS } from "../../report/document.js";
import { renderMarkdown } from "../../report/render/markdown.js";
import { STYLE } from "../../report/render/style.js";
import { TEMPLATES } from "../../report/render/templates.js";

const PAGE = `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-<%= it.hash %>'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title><%= it.title %></title><style><%~ it.style %></style></head>
<body><header><h1><%= it.title %></h1>
<p class="verdict <%= it.verdict.badge.tone %>"><%~ include("@badge", it.verdict) %> <span><%= it.verdict.text %></span></p>
<nav aria-label="Sections"><% for (const one of it.sections) { %><a href="#<%= one.id %>"><%= one.title %></a> <% } %></nav>
</header><main><% for (const one of it.sections) { %>
<section id="<%= one.id %>"><h2><%= one.title %></h2><%~ include("@blocks", { blocks: one.blocks, level: 3 }) %></section>
<% } %></main><footer>Made by Assay. Every figure is in <code>results.json</code>.</footer></body></html>
`;

const style = `${STYLE}
svg rect[class] { fill: color-mix(in srgb, var(--tone) 45%, transparent); }
`;

export function pageOf(document: Document): string {
  const eta = new Eta({ autoFilter: true, filterFunction: (value) => printable(String(value)), cache: true });
  for (const [name, template] of Object.entries(TEMPLATES)) eta.loadTemplate(`@${name}`, template);
  const hash = createHash("sha256").update(style).digest("base64");
  return eta.renderString(PAGE, { ...document, hash, style, inlines, symbols: SYMBOLS });
}

export function markdownOf(document: Document): string {
  return renderMarkdown(document).replace(/^# Capability report: /, "# ");
}
