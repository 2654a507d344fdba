/**
 * Saves a tracker in `belief.jsonl`, which `formats/belief.ts` describes. Each event is written before it is used.
 * A new snapshot replaces the file in one step. So the file stays small, and `kill -9` loses at most a torn line.
 */

import { createHash } from "node:crypto";
import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import type { Tracker } from "../assess/track/tracker.js";
import { Fault, InputError } from "../core/errors.js";
import type { Snapshot, StreamMark, TrackEvent } from "../formats/belief.js";
import { BELIEF, DAMAGED_BELIEF } from "../formats/belief.js";
import { fileError } from "../io/files.js";
import { lineOf, readLog } from "../io/log.js";

export const BELIEF_FILE = "belief.jsonl";

export interface SavedBelief {
  readonly snapshot: Snapshot;
  readonly events: readonly TrackEvent[];
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);
}

const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

export function writeSnapshot(directory: string, tracker: Tracker, subject: string, stream: StreamMark): void {
  const { settings, counts, history } = tracker;
  const packed = Object.entries(tracker.arrays()).map(([name, array]) => [
    name,
    deflateSync(bytesOf(array), { level: 1 }).toString("base64"),
  ]);
  const snapshot: Snapshot = { subject, settings, stream, counts, history, arrays: Object.fromEntries(packed) };
  writing(directory, (path) => {
    const line = lineOf({ format: BELIEF.version, sum: digest(snapshot), snapshot });
    writeFileSync(`${path}.part`, line, { flush: true });
    renameSync(`${path}.part`, path);
  });
}

export function appendEvent(directory: string, event: TrackEvent): void {
  writing(directory, (path) => appendFileSync(path, lineOf({ sum: digest(event), event })));
}

/** Undefined if the folder has none. */
export function readBelief(directory: string): SavedBelief | undefined {
  const path = join(directory, BELIEF_FILE);
  if (!existsSync(path)) return undefined;
  const events: TrackEvent[] = [];
  const { header } = readLog(path, BELIEF, {
    onHeader: ({ sum, snapshot }) => verified(snapshot, sum),
    onEntry: ({ sum, event }) => events.push(verified(event, sum)),
  });
  if (!header) throw new InputError(`${path}:1: ${DAMAGED_BELIEF}`);
  return { snapshot: header.snapshot, events };
}

function verified<Content>(content: Content, sum: string): Content {
  if (digest(content) !== sum) throw new Fault(DAMAGED_BELIEF);
  return content;
}

/** Into a new tracker with the snapshot's subject and settings. */
export function restore(tracker: Tracker, { arrays, counts, history }: Snapshot): void {
  // An array that an earlier release did not keep starts at zero.
  for (const [name, array] of Object.entries(tracker.arrays()))
    if (name in arrays) bytesOf(array).set(inflateSync(Buffer.from(arrays[name], "base64")));
  Object.assign(tracker, { counts, history });
}

function writing(directory: string, work: (path: string) => void): void {
  const path = join(directory, BELIEF_FILE);
  try {
    work(path);
  } catch (error) {
    throw fileError(path, "write this file", error);
  }
}
