/** A document as one HTML file. The templates escape every value, and the page's policy lets it fetch nothing. */
import { createHash } from "node:crypto";
import { Eta } from "eta";
import { printable } from "../../core/text.js";
import { type Document, type Drawing, inlines, QUESTIONS, SYMBOLS } from "../document.js";
import { CAPABILITY_REPORT, type Frame, fullTitle } from "./frame.js";
import { IMAGE_STYLE, STYLE } from "./style.js";
import { SCRIPT, TEMPLATES } from "./templates.js";

const eta = new Eta({ autoFilter: true, filterFunction: (value) => printable(String(value)), cache: true });
for (const [name, template] of Object.entries(TEMPLATES)) eta.loadTemplate(`@${name}`, template);

export function renderHtml(document: Document, frame: Frame = CAPABILITY_REPORT): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const [style, script] = [STYLE + (frame.style ?? ""), frame.buttons && SCRIPT];
  const policy = `default-src 'none'; style-src ${hash(style)}${script ? `; script-src ${hash(script)}` : ""}`;
  const page = { ...frame, fullTitle: fullTitle(frame, document.title), policy, style, script };
  return eta.render("@page", { ...document, ...page, inlines, symbols: SYMBOLS, questions: QUESTIONS });
}

/** Drawings as one SVG file, two in a row, each under its title. */
export function renderSvg(drawings: readonly { readonly title: string; readonly drawing: Drawing }[]): string {
  const [columns, margin, heading] = [Math.min(2, drawings.length), 8, 34];
  const width = Math.max(...drawings.map(({ drawing }) => drawing.width));
  const height = heading + Math.max(...drawings.map(({ drawing }) => drawing.height));
  const panels = drawings.map((panel, at) => ({
    ...panel,
    x: margin + width * (at % columns),
    y: heading + height * Math.floor(at / columns),
  }));
  const size = { width: margin + width * columns, height: margin + height * Math.ceil(drawings.length / columns) };
  return eta.render("@image", { ...size, panels, style: IMAGE_STYLE });
}
