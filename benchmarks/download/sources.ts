/** Fetches the files of sources.tsv with Git, which checks their content against the pinned commit. */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { grouped } from "../../src/llm/shares.js";
import { inScratch } from "../support/command.js";

const relativePath = z.string().regex(/^(?!\/|(.*\/)?\.\.(\/|$))[^\\]+$/, "expected a path that stays in its folder");
const Source = z.object({
  /** Where it goes, under data/. */
  file: relativePath,
  repository: z.string().regex(/^\w[\w.-]*\/\w[\w.-]*$/, "expected OWNER/NAME"),
  commit: z.string().regex(/^[0-9a-f]{40}$/, "expected a full commit hash"),
  /** Where it is in the repository. */
  path: relativePath,
});
export type Source = z.infer<typeof Source>;

export function readSources(list: string): Source[] {
  return parse<Source, unknown>(readFileSync(list), {
    delimiter: "\t",
    columns: true,
    bom: true,
    skip_empty_lines: true,
    relax_column_count: true,
    on_record(row, { lines }) {
      const { data, error } = Source.safeParse(row);
      if (error) throw new Error(`${list}:${lines}: ${error.issues[0].path.join()}: ${error.issues[0].message}`);
      return data;
    },
  });
}

export function fetchSources(sources: readonly Source[], host: string, root: string): void {
  for (const [, files] of grouped(sources, ({ repository, commit }) => repository + commit)) {
    const [{ repository, commit }] = files;
    const url = `${existsSync(host) ? resolve(host) : host.replace(/\/$/, "")}/${repository}`;
    console.log(`Fetching ${files.length} files from ${url} at ${commit.slice(0, 7)}`);
    inScratch((clone) => {
      checkOut(clone, url, commit, files);
      for (const { file, path } of files) {
        if (!existsSync(join(clone, path))) throw new Error(`${url} has no file ${path} at ${commit}`);
        cpSync(join(clone, path), join(root, file), { dereference: true });
      }
    });
  }
}

/** A sparse checkout of a partial clone transfers only the files named, out of repositories that are far larger. */
function checkOut(clone: string, url: string, commit: string, files: readonly Source[]): void {
  function git(args: string[], input?: string): void {
    // Line ends stay as committed, and a repository that has gone fails instead of asking for a password.
    const { status, stderr, error } = spawnSync("git", ["-c", "core.autocrlf=false", ...args], {
      cwd: clone,
      input,
      encoding: "utf8",
      env: { ...process.env, GIT_DIR: join(clone, ".git"), GIT_WORK_TREE: clone, GIT_TERMINAL_PROMPT: "0" },
    });
    if (status !== 0) throw new Error(`cannot fetch ${commit} from ${url}: ${stderr?.trim() || error?.message}`);
  }
  const patterns = files.map(({ path }) => `/${path.replace(/[*?[]/g, "\\$&")}\n`);
  git(["init", "--quiet"]);
  git(["remote", "add", "--", "origin", url]);
  git(["sparse-checkout", "set", "--no-cone", "--stdin"], patterns.join(""));
  git(["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", commit]);
  git(["checkout", "--quiet", commit]);
}
