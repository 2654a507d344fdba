import { constants, lstatSync } from "node:fs";
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../core/errors.js";

export interface InitOptions {
  /** Created if it does not exist. */
  readonly directory: string;
  /** The agent's language. Default `typescript`. */
  readonly language?: "typescript" | "python";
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

function shellWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Writes a working vocabulary, problem and agent to start from. If one of the files exists, it writes nothing. */
export async function init({ directory, language = "typescript" }: InitOptions): Promise<InitResult> {
  if (!Object.hasOwn(AGENTS, language)) {
    throw new InputError(`unknown language "${language}": choose ${Object.keys(AGENTS).join(" or ")}`);
  }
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
