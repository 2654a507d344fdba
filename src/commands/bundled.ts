import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";

const DOMAINS = fileURLToPath(new URL("../../domains/", import.meta.url));
const SIMULATORS = fileURLToPath(new URL("../../simulators/", import.meta.url));

export interface Bundle {
  readonly domain: string;
  readonly problem: string;
  readonly glossary: string;
}

export interface Game {
  readonly vocabulary: string;
  readonly glossary: string;
  /** Modules whose default export makes an agent for levels of a given size. Not every game has the second. */
  readonly searchAgent: string;
  readonly ruleAgent: string;
}

/** The files of the bundled domain with this name. A file of that name comes first. */
export function bundled(name: string): Bundle | undefined {
  const path = folderOf(name, DOMAINS, "domains", () => true);
  return path && { domain: path("domain.pddl"), problem: path("problem.pddl"), glossary: path("glossary.json") };
}

/** Likewise for a simulator whose agent names no actions. Such a one has no problem file. */
export function bundledGame(name: string): Game | BundledEnvironment | undefined {
  const isGame = (folder: string): boolean =>
    isEnvironment(folder) || (existsSync(join(folder, "vocabulary.pddl")) && !existsSync(join(folder, "problem.pddl")));
  const path = folderOf(name, SIMULATORS, "games", isGame);
  if (path && isEnvironment(path("."))) return bundledEnvironment(name);
  return (
    path && {
      vocabulary: path("vocabulary.pddl"),
      glossary: path("glossary.json"),
      searchAgent: path("agent.ts"),
      ruleAgent: path("rule-agent.ts"),
    }
  );
}

export interface BundledEnvironment {
  readonly module: string;
  readonly skills: string;
  readonly glossary: string;
}

const isEnvironment = (folder: string): boolean => existsSync(join(folder, "environment.ts"));

/** Likewise for a simulator with continuous states, which comes with learned skills. */
export function bundledEnvironment(name: string): BundledEnvironment | undefined {
  const path = folderOf(name, SIMULATORS, "environments", isEnvironment);
  return path && { module: path("environment.ts"), skills: path("skills.json"), glossary: path("glossary.json") };
}

function folderOf(
  name: string,
  root: string,
  kind: string,
  accept: (folder: string) => boolean,
): ((file: string) => string) | undefined {
  const exists = existsSync(name);
  if (/[./\\]/.test(name) || (exists && !statSync(name).isDirectory())) return undefined;
  const names = readdirSync(root)
    .filter((one) => accept(join(root, one)))
    .sort();
  if (!names.includes(name.toLowerCase())) {
    if (exists) return undefined;
    throw new InputError(
      `${name}: no such file, and none of the bundled ${kind} (${names.join(", ")})${didYouMean(name, names)}`,
    );
  }
  return (file) => join(root, name.toLowerCase(), file);
}
