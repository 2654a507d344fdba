/** Finds the tasks below some folders. A task is one domain file with its problems. */
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/errors.js";
import { FILES } from "../../folder/layout.js";
import { failToRead } from "../../pddl/source.js";
import { bundled } from "../bundled.js";
import { isDomainFile, type Pairing, pair } from "./layouts.js";

export interface Task {
  /** Its path below the folder that holds all those given, so the same wherever the collection is kept. */
  readonly name: string;
  readonly domain: string;
  readonly problems: readonly string[];
}

const BUNDLED = fileURLToPath(new URL("../../../domains", import.meta.url));
const LAYOUTS = "domain.pddl, p01-domain.pddl or domain_p01.pddl";

/** With `p2` before `p10`, and alike in every locale, since shards on different machines must agree. */
export function naturally(first: string, second: string): number {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  const [a, b] = [first, second].map((name) => `${padded(name)}\0${name}`);
  return a < b ? -1 : Number(a > b);
}

/** With `smallest`, a folder gives one task, whose problems are in the order of their size. */
export function findTasks(given: readonly string[], onWarning?: (message: string) => void, smallest = false): Task[] {
  const folders = given.length > 0 ? given.map(folderOf) : [BUNDLED];
  const base = folders.map((folder) => resolve(folder)).reduce(commonFolder);
  const tasks = new Map<string, Task>();
  for (const folder of folders) {
    const found: Task[] = [];
    const strays = search(folder, [], (place, domains, problems) => {
      const path = relative(base, place).replaceAll(sep, "/") || basename(base);
      const pairings = smallest ? [smallestOf(pair(domains, problems))] : pair(domains, problems);
      const distinct = new Set(pairings.map(({ tag }) => tag)).size === pairings.length;
      for (const { tag, domain, problems } of pairings)
        found.push({ name: [path, distinct ? tag : basename(domain)].filter(Boolean).join("/"), domain, problems });
    });
    if (found.length === 0) throw new InputError(`${folder}: holds no domain file named like ${LAYOUTS}`);
    for (const place of new Set(strays.map(dirname)))
      onWarning?.(`${place}: passed over, since none of its PDDL files is named like ${LAYOUTS}`);
    for (const task of found) {
      const namesake = tasks.get(task.name);
      const clash = namesake && resolve(namesake.domain) !== resolve(task.domain);
      const name = clash ? relative(base, task.domain).replaceAll(sep, "/") : task.name;
      tasks.set(name, { ...task, name });
    }
  }
  return [...tasks.values()].sort((a, b) => naturally(a.name, b.name));
}

/** The domain of the smallest problem. One that only shares the problems of others comes last. */
function smallestOf(pairings: readonly Pairing[]): Pairing {
  const [first] = pairings
    .map((pairing) => ({ ...pairing, sizes: new Map(pairing.problems.map((path) => [path, bytesOf(path)])) }))
    .map((pairing) => ({ ...pairing, least: [...pairing.sizes.values()].reduce((a, b) => Math.min(a, b), Infinity) }))
    .sort((a, b) => Number(a.shares) - Number(b.shares) || a.least - b.least || 0);
  const problems = [...first.sizes].sort(([, a], [, b]) => a - b).map(([path]) => path);
  return { tag: "", domain: first.domain, problems, shares: first.shares };
}

/** A file that cannot be found comes last. */
const bytesOf = (path: string): number => (existsSync(path) ? statSync(path).size : Number.MAX_SAFE_INTEGER);

function folderOf(name: string): string {
  if (name === "") throw new InputError("the name of a folder is empty");
  if (!existsSync(name)) {
    const bundle = bundled(name);
    if (bundle) return dirname(bundle.domain);
    throw new InputError(`${name}: no such folder`);
  }
  if (!statSync(name).isDirectory()) throw new InputError(`${name}: expected a folder, such as ${dirname(name)}`);
  return name;
}

function commonFolder(first: string, second: string): string {
  const outside = relative(first, second).split(sep)[0] === "..";
  return outside ? commonFolder(dirname(first), second) : first;
}

type Found = (folder: string, domains: string[], problems: string[]) => void;

/** Gives the problems that no domain at or below `folder` takes. Those in `instances/` thus reach the folder above. */
function search(folder: string, above: readonly string[], found: Found): string[] {
  const real = realpathSync(folder);
  // A link may lead in a circle, and the files of an output folder are no benchmark.
  if (above.includes(real) || existsSync(join(folder, FILES.journal))) return [];
  const { files, folders } = entriesOf(folder);
  const beside = (name: string): string | undefined => folders.find((path) => basename(path).toLowerCase() === name);
  const apart = beside("instances") && beside("domains");
  const domains = [...files, ...(apart ? entriesOf(apart).files : [])].filter(isDomainFile);
  const below = folders.filter((path) => path !== apart).flatMap((path) => search(path, [...above, real], found));
  const problems = [...files.filter((path) => !isDomainFile(path)), ...below];
  if (domains.length === 0) return problems;
  found(folder, domains, problems);
  return [];
}

function entriesOf(folder: string): { files: string[]; folders: string[] } {
  try {
    const paths = readdirSync(folder)
      .filter((name) => !name.startsWith(".") && name !== "node_modules")
      .sort(naturally)
      .map((name) => join(folder, name));
    const folders = new Set(paths.filter((path) => existsSync(path) && statSync(path).isDirectory()));
    return { files: paths.filter((path) => !folders.has(path) && /\.pddl$/i.test(path)), folders: [...folders] };
  } catch (error) {
    failToRead(folder, error);
  }
}
