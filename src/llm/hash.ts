import { createHash } from "node:crypto";

/** Stored files name requests, outputs and changes by this, so it must never change. */
export const hashOf = (value: unknown, digits = 24): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, digits);
