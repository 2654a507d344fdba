/** Making folders, and saying why the system refused. */
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf, FileError, isSystemError } from "../core/errors.js";

/** Turns a failure of the file system into a message about `path`. `attempt` is, for example, "write this file". */
export function fileError(path: string, attempt: string, error: unknown): unknown {
  return isSystemError(error)
    ? new FileError(`${path}: cannot ${attempt}: ${causeOf(error)}`, { cause: error })
    : error;
}

export function folderError(directory: string, error: unknown): unknown {
  return fileError(directory, "write to this folder", error);
}

/** A level at a time, since Node's recursive `mkdir` reports a read-only or full disk as a missing file. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // The shards of a sweep may make their parent at the same moment.
    if (!existsSync(path)) throw error;
  }
}
