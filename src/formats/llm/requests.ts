/** `requests.jsonl`: a header, and then each request to a language model with its reply. */
import { z } from "zod";
import type { LogFormat, Written } from "../fields.js";

/** `top` has the likeliest tokens at this position, each with its log probability. */
const token = z.object({ text: z.string(), top: z.array(z.tuple([z.string(), z.number()])) });

const reply = z.object({
  text: z.string(),
  /** It was cut off at the limit on tokens. */
  truncated: z.boolean(),
  /** The model refused, or a filter stopped it. */
  withheld: z.boolean().optional(),
  tokens: z.array(token).optional(),
  /** From the embeddings endpoint: little-endian 32-bit floats, in base64. */
  embedding: z.base64().optional(),
  inputTokens: z.number(),
  outputTokens: z.number(),
});

export interface Token extends Written<typeof token> {}
export interface Reply extends Written<typeof reply> {}

export function packVector(vector: readonly number[]): string {
  const bytes = Buffer.alloc(4 * vector.length);
  for (const [index, value] of vector.entries()) bytes.writeFloatLE(value, 4 * index);
  return bytes.toString("base64");
}

export function unpackVector(packed: string): Float32Array {
  const bytes = Buffer.from(packed, "base64");
  return new Float32Array(bytes.length >> 2).map((_, index) => bytes.readFloatLE(4 * index));
}

export const REQUESTS_HEADER = { journal: "assay-llm", format: 1 } as const;

export const REQUESTS: LogFormat<unknown, { key: string; request?: unknown; reply: Reply }> = {
  name: "journal",
  version: 1,
  start: JSON.stringify(REQUESTS_HEADER),
  header: z.object({ journal: z.literal(REQUESTS_HEADER.journal), format: z.literal(1) }),
  /** `request` is kept for people. */
  entry: z.object({ key: z.string(), request: z.unknown().optional(), reply }),
  badHeader: () => "not a journal of Assay; choose another --out",
  badEntry: () => "this line is damaged; delete it to ask its request again",
};
