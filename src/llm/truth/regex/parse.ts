/** Regular expressions over three digits, which cannot be mistaken for English words. */
import { Unparsable } from "../../client/index.js";

export const ALPHABET = ["0", "1", "2"];

export type Regex =
  | { readonly kind: "symbol"; readonly symbol: string }
  | { readonly kind: "sequence" | "choice"; readonly parts: readonly Regex[] }
  | { readonly kind: "repeat"; readonly body: Regex; readonly least: number; readonly most: number };

const DEEPEST = 200;
const TOKEN = /\(\?:|\[(?:[0-2](?:-[0-2])?)+\]|\{\d+(?:,\d*)?\}|./gs;

function boundsOf(token = ""): readonly [number, number] | undefined {
  if (token === "*") return [0, Infinity];
  if (token === "+") return [1, Infinity];
  if (token === "?") return [0, 1];
  const [, least, most] = /^\{(\d+)(?:,(\d*))?\}$/.exec(token) ?? [];
  return least === undefined ? undefined : [Number(least), most === "" ? Infinity : Number(most ?? least)];
}

/** Beyond what the prompt offers, it takes `+`, `?`, `{m,n}`, `[01]`, `(?:`, `ε` and anchors at the two ends. */
export function parseRegex(text: string): Regex {
  const tokens =
    text
      .replace(/\s/g, "")
      .replace(/^\^|\$$/g, "")
      .match(TOKEN) ?? [];
  let at = 0;
  const malformed = (): never => {
    throw new Unparsable("the reply is not a regular expression over 0, 1 and 2");
  };

  function choice(depth: number): Regex {
    if (depth > DEEPEST) throw new Unparsable("the formula is nested too deeply");
    const alternatives: Regex[][] = [[]];
    while (at < tokens.length && tokens[at] !== ")") {
      const token = tokens[at++];
      if (token === "|") alternatives.push([]);
      else alternatives[alternatives.length - 1].push(repeated(single(token, depth)));
    }
    return { kind: "choice", parts: alternatives.map((parts) => ({ kind: "sequence", parts })) };
  }
  /** One quantifier only: dialects disagree on `0+?`. */
  function repeated(body: Regex): Regex {
    const bounds = boundsOf(tokens[at]);
    if (!bounds) return body;
    at++;
    return bounds[0] <= bounds[1] ? { kind: "repeat", body, least: bounds[0], most: bounds[1] } : malformed();
  }
  function single(token: string, depth: number): Regex {
    if (ALPHABET.includes(token)) return { kind: "symbol", symbol: token };
    if (token === "ε") return { kind: "sequence", parts: [] };
    if (/^\[./.test(token)) {
      const ranges = [...token.matchAll(/(\d)(?:-(\d))?/g)].map(([, from, to = from]) =>
        from <= to ? [from, to] : malformed(),
      );
      const symbols = ALPHABET.filter((symbol) => ranges.some(([from, to]) => from <= symbol && symbol <= to));
      return { kind: "choice", parts: symbols.map((symbol) => ({ kind: "symbol", symbol })) };
    }
    if (token[0] !== "(") malformed();
    const inner = choice(depth + 1);
    return tokens[at++] === ")" ? inner : malformed();
  }

  const result = choice(0);
  return at > 0 && at === tokens.length ? result : malformed();
}
