/** The command line that made a folder, which the folder keeps so that its reports can say how to go on. */
import { shellWord } from "../core/text.js";

/** Flags to set, or with `false` to leave out. */
export type Flags = Readonly<Record<string, string | number | boolean>>;

export const HIDDEN = "[hidden]";

const SECRET = /(^|\s)\w+=|api.?key|-key\b|token|secret|passw|credential|auth(?!or)|authoriz|bearer|:\/\/\S*[@?]/i;

/** What a flag's value is kept as. Reports are passed on and output ends up in logs, so neither may hold a secret. */
const CONCEALED: Readonly<Record<string, (value: string) => string>> = {
  "--agent-header": (header) => `${header.split(":")[0]}: ${HIDDEN}`,
  "--agent-url": (url) => (/[@?]/.test(url) ? HIDDEN : url),
  "--agent-cmd": (command) => (SECRET.test(command) ? HIDDEN : command),
};

/** Of the flags that are looked for here, those without a value. */
const SWITCHES = /^--(no-)?(resume|append|noisy|new-objects|positive-preconditions)$/;

/** The words with each use of these flags replaced. What follows `--` holds no flags. */
function replaced(words: readonly string[], flags: readonly string[], by: (use: string[]) => string[]): string[] {
  const result: string[] = [];
  for (let at = 0; at < words.length; at++) {
    if (words[at] === "--") return [...result, ...words.slice(at)];
    const [, flag = words[at], attached] = /^(--[^=]+)=(.*)$/s.exec(words[at]) ?? [];
    if (!flags.includes(flag)) result.push(words[at]);
    else result.push(...by(SWITCHES.test(flag) ? [flag] : [flag, attached ?? words[++at] ?? ""]));
  }
  return result;
}

/** What followed `assay`, less its secrets and the flags that only say where the run stands. */
export function keptOf(typed: readonly string[]): string[] {
  const concealed = replaced(typed, Object.keys(CONCEALED), ([flag, value]) => [flag, CONCEALED[flag](value)]);
  return withFlags(concealed, { "--out": false, "--resume": false });
}

/** Each use of these flags, with its value. */
export function usesOf(words: readonly string[], flags: readonly string[]): string[] {
  const uses: string[] = [];
  replaced(words, flags, (use) => {
    uses.push(...use);
    return use;
  });
  return uses;
}

export function withFlags(words: readonly string[], flags: Flags): string[] {
  const rest = replaced(words, Object.keys(flags), () => []);
  const added = Object.entries(flags).flatMap(([flag, value]) =>
    value === false ? [] : value === true ? [flag] : [flag, `${value}`],
  );
  return rest.toSpliced(rest.includes("--") ? rest.indexOf("--") : rest.length, 0, ...added);
}

export const commandText = (words: readonly string[]): string => words.map(shellWord).join(" ");
