/** Eta templates. `<%=` escapes its value; `<%~` does not, and is used only for other templates and our own constants. */

const page = `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="<%= it.policy %>">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title><%= it.fullTitle %></title>
<style><%~ it.style %></style></head>
<body><header>
<% if (it.heading) { %><p class="kicker"><%= it.heading %><% if (it.date) { %> · <%= it.date %><% } %></p><% } %><h1><%= it.title %></h1>
<% const { badge, text, findings = [], grounds, next } = it.verdict %>
<div class="verdict <%= badge.tone %>"><%~ include("@badge", { badge }) %><p class="lead"><%= text %></p>
<% if (findings.length > 0) { %><%~ include("@list", { items: findings }) %><% } %>
<% if (next) { %><dl><dt><%= it.questions.grounds %></dt><dd><%= grounds %></dd>
<dt><%= it.questions.next %></dt><dd><%= next.text %>
<% if (next.command) { %><div class="code command"><pre><%= next.command %></pre><button type="button" hidden>Copy</button></div><% } %></dd></dl><% } %></div>
<nav aria-label="Sections"><% for (const { id, title } of it.sections) { %><a href="#<%= id %>"><%= title %></a> <% } %>
<% if (it.script) { %><button type="button" id="expand" hidden>Open all evidence</button><% } %></nav>
</header><main>
<% for (const { id, title, blocks } of it.sections) { %>
<section id="<%= id %>"><h2><%= title %></h2><%~ include("@blocks", { blocks, level: 3 }) %></section>
<% } %>
</main><footer>Made by Assay. <%~ include("@text", { text: it.footer }) %></footer>
<% if (it.script) { %><script><%~ it.script %></script><% } %></body></html>
`;

const text = `<% for (const part of it.inlines(it.text)) { %>
<% if (typeof part === "string") { %><%= part %>
<% } else if ("role" in part) { %><i><%= part.role %></i><% } else if ("name" in part) { %><i><%= part.name %></i><% } %>
<% if (part.code) { %><code><%= part.code %></code><% } else if (part.strong) { %><strong><%= part.strong %></strong><% } %>
<% if (part.to) { %><a href="#<%= part.to %>"><%= part.link %></a><% } %>
<% } %>`;

const badge = `<span class="badge <%= it.badge.tone %>"><span aria-hidden="true"><%= it.symbols[it.badge.tone] %></span>&nbsp;<%= it.badge.label %></span>`;

const table = `<div class="scroll"><table><thead><tr><% for (const cell of it.head) { %><th scope="col"><%= cell %></th><% } %></tr></thead><tbody>
<% for (const row of it.rows) { %><tr><% for (const cell of row) { %>
<td><%~ cell.tone ? include("@badge", { badge: cell }) : include("@text", { text: cell }) %></td><% } %></tr>
<% } %></tbody></table></div>`;

const statements = `<ul class="statements"><% for (const { text, note, badge, evidence } of it.items) { %>
<li class="<%= badge.tone %>"><details><summary><span><%~ include("@text", { text }) %><% if (note) { %> <small class="faint"><%= note %></small><% } %></span> <%~ include("@badge", { badge }) %></summary>
<div class="evidence"><%~ include("@blocks", { blocks: evidence }) %></div></details></li>
<% } %></ul>`;

const panels = `<div class="panels"><% for (const { title, tone, blocks } of it.panels) { %>
<div class="panel <%= tone ?? "neutral" %>"><p class="title"><% if (tone) { %><span aria-hidden="true"><%= it.symbols[tone] %></span> <% } %><%= title %></p>
<%~ include("@blocks", { blocks }) %></div><% } %></div>`;

const shapes = `<% for (const shape of it.shapes) { %>
<% if (shape.kind === "box") { %><rect class="<%= shape.ink %>" x="<%= shape.x %>" y="<%= shape.y %>" width="<%= shape.width %>" height="<%= shape.height %>" rx="6"/>
<% } else if (shape.kind === "path") { %><path class="<%= shape.ink %><%= shape.dashed ? " dashed" : "" %>" d="<%= shape.d %>"/>
<% } else { %><text x="<%= shape.x %>" y="<%= shape.y %>" text-anchor="<%= shape.anchor ?? "middle" %>"<% if (shape.faint) { %> class="faint"<% } %>><%= shape.text %></text><% } %>
<% } %>`;

const svg = `<svg class="<%= it.shown %>" role="img" aria-label="<%= it.caption %>" viewBox="0 0 <%= it.width %> <%= it.height %>" width="<%= it.width %>" height="<%= it.height %>">
<%~ include("@shapes") %></svg>`;

