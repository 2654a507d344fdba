import { lstatSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { connectionOptions } from "../agents/options.js";
import { InputError } from "../core/errors.js";
import { amended, checked, choice, flag, type Given, text } from "../core/options.js";
import { shellWord } from "../core/text.js";
import { folderError, makeFolder } from "../io/files.js";
import type { McpServer } from "../mcp/server.js";

export const initOptions = z.object({
  language: flag("--language <name>", "of the agent", choice(["typescript", "python"]).default("typescript")),
  mcp: flag(
    "--mcp <server>",
    "the command or URL of an MCP server, whose tools are listed and not called",
    text.optional(),
  ),
  timeout: amended(connectionOptions.shape.timeout, { help: "for the MCP server to list its tools" }),
});

export interface InitOptions extends Given<typeof initOptions> {
  /** Created if it does not exist. */
  readonly directory: string;
  /** For an `mcp` that is a URL. Their values are not written to any file. */
  readonly mcpHeaders?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

export interface InitResult {
  /** The vocabulary, the problem and the agent, and then the same robot as a system, unless `mcp` is given. */
  readonly files: string[];
  /** The shell command that assesses that agent, from the current directory. */
  readonly command: string;
  /** Likewise for the system. */
  readonly systemCommand?: string;
  /** Shell commands that the system, or the adapter of an MCP server, needs first. */
  readonly setUp: string[];
}

const PACKAGE = new URL("../../", import.meta.url);

/** What differs between a POSIX shell and cmd.exe, besides quoting. */
const SHELL =
  process.platform === "win32"
    ? { python: "python", run: ["cmd", "/c"], set: (name: string): string => `set "${name}=the header value"` }
    : { python: "python3", run: ["sh", "-c"], set: (name: string): string => `export ${name}='the header value'` };

const LANGUAGES = {
  typescript: { extension: ".ts", flags: (path: string): string[] => ["--agent-module", path], setUp: [] },
  python: {
    extension: ".py",
    flags: (path: string): string[] => ["--agent-cmd", `${SHELL.python} ${shellWord(path)}`],
    setUp: [`pip install ${shellWord(fileURLToPath(new URL("python", PACKAGE)))}`],
  },
};

/** Writes a vocabulary, a problem and an agent to start from. If one of the files exists, it writes nothing. */
export async function init(given: InitOptions): Promise<InitResult> {
  const { directory, language, mcp, mcpHeaders, timeout, signal } = checked(initOptions, given);
  const server = serverOf(mcp, mcpHeaders);
  if (server && language !== "typescript")
    throw new InputError("--mcp writes its adapter in TypeScript; leave out --language");
  const { extension, flags, setUp } = LANGUAGES[language];
  const names = ["vocabulary.pddl", "problem.pddl", `agent${extension}`, ...(server ? [] : [`system${extension}`])];
  const files = names.map((name) => join(directory, name));
  const write = async (texts: readonly string[]): Promise<void> => {
    makeFolder(directory);
    for (const [at, path] of files.entries()) await writeFile(path, texts[at], { flag: "wx" });
  };
  // A path that starts with a dash would be taken for an option.
  const [vocabulary, problem, agent, system] = files.map((path) => (path.startsWith("-") ? `./${path}` : path));
  const command = (...words: string[]): string =>
    ["assay", "learn", vocabulary, problem, ...words].map(shellWord).join(" ");
  try {
    const taken = files.find((path) => lstatSync(path, { throwIfNoEntry: false }));
    if (taken) throw new InputError(`${taken}: already exists, so nothing was written; choose another folder`);
    if (server) {
      const { templateFor, variableFor } = await import("../mcp/template.js");
      const template = await templateFor(server, timeout, signal);
      await write([template.vocabulary, template.problem, template.adapter]);
      const exports = Object.keys(mcpHeaders ?? {}).map((name) => SHELL.set(variableFor(name)));
      return { files, command: command(...flags(agent), "--class", "adl"), setUp: exports };
    }
    await write(await Promise.all(names.map((name) => readFile(new URL(`examples/${name}`, PACKAGE), "utf8"))));
  } catch (error) {
    throw folderError(directory, error);
  }
  return {
    files,
    command: command(...flags(agent), "--new-objects"),
    systemCommand: command(
      ...flags(system),
      "--class",
      "adl",
      ...(language === "python" ? ["--start", "reachable"] : []),
    ),
    setUp,
  };
}

/** A command of plain words is split, which makes the adapter easy to edit. Any other is left to the shell. */
function serverOf(written: string | undefined, headers: InitOptions["mcpHeaders"] = {}): McpServer | undefined {
  const typed = written?.trim();
  if (typed && /^[a-z][a-z+]*:\/\//i.test(typed)) return { url: typed, headers };
  if (Object.keys(headers).length > 0) throw new InputError("--mcp-header goes with an --mcp that is a URL");
  if (typed === "") throw new InputError("--mcp is empty; give the server's command or URL");
  if (typed === undefined) return undefined;
  const words = typed.split(/ +/);
  const [command, ...args] = words.every((word) => shellWord(word) === word) ? words : [...SHELL.run, typed];
  return { command, args };
}
