/**
 * One assertion subsumes another if it fails every output that the other fails. Only `proved` pairs hold for all outputs.
 * The rest are evidence, and any output that contradicts such a pair removes it. Agreement on the sample is not enough:
 * an assertion that never failed there may be the only guard against a failure not yet seen.
 */
import { z } from "zod";
import type { Assertion } from "../../formats/llm/criteria.js";
import type { Matrix } from "../../formats/llm/matrix.js";
import { Unparsable } from "../client/index.js";
import { refutes } from "../select/measure.js";
import { describeAssertion, keyOf, type Phrases } from "./assertion.js";
import { phrasesOf } from "./check.js";
import { type Asker, askTwice, listIn } from "./replies.js";
import { narrows } from "./shape.js";

export interface Candidate {
  /** Its index among the criteria. */
  readonly criterion: number;
  readonly assertion: Assertion;
}

export interface Subsumption {
  readonly strong: number;
  readonly weak: number;
  /** `observed`: within one criterion, and `weak` failed some output. `chained`: through other pairs. */
  readonly basis: "proved" | "suggested" | "observed" | "chained";
}

/** Whether a text with a phrase of `found` must have one of `implied`. */
function entails(found: Phrases, implied: Phrases): boolean {
  if (implied.caseSensitive && !found.caseSensitive) return false;
  const parts = phrasesOf(implied, implied.caseSensitive);
  return phrasesOf(found, implied.caseSensitive).every((phrase) => parts.some((part) => phrase.includes(part)));
}

export function provablySubsumes(strong: Assertion, weak: Assertion): boolean {
  if (strong.type === "contains" && weak.type === "contains") return entails(strong, weak);
  if (strong.type === "excludes" && weak.type === "excludes") return entails(weak, strong);
  if (strong.type === "json" && weak.type === "json") return narrows(strong.shape ?? {}, weak.shape ?? {});
  if (strong.type === "length" && weak.type === "length" && strong.unit === weak.unit) {
    return (strong.min ?? 0) >= (weak.min ?? 0) && (strong.max ?? Infinity) <= (weak.max ?? Infinity);
  }
  return keyOf(strong) === keyOf(weak);
}

export async function suggestPairs(asker: Asker, candidates: readonly Candidate[]): Promise<[number, number][]> {
  if (candidates.length < 2) return [];
  const question = `Each of these assertions passes or fails a response.
${candidates.map(({ assertion }, index) => `${index}: ${describeAssertion(assertion)}`).join("\n")}

List the pairs [a, b] where a subsumes b: any response that passes a is sure to pass b.
Reply with JSON alone: {"pairs": [[a, b], ...]}`;
  const index = z.int().min(0).lt(candidates.length);
  const outcome = await askTwice(asker, question, (reply) => {
    const { data } = z.array(z.tuple([index, index])).safeParse(listIn(reply, "pairs"));
    if (!data) throw new Unparsable("a pair is not two of the assertions' numbers");
    return data;
  });
  return outcome.ok ? outcome.value : [];
}

export function deriveSubsumption(
  candidates: readonly Candidate[],
  passes: Matrix["passes"],
  suggested: readonly (readonly [number, number])[],
): Subsumption[] {
  const all = [...candidates.keys()];
  const said = new Set(suggested.map(String));
  const failures = all.map((assertion) => passes.filter((row) => row[assertion] === 0));
  const possible = all.map((strong) => all.map((weak) => strong !== weak && !refutes(failures[weak], strong, weak)));
  const basisOf = (strong: number, weak: number): Subsumption["basis"] | undefined => {
    if (!possible[strong][weak]) return undefined;
    if (provablySubsumes(candidates[strong].assertion, candidates[weak].assertion)) return "proved";
    if (said.has(`${strong},${weak}`)) return "suggested";
    const seen = failures[weak].length > 0 && failures[weak].every((row) => row[strong] === 0);
    return seen && candidates[strong].criterion === candidates[weak].criterion ? "observed" : undefined;
  };
  const bases = all.map((strong) => all.map((weak) => basisOf(strong, weak)));
  for (const middle of all) {
    for (const strong of all.filter((one) => bases[one][middle])) {
      for (const weak of all) if (bases[middle][weak] && possible[strong][weak]) bases[strong][weak] ??= "chained";
    }
  }
  return bases.flatMap((row, strong) => row.flatMap((basis, weak) => (basis ? [{ strong, weak, basis }] : [])));
}
