import type { Vocabulary } from "../../../core/vocabulary.js";
import { EQUALITY, type LiftedLiteral } from "../../../lifted/formula.js";
import type { Finding } from "../describe/theory.js";
import { literalKey, type Schema } from "../schema.js";
import { movement } from "./names.js";

export interface Trimmed {
  /** The positions that the parameters had before. */
  readonly kept: readonly number[];
  readonly schema: Schema;
  readonly precondition: readonly LiftedLiteral[];
}

/** The reduced capability, without the parameters that it does not name or that must equal a constant or each other. */
export function trimmed(vocabulary: Vocabulary, { hypothesis, reduced }: Finding): Trimmed {
  const { core, effect, types } = hypothesis;
  const { conditions } = reduced.matcher;
  const equal = conditions.filter(({ predicate, positive }) => predicate === EQUALITY && positive);
  const standIns = new Map(equal.map(({ terms }) => [Math.max(...terms), Math.min(...terms)]));
  const leader = (term: number): number => (standIns.has(term) ? leader(standIns.get(term) as number) : term);
  const named = new Set(conditions.flatMap(({ terms }) => terms.map(leader)));
  const order = new Set([...movement(vocabulary, effect), ...types.keys()]);
  const kept = [...order].filter((at) => leader(at) === at && (at < core || named.has(at)));
  const renumbered = (some: readonly LiftedLiteral[]): LiftedLiteral[] => {
    const all = some.flatMap((one): LiftedLiteral[] => {
      const terms = one.terms.map(leader).map((term) => (term < 0 ? term : kept.indexOf(term)));
      if (one.predicate !== EQUALITY) return [{ ...one, terms }];
      const [low, high] = terms.toSorted((a, b) => a - b);
      // As the candidates have it: parameters in their order, and a constant last.
      return low === high || high < 0 ? [] : [{ ...one, terms: low < 0 ? [high, low] : [low, high] }];
    });
    return [...new Map(all.map((one) => [literalKey(one), one])).values()];
  };
  return {
    kept,
    schema: {
      types: kept.map((at) => types[at]),
      core: kept.filter((at) => at < core).length,
      effect: renumbered(effect),
    },
    precondition: renumbered(conditions),
  };
}
