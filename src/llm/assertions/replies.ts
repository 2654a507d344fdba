import { type Client, type Message, type Outcome, type Reply, Unparsable } from "../client/index.js";
import { DEFAULT_MAX_TOKENS } from "../options.js";
import { withoutThinking } from "../thinking.js";

export interface Asker {
  readonly client: Client;
  readonly model: string;
}

/** The list under `field` in the reply's JSON, which may be fenced or stand among prose. A bare list will do. */
export function listIn(reply: Reply, field: string): unknown[] {
  const text = withoutThinking(reply.text);
  const between = (open: string, close: string): string => text.slice(text.indexOf(open), text.lastIndexOf(close) + 1);
  const fenced = text.split(/```(?:json)?/).filter((_, index) => index % 2 === 1);
  const bare = text.includes(`"${field}"`) ? [] : [between("[", "]")];
  for (const piece of [...fenced.reverse(), between("{", "}"), ...bare]) {
    try {
      const value = JSON.parse(piece);
      const list = Array.isArray(value) ? value : value?.[field];
      if (Array.isArray(list)) return list;
    } catch {
      // The next piece may be the one.
    }
  }
  throw new Unparsable(`the reply is not valid JSON with a list "${field}"`);
}

/** A last line that is the verdict, or else a first word that is. "No problems here" is neither. */
export function yesOrNo(reply: Reply): boolean {
  const text = withoutThinking(reply.text)
    .replace(/[*_`"]/g, "")
    .trim();
  const last = reply.truncated ? "" : text.slice(text.lastIndexOf("\n") + 1).slice(-200);
  const stated = /(?:^|(?:answer|verdict)(?: is)?:?)\s*(yes|no)[.!]?$/i.exec(last);
  const opening = reply.truncated ? null : /^(yes|no)(?:[.,:;!\n]| [-–—])/i.exec(text);
  const word = (stated ?? opening)?.[1];
  if (word === undefined) throw new Unparsable("the judge said neither yes nor no");
  return word.toLowerCase() === "yes";
}

/** Asks once more after an unparsable reply, saying what was wrong. */
export async function askTwice<T>(
  { client, model }: Asker,
  content: string,
  parse: (reply: Reply) => T,
): Promise<Outcome<T>> {
  const messages: Message[] = [{ role: "user", content }];
  const first = await client.ask({ model, messages, maxTokens: DEFAULT_MAX_TOKENS }, parse);
  if (first.ok || first.kind !== "unparsable") return first;
  const repair: Message[] = [
    { role: "assistant", content: first.text ?? "" },
    { role: "user", content: `That cannot be used: ${first.cause}. Reply with the JSON alone.` },
  ];
  return client.ask({ model, messages: [...messages, ...repair], maxTokens: DEFAULT_MAX_TOKENS }, parse);
}
