import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../core/errors.js";
import { didYouMean } from "../core/suggest.js";

const DOMAINS = fileURLToPath(new URL("../../domains/", import.meta.url));

export interface Bundle {
  readonly domain: string;
  readonly problem: string;
  readonly glossary: string;
}

/** The files of the bundled domain with this name. A file of that name comes first. */
export function bundled(name: string): Bundle | undefined {
  const exists = existsSync(name);
  if (/[./\\]/.test(name) || (exists && !statSync(name).isDirectory())) return undefined;
  const names = readdirSync(DOMAINS).sort();
  if (!names.includes(name.toLowerCase())) {
    if (exists) return undefined;
    throw new InputError(
      `${name}: no such file, and none of the bundled domains (${names.join(", ")})${didYouMean(name, names)}`,
    );
  }
  const path = (file: string): string => join(DOMAINS, name.toLowerCase(), file);
  return { domain: path("domain.pddl"), problem: path("problem.pddl"), glossary: path("glossary.json") };
}
