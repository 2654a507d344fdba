import { constants, lstatSync } from "node:fs";
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.js";
import { checked, choice, flag, type Given } from "../core/options.js";
import { shellWord } from "../core/text.js";

export const initOptions = z.object({
  language: flag("--language <name>", "of the agent", choice(["typescript", "python"]).default("typescript")),
});

export interface InitOptions extends Given<typeof initOptions> {
  /** Created if it does not exist. */
  readonly directory: string;
}

export interface InitResult {
  /** The vocabulary, the problem and the agent. */
  readonly files: string[];
  /** The shell command that assesses that agent, from the current directory. */
  readonly command: string;
}

const EXAMPLES = new URL("../../examples/", import.meta.url);

const AGENTS = {
  typescript: { file: "agent.ts", flags: (path: string): string[] => ["--agent-module", path] },
  python: { file: "agent.py", flags: (path: string): string[] => ["--agent-cmd", `python3 ${shellWord(path)}`] },
};

/** Writes a working vocabulary, problem and agent to start from. If one of the files exists, it writes nothing. */
export async function init(options: InitOptions): Promise<InitResult> {
  const { directory, language } = checked(initOptions, options);
  const { file, flags } = AGENTS[language];
  const names = ["vocabulary.pddl", "problem.pddl", file];
  const files = names.map((name) => join(directory, name));
  try {
    await mkdir(directory, { recursive: true });
    const taken = files.find((path) => lstatSync(path, { throwIfNoEntry: false }));
    if (taken) throw new InputError(`${taken}: already exists, so nothing was written; choose another folder`);
    for (const [index, name] of names.entries()) {
      await copyFile(new URL(name, EXAMPLES), files[index], constants.COPYFILE_EXCL);
    }
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`${directory}: cannot write to this folder: ${error.message}`, { cause: error });
  }
  // A path that starts with a dash would be taken for an option.
  const [vocabulary, problem, agent] = files.map((path) => (path.startsWith("-") ? `./${path}` : path));
  const words = ["assay", "learn", vocabulary, problem, ...flags(agent), "--new-objects"];
  return { files, command: words.map(shellWord).join(" ") };
}
