/** The verb that brings a state about, where English makes that plain: "defeated" is what "defeat" achieves. */

const IRREGULAR = new Map(
  "sunk:sink broken:break built:build done:do eaten:eat fed:feed found:find held:hold lit:light sent:send sold:sell"
    .split(" ")
    .map((pair) => pair.split(":") as [string, string]),
);
const ALSO_VERBS = new Set(["open", "clean", "empty", "dry", "shut"]);
const UNDOING = new Map([
  ["open", "close"],
  ["close", "open"],
  ...["lock", "load", "block", "stack", "pack", "cover"].map((verb): [string, string] => [verb, `un${verb}`]),
]);

/** The verb that makes `word` true or, if not `positive`, false. */
export function verbFor(word: string, positive: boolean): string | undefined {
  const verb = ALSO_VERBS.has(word) ? word : (IRREGULAR.get(word) ?? stemOf(word));
  return positive || !verb ? verb : UNDOING.get(verb);
}

function stemOf(word: string): string | undefined {
  const stem = /^([a-z]*[aeiouy][a-z]*[a-df-z])ed$/.exec(word)?.[1];
  if (!stem) return undefined;
  if (stem.endsWith("i")) return `${stem.slice(0, -1)}y`;
  if (/([bgmnprt])\1$/.test(stem)) return stem.slice(0, -1);
  const unstressed = /[aeiou][^aeiou]+(en|er|it|et|el|on)$/.test(stem);
  const silentE =
    /([cguvz]|[^s]s|[^lr]l)$/.test(stem.replace(/[aeiou]{2}l$/, "")) || /(^|[^aeiou])[aeiou][^aeiouwxy]$/.test(stem);
  return silentE && !unstressed ? `${stem}e` : stem;
}
