/** A report as data. Every string in it is plain text: the renderers escape it, so no section writes markup. */

import type { NextStep } from "../folder/next-steps.js";

export type Inline =
  | string
  /** A parameter in words, such as "the starting site". */
  | { readonly role: string }
  /** An object's name, which keeps its case at the start of a sentence. */
  | { readonly name: string }
  | { readonly code: string }
  | { readonly strong: string }
  /** `to` is the id of a section or card. */
  | { readonly link: string; readonly to: string };

export type Text = string | readonly Inline[];

/** Each tone has its own symbol and border as well as its own colour. */
export type Tone = "proved" | "likely" | "carried" | "open" | "contradicted" | "neutral";

export interface Badge {
  readonly tone: Tone;
  readonly label: string;
}

export const SYMBOLS: Record<Tone, string> = {
  proved: "✓",
  likely: "≈",
  carried: "»",
  open: "?",
  contradicted: "✕",
  neutral: "–",
};

/** A sentence with its standing, and its evidence one click away. */
export interface Statement {
  readonly text: Text;
  /** A line below the sentence. */
  readonly note?: string;
  readonly badge: Badge;
  readonly evidence: readonly Block[];
}

export interface Panel {
  readonly title: string;
  readonly tone?: Tone;
  readonly blocks: readonly Block[];
}

/** `line` and `second` are a chart's two series, and `edge` is a graph's. The style sheet colours them. */
export type Ink = "line" | "second" | "edge" | "grid" | "band" | "arrow" | Tone;

export type Shape =
  | { readonly kind: "box"; x: number; y: number; width: number; height: number; ink: Ink }
  | { readonly kind: "path"; d: string; ink: Ink; dashed?: boolean }
  | { readonly kind: "label"; x: number; y: number; text: string; anchor?: "start" | "end"; faint?: boolean };

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Shape[];
}

/** In colours of its own, which are ours and never a user's. Text is centred on `x`. */
export type Mark = { readonly transform?: string } & (
  | { readonly d: string; readonly fill?: string; readonly stroke?: string; readonly width?: number }
  | { readonly text: string; readonly x: number; readonly y: number; readonly size: number; readonly fill: string }
);

export interface Layer {
  readonly x: number;
  readonly y: number;
  readonly marks: readonly Mark[];
}

/** A picture of a world. Unlike a `Drawing`, it looks the same in light and dark. */
export interface Sketch {
  readonly width: number;
  readonly height: number;
  readonly layers: readonly Layer[];
}

export type Block =
  | { readonly kind: "paragraph"; readonly text: Text; readonly faint?: boolean }
  | { readonly kind: "heading"; readonly text: string }
  | { readonly kind: "list"; readonly items: readonly Text[] }
  | { readonly kind: "table"; readonly head: readonly string[]; readonly rows: readonly (readonly (Text | Badge)[])[] }
  | { readonly kind: "numbers"; readonly items: readonly { readonly value: string; readonly label: string }[] }
  | { readonly kind: "statements"; readonly items: readonly Statement[] }
  /** Side by side, where there is room. */
  | { readonly kind: "panels"; readonly panels: readonly Panel[] }
  | { readonly kind: "details"; readonly summary: string; readonly blocks: readonly Block[] }
  /** Some viewers of Markdown draw a diagram whose `language` they know. */
  | { readonly kind: "code"; readonly title: string; readonly text: string; readonly language?: "mermaid" }
  /** Markdown has no pictures, and shows `instead`. So does a phone, if the drawing is too wide and has no `narrow` form. */
  | {
      readonly kind: "figure";
      readonly caption: string;
      readonly drawing: Drawing;
      readonly narrow?: Drawing;
      readonly instead: readonly Block[];
    }
  /** Sketches in a row, one leading to the next, with their key. Markdown shows `instead`. */
  | {
      readonly kind: "scenes";
      readonly scenes: readonly { readonly title: string; readonly sketch: Sketch }[];
      readonly key: readonly { readonly label: string; readonly sketch: Sketch }[];
      readonly caption: string;
      readonly instead: readonly Block[];
    }
  | {
      readonly kind: "card";
      readonly id: string;
      readonly title: string;
      readonly badge: Badge;
      readonly blocks: readonly Block[];
    };

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly blocks: readonly Block[];
}

/** The first screen of a report, in words for someone who reads no further. */
export interface Verdict {
  readonly badge: Badge;
  /** What the agent can do, or what changed, in a sentence or two. */
  readonly text: string;
  /** The few findings that matter most. */
  readonly findings?: readonly Text[];
  /** How sure that is, and what it rests on. */
  readonly grounds?: string;
  readonly next?: NextStep;
}

export const QUESTIONS = { grounds: "How sure is this?", next: "What to do next" };

export interface Document {
  readonly title: string;
  /** The day of the run. */
  readonly date?: string;
  readonly verdict: Verdict;
  readonly sections: readonly Section[];
}

export const paragraph = (text: Text): Block => ({ kind: "paragraph", text });
export const remark = (text: Text): Block => ({ kind: "paragraph", text, faint: true });
export const heading = (text: string): Block => ({ kind: "heading", text });
export const list = (items: readonly Text[]): Block => ({ kind: "list", items });

export function inlines(text: Text): readonly Inline[] {
  return typeof text === "string" ? [text] : text;
}

export function plain(text: Text): string {
  return inlines(text)
    .map((part) => (typeof part === "string" ? part : "link" in part ? part.link : Object.values(part)[0]))
    .join("");
}
