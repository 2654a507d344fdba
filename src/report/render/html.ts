/** A document as one HTML file. The templates escape every value, and the page's policy lets it fetch nothing. */
import { createHash } from "node:crypto";
import { Eta } from "eta";
import { printable } from "../../core/text.js";
import { type Document, inlines, SYMBOLS } from "../document.js";
import { STYLE } from "./style.js";
import { SCRIPT, TEMPLATES } from "./templates.js";

const eta = new Eta({ autoFilter: true, filterFunction: (value) => printable(String(value)), cache: true });
for (const [name, template] of Object.entries(TEMPLATES)) eta.loadTemplate(`@${name}`, template);

export function renderHtml(document: Document): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; style-src ${hash(STYLE)}; script-src ${hash(SCRIPT)}`;
  return eta.render("@page", { ...document, policy, style: STYLE, script: SCRIPT, inlines, symbols: SYMBOLS });
}