/** Past 420 pixels, a phone would shrink a drawing's text too far. */
const figure = `<% const wide = !it.narrow && it.drawing.width > 420 %>
<figure<% if (wide) { %> class="wide"<% } %>><div class="scroll" tabindex="0" role="group" aria-label="Picture">
<%~ include("@svg", { ...it.drawing, shown: it.narrow ? "broad" : "always" }) %>
<% if (it.narrow) { %><%~ include("@svg", { ...it.narrow, shown: "narrow" }) %><% } %></div><figcaption><%= it.caption %></figcaption></figure>
<% if (it.instead.length > 0) { %><%~ include("@details", { summary: "The same as text", blocks: it.instead }) %><% } %>`;

const image = `<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 <%= it.width %> <%= it.height %>" width="<%= it.width %>" height="<%= it.height %>">
<title><%= it.panels.map(({ title }) => title).join("; ") %></title>
<style><%~ it.style %></style>
<% for (const { title, drawing, x, y } of it.panels) { %>
<g transform="translate(<%= x %> <%= y %>)"><text x="4" y="-10" font-weight="bold"><%= title %></text>
<%~ include("@shapes", drawing) %></g>
<% } %></svg>
`;

const sketch = `<svg <% if (it.alt) { %>role="img" aria-label="<%= it.alt %>"<% } else { %>aria-hidden="true"<% } %> viewBox="0 0 <%= it.width %> <%= it.height %>" width="<%= 1.4 * it.width %>" height="<%= 1.4 * it.height %>">
<% for (const { x, y, marks } of it.layers) { %><g transform="translate(<%= x %> <%= y %>)"><% for (const mark of marks) { %>
<g fill="<%= mark.fill ?? "none" %>"<% if (mark.stroke) { %> stroke="<%= mark.stroke %>" stroke-width="<%= mark.width %>"<% } %><% if (mark.transform) { %> transform="<%= mark.transform %>"<% } %>>
<% if (mark.d) { %><path d="<%= mark.d %>"/><% } else { %><text x="<%= mark.x %>" y="<%= mark.y %>" font-size="<%= mark.size %>"><%= mark.text %></text><% } %></g>
<% } %></g><% } %></svg>`;

const scenes = `<figure class="scenes"><div class="frames"><% for (const { title, sketch } of it.scenes) { %>
<div><p><%= title %></p><%~ include("@sketch", { ...sketch, alt: title + ". " + it.caption }) %></div><% } %></div>
<ul class="key"><% for (const { label, sketch } of it.key) { %><li><%~ include("@sketch", sketch) %><span><%= label %></span></li><% } %></ul>
<figcaption><%= it.caption %></figcaption></figure>`;

export const TEMPLATES: Readonly<Record<string, string>> = {
  page,
  text,
  badge,
  table,
  statements,
  panels,
  shapes,
  svg,
  figure,
  image,
  sketch,
  scenes,
  blocks: `<% for (const block of it.blocks) { %><%~ include("@" + block.kind, block) %><% } %>`,
  paragraph: `<p<% if (it.faint) { %> class="faint"<% } %>><%~ include("@text") %></p>`,
  heading: `<h<%= it.level %>><%= it.text %></h<%= it.level %>>`,
  list: `<ul><% for (const text of it.items) { %><li><%~ include("@text", { text }) %></li><% } %></ul>`,
  numbers: `<ul class="numbers"><% for (const { value, label } of it.items) { %><li><b><%= value %></b> <%= label %></li><% } %></ul>`,
  details: `<details class="more"><summary><%= it.summary %></summary><%~ include("@blocks") %></details>`,
  code: `<div class="code"><p><code><%= it.title %></code> <button type="button" hidden>Copy</button></p><pre tabindex="0"><%= it.text %></pre></div>`,
  card: `<article id="<%= it.id %>"><div class="top"><h3><%= it.title %></h3> <%~ include("@badge") %></div><%~ include("@blocks", { level: 4 }) %></article>`,
};

/** Only conveniences: the page works without it. */
export const SCRIPT = `
const expand = document.getElementById("expand");
expand.addEventListener("click", () => {
  const open = expand.textContent.startsWith("Open");
  for (const details of document.querySelectorAll("details")) details.open = open;
  expand.textContent = open ? "Close all evidence" : "Open all evidence";
});
for (const button of document.querySelectorAll(".code button")) {
  button.addEventListener("click", async () => {
    const pre = button.closest(".code").querySelector("pre");
    try {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(pre);
      button.textContent = "Selected";
    }
  });
}
for (const button of document.querySelectorAll("button")) button.hidden = false;
`;
