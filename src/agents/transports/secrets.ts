import { unescape as percentDecoded } from "node:querystring";
import type { Conceal } from "./connection.js";

/** A shorter secret is hidden only as a whole word, or a header such as `X-Version: 2` would blot out every 2. */
const SHORT = 6;

const base64 = (text: string): string => Buffer.from(text).toString("base64").replace(/=+$/, "");
const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** A URL without its credentials, query and fragment. */
export function urlText(url: URL): string {
  return url.origin + url.pathname;
}

/** A server may echo a whole value, or only the token, cookie or password in it. */
function partsOfHeader(value: string): string[] {
  const [, scheme, credentials] = /^(\w+) +(\S+)$/.exec(value.trim()) ?? [];
  const decoded = scheme?.toLowerCase() === "basic" ? Buffer.from(credentials, "base64").toString() : "";
  return [value.trim(), ...(credentials ?? value).split(/[\s;,="]+/), credentials ?? "", ...decoded.split(":")];
}

function partsOfUrl({ username, password, search, searchParams }: URL): string[] {
  const login = [username, password].map((part) => percentDecoded(part));
  const basic = username || password ? base64(login.join(":")) : "";
  const pairs = search.slice(1).split("&");
  const values = pairs.map((pair) => pair.slice(pair.indexOf("=") + 1));
  return [username, password, ...login, basic, ...pairs, ...values, ...searchParams.values()];
}

/** Matches a character as it is, and as JSON, a URL or HTML would escape it, even twice over. */
function spellings(character: string): string {
  if (/[a-z0-9]/i.test(character)) return character;
  const code = character.charCodeAt(0);
  const hex = code.toString(16);
  const percent = [...Buffer.from(character)].map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
  const escaped = [`\\\\{0,3}${literally(character)}`, `\\\\{1,2}u${hex.padStart(4, "0")}`, percent];
  const entities = [`&#0*${code};`, `&#x0*${hex};`, ...('&<>"'.includes(character) ? ["&(?:amp|lt|gt|quot);"] : [])];
  return `(?:${[...entities, ...escaped, ...(character === " " ? ["\\+"] : [])].join("|")})`;
}

/** Hides the headers' values and the URLs' credentials and queries, in any letter case. */
export function concealer(urls: readonly URL[], headers: Readonly<Record<string, string>>): Conceal {
  const parts = [...urls.flatMap(partsOfUrl), ...Object.values(headers).flatMap(partsOfHeader)];
  const secrets = [...new Set(parts)].filter((part) => part !== "").sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return (text) => text;
  const patterns = secrets.map((secret) => {
    const pattern = [...secret].map(spellings).join("");
    return secret.length < SHORT ? `(?<![a-z0-9])${pattern}(?![a-z0-9])` : `${pattern}|${literally(base64(secret))}`;
  });
  const anySecret = new RegExp(patterns.join("|"), "gi");
  return (text) => text.replace(anySecret, "[hidden]");
}
