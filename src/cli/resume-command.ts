import { shellWord } from "../core/text.js";

const HIDDEN = "[hidden]";

/** What a flag's value is printed as. Output often ends up in a log, so it holds no secret. */
const CONCEALED: Readonly<Record<string, (value: string) => string>> = {
  "--agent-header": (header) => `${header.split(":")[0]}: ${HIDDEN}`,
  "--agent-url": (url) => (/[@?]/.test(url) ? HIDDEN : url),
};

const WAYS = {
  adl: {
    flags: ["--class", "adl"],
    purpose: "To learn conditional effects, either-or conditions and rules about other objects",
  },
  noisy: {
    flags: ["--noisy"],
    purpose: "The traces contradict each other as they would if some facts were logged wrongly. To allow for that",
  },
};

/** How to go on after a contradiction. `typed` is what followed `assay` on the command line. */
export function resumeLines(typed: readonly string[], out: string, way: keyof typeof WAYS = "adl"): string[] {
  const { flags, purpose } = WAYS[way];
  const end = typed.includes("--") ? typed.indexOf("--") : typed.length;
  const words: string[] = [];
  let concealed = false;
  for (let at = 0; at < end; at++) {
    const [, flag = typed[at], attached] = /^(--[^=]+)=(.*)$/s.exec(typed[at]) ?? [];
    const value = (): string => attached ?? typed[++at];
    if (flag === "--class" || flag === "--out") value();
    else if (Object.hasOwn(CONCEALED, flag)) {
      const written = value();
      words.push(flag, CONCEALED[flag](written));
      concealed ||= words.at(-1) !== written;
    } else if (!["--resume", "--noisy", "--no-noisy"].includes(flag)) words.push(typed[at]);
  }
  const command = ["assay", ...words, "--out", out, "--resume", ...flags, ...typed.slice(end)];
  return [
    `${purpose}, go on with this command.`,
    `It reuses every answer.${concealed ? ` Give again each value that is marked ${HIDDEN}.` : ""}`,
    "",
    `  ${command.map(shellWord).join(" ")}`,
  ];
}
