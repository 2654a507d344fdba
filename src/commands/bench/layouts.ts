/** Pairs the domain files of one folder with their problems, by name, as the competition's collections do. */
import { basename, extname } from "node:path";

export interface Pairing {
  /** What tells this domain from the others in its folder: `p01` for `p01-domain.pddl`, nothing for `domain.pddl`. */
  readonly tag: string;
  readonly domain: string;
  readonly problems: string[];
  /** Whether no problem is named for it, so that it has the folder's general ones. */
  readonly shares: boolean;
}

const DOMAIN = /(?:^|[-_. ])domain(?![a-z])[-_. ]?/;

const stemOf = (path: string): string => basename(path, extname(path)).toLowerCase();

export const isDomainFile = (path: string): boolean => DOMAIN.test(stemOf(path));

const wordsOf = (name: string): string[] => name.match(/\d+|[^-_. \d]+/g) ?? [];

/** The runs of words at either end of a name, the longest first. So `p1` is in `p1-airport`, but not in `p10`. */
function endsOf(name: string): string[] {
  const words = wordsOf(name);
  const starts = words.map((_, dropped) => words.slice(0, words.length - dropped));
  return [...starts, ...words.map((_, dropped) => words.slice(dropped))].map((some) => some.join(" "));
}

/** A problem goes to the domain whose tag it bears, or else to `domain.pddl` or the folder's only domain. */
export function pair(domains: readonly string[], problems: readonly string[]): Pairing[] {
  const pairings = domains.map((domain): Pairing => {
    const tag = stemOf(domain).split(DOMAIN).filter(Boolean).join("-");
    return { tag, domain, problems: [], shares: false };
  });
  const byTag = new Map(pairings.map((pairing) => [wordsOf(pairing.tag).join(" "), pairing]));
  const spare: string[] = [];
  for (const problem of problems) {
    const tag = endsOf(stemOf(problem)).find((end) => byTag.has(end));
    (byTag.get(tag ?? "")?.problems ?? spare).push(problem);
  }
  // A variant such as `domain-typed.pddl` has no problems of its own, and shares the general ones.
  const general = byTag.get("")?.problems ?? spare;
  return pairings.map((pairing) =>
    pairing.problems.length > 0 ? pairing : { ...pairing, problems: general, shares: true },
  );
}
