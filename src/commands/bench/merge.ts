import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.js";
import { checked } from "../../core/options.js";
import type { BenchResults } from "../../formats/sweep.js";
import { naturally } from "./find.js";
import { openLedger, type Recorded, readLedger } from "./ledger.js";
import { type BenchOptions, folderOptions } from "./options.js";
import { BENCH_FILES, publish } from "./output.js";
import { difference, jobsOf, keyOf } from "./sweep.js";

export interface MergeOptions extends Pick<BenchOptions, "out" | "resume" | "signal"> {
  /** The output folder of each shard, or a folder that holds them. */
  readonly folders: readonly string[];
}

interface Part extends Recorded {
  readonly folder: string;
}

/** Joins all the shards of one sweep into the results that a single run would have given. */
export async function mergeShards(options: MergeOptions): Promise<BenchResults> {
  const { folders, out, resume, signal } = checked(folderOptions, options);
  const places = new Map(folders.flatMap(shardFolders).map((folder) => [realpathSync(folder), folder]));
  const all = [...places].map(([real, folder]) => ({ real, folder, ...readLedger(folder) }));
  // An earlier merge may lie among its shards.
  const merged = out !== undefined && existsSync(out) ? realpathSync(out) : undefined;
  const parts = all.filter(({ real, header }) => real !== merged || header.shard.count > 1 || all.length === 1);
  if (parts.length === 0) throw new InputError("--merge needs the folders of the shards");
  checkOneSweep(parts);
  checkComplete(parts);
  signal?.throwIfAborted();
  const ledger = await openLedger({ ...parts[0].header, shard: { index: 1, count: 1 } }, out, resume);
  try {
    for (const { rows } of parts) {
      for (const [key, row] of rows) if (!isDeepStrictEqual(ledger.rows.get(key), row)) ledger.add(row);
    }
    return await publish(ledger.header, ledger.rows, out);
  } finally {
    ledger.close();
  }
}

function shardFolders(folder: string): string[] {
  const isShard = (path: string): boolean => existsSync(join(path, BENCH_FILES.ledger));
  if (isShard(folder)) return [folder];
  if (!existsSync(folder) || !statSync(folder).isDirectory()) throw new InputError(`${folder}: no such folder`);
  const inside = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter(isShard);
  if (inside.length > 0) return inside.sort(naturally);
  throw new InputError(`${folder}: holds no shard: there is no ${BENCH_FILES.ledger} in it, or in a folder of it`);
}

function checkOneSweep(parts: readonly Part[]): void {
  const [first] = parts;
  const { count } = first.header.shard;
  const seen = new Map<number, string>();
  for (const { folder, header } of parts) {
    const { sweep, shard } = header;
    const split = shard.count === count ? undefined : `its number of shards is ${shard.count}, not ${count}`;
    const why = difference(sweep, first.header.sweep) ?? split;
    if (why) throw new InputError(`${folder}: is of another sweep than ${first.folder}: ${why}`);
    const twin = seen.get(shard.index);
    if (twin) throw new InputError(`${folder}: is shard ${shard.index}/${count}, as ${twin} is; give just one of them`);
    seen.set(shard.index, folder);
  }
}

/** Names every gap at once, since each round trip through a cluster's queue is slow. */
function checkComplete(parts: readonly Part[]): void {
  const { count } = parts[0].header.shard;
  const present = new Set(parts.map(({ header }) => header.shard.index));
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) => !present.has(index));
  const gaps = parts.flatMap(({ folder, header, rows }) => {
    const jobs = jobsOf(header);
    const done = jobs.filter((job) => rows.has(keyOf(job))).length;
    const advice = `shard ${header.shard.index}/${count} has done ${done} of ${jobs.length} jobs; run it with --resume`;
    return done < jobs.length ? [`${folder}: ${advice}`] : [];
  });
  if (missing.length > 0) gaps.unshift(`missing shards: ${missing.map((index) => `${index}/${count}`).join(", ")}`);
  if (gaps.length > 0) throw new InputError(["the sweep is not complete", ...gaps].join("\n  "));
}
