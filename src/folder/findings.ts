/** What the report and the terminal both say of the capabilities that a run assessed. */

/** This fits a capability as it is written, and as it is read. */
interface Finding {
  readonly status: string;
  readonly contradiction?: { readonly cause: string };
  readonly rules?: unknown;
}

const CAUSES = new Map([
  ["conditional-effect", "what it does seems to depend on the situation"],
  ["disjunction", "it seems to work under one condition or another, with neither always needed"],
  ["other-object", "it seems to involve objects other than those it is given"],
  ["episode-end", "it seems to stop working once an episode, such as a game, is over"],
  ["chance", "it seems to behave differently from one time to the next"],
]);

export function causeOf({ contradiction, rules }: Finding): string {
  const unknown = rules
    ? "no rules were found that fit what it did"
    : "no fixed list of conditions and effects fits what it did";
  return CAUSES.get(contradiction?.cause ?? "") ?? unknown;
}

export const assessedOf = <One extends Finding>(capabilities: readonly One[]): One[] =>
  capabilities.filter(({ status }) => status !== "not-assessed");

/** As in "2 of its 3 capabilities". Those that were not assessed are not counted. */
export function share(count: number, capabilities: readonly Finding[]): string {
  const { length } = assessedOf(capabilities);
  const [whose, which] = length < capabilities.length ? ["the", " assessed"] : ["its", ""];
  if (length === 1 && count === 1) return `${whose} one capability${which}`;
  return `${count < length ? count : "each"} of ${whose} ${length} capabilities${which}`;
}
