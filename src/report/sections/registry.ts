import type { Extension } from "../extension.js";

/** By the record's `command`, one line each: `["name", () => import("./name.js")],` */
export const EXTENSIONS = new Map<string, () => Promise<{ default: Extension }>>([
  ["learn", () => import("./learn.js")],
  ["drift", () => import("./drift.js")],
  ["discover", () => import("./discover.js")],
  ["track", () => import("./track.js")],
  ["verify", () => import("./verify.js")],
]);
