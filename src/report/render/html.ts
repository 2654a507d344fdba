/** A document as one HTML file. The templates escape every value, and the page's policy lets it fetch nothing. */
import { createHash } from "node:crypto";
import { Eta } from "eta";
import { printable } from "../../core/text.js";
import { type Document, inlines, SYMBOLS } from "../document.js";
import { CAPABILITY_REPORT, type Frame, fullTitle } from "./frame.js";
import { STYLE } from "./style.js";
import { SCRIPT, TEMPLATES } from "./templates.js";

const eta = new Eta({ autoFilter: true, filterFunction: (value) => printable(String(value)), cache: true });
for (const [name, template] of Object.entries(TEMPLATES)) eta.loadTemplate(`@${name}`, template);

export function renderHtml(document: Document, frame: Frame = CAPABILITY_REPORT): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const [style, script] = [STYLE + (frame.style ?? ""), frame.buttons && SCRIPT];
  const policy = `default-src 'none'; style-src ${hash(style)}${script ? `; script-src ${hash(script)}` : ""}`;
  const page = { ...frame, fullTitle: fullTitle(frame, document.title), policy, style, script };
  return eta.render("@page", { ...document, ...page, inlines, symbols: SYMBOLS });
}
