/**
 * `belief.jsonl`: a snapshot of the belief on the first line, and then each event since, written before it is used.
 * A new snapshot replaces the file in one step. So the file stays small, and `kill -9` loses at most a torn line.
 */
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { fileError } from "../agents/journal/read.js";
import type { Tracker } from "../assess/track/tracker.js";
import { InputError } from "../core/errors.js";
import { parseRecord } from "../core/json.js";
import type { Snapshot, StreamMark, TrackEvent } from "../formats/belief.js";
import { readStored } from "./read.js";

export const BELIEF_FILE = "belief.jsonl";
export const BELIEF_FORMAT = 1;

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
    const line = JSON.stringify({ format: BELIEF_FORMAT, sum: digest(snapshot), snapshot });
    writeFileSync(`${path}.part`, `${line}\n`, { flush: true });
    renameSync(`${path}.part`, path);
  });
}

export function appendEvent(directory: string, event: TrackEvent): void {
  writing(directory, (path) => appendFileSync(path, `${JSON.stringify({ sum: digest(event), event })}\n`));
}

/** Undefined if the folder has none. */
export async function readBelief(directory: string): Promise<SavedBelief | undefined> {
  if (!existsSync(join(directory, BELIEF_FILE))) return undefined;
  const { name, text } = await readStored(directory, BELIEF_FILE);
  const [head, ...rest] = text.split("\n").map(parseRecord);
  if (typeof head?.format === "number" && head.format > BELIEF_FORMAT) {
    throw new InputError(
      `${name}: has format ${head.format}, and this version reads format ${BELIEF_FORMAT}; upgrade agent-assay`,
    );
  }
  // What follows the last line feed is nothing, or a line that a kill has torn.
  const [snapshot, ...events] = [head, ...rest.slice(0, -1)].map((line, at) => {
    const content = line?.[at === 0 ? "snapshot" : "event"];
    if (content !== undefined && line?.sum === digest(content)) return content;
    throw new InputError(`${name}:${at + 1}: is damaged. To track the stream afresh, choose another --out`);
  });
  return { snapshot: snapshot as Snapshot, events: events as TrackEvent[] };
}

/** Into a new tracker with the snapshot's subject and settings. */
export function restore(tracker: Tracker, { arrays, counts, history }: Snapshot): void {
  for (const [name, array] of Object.entries(tracker.arrays()))
    bytesOf(array).set(inflateSync(Buffer.from(arrays[name], "base64")));
  [tracker.counts, tracker.history] = [
    { ...counts },
    { ...history, periods: [...history.periods], changes: [...history.changes] },
  ];
}

function writing(directory: string, work: (path: string) => void): void {
  const path = join(directory, BELIEF_FILE);
  try {
    work(path);
  } catch (error) {
    throw fileError(path, "write", error);
  }
}
