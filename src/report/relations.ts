/** Which capability enables or undoes which, by what their claims say. Whether a plan can chain the two is not checked. */
import { isVariable, type Literal, literalOf } from "../core/atom.js";
import { commonSubtype, isA, ROOT_TYPE } from "../core/types.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { StoredCapability } from "../folder/read.js";

/** Between two different capabilities, by their indices. */
export interface Relation {
  readonly from: number;
  readonly to: number;
  /** Whether some pair of proved claims shows it. */
  readonly proved: boolean;
}

export interface Relations {
  /** An effect of `from` is a condition of `to`. */
  readonly enables: readonly Relation[];
  /** An effect of `from` is the opposite of an effect of `to`. It always holds both ways. */
  readonly undoes: readonly Relation[];
}

interface Held extends Literal {
  readonly proved: boolean;
  /** Of each term. */
  readonly types: readonly string[];
}

export function relationsOf(capabilities: readonly StoredCapability[], vocabulary: Vocabulary): Relations {
  const conditions = capabilities.map((one) => heldBy(one, "precondition", vocabulary));
  // Adding back what was required changes nothing.
  const effects = capabilities.map((one, at) =>
    heldBy(one, "effect", vocabulary).filter(
      ({ atom, positive }) =>
        !conditions[at].some((other) => other.proved && other.positive === positive && `${other.atom}` === `${atom}`),
    ),
  );
  const between = (targets: readonly Held[][], sameSign: boolean): Relation[] =>
    effects.flatMap((sources, from) =>
      targets.flatMap((literals, to) => {
        const meeting = sources.flatMap((one) =>
          literals
            .filter((other) => (one.positive === other.positive) === sameSign && canMeet(one, other, vocabulary))
            .map((other) => one.proved && other.proved),
        );
        return from !== to && meeting.length > 0 ? { from, to, proved: meeting.includes(true) } : [];
      }),
    );
  return { enables: between(conditions, true), undoes: between(effects, false) };
}

function heldBy({ claims, parameters }: StoredCapability, part: string, { constants }: Vocabulary): Held[] {
  const typeOf = (term: string): string =>
    parameters.find(({ name }) => name === term)?.type ?? constants.get(term) ?? ROOT_TYPE;
  return claims
    .filter((claim) => claim.holds && claim.part === part)
    .map(({ literal, status }) => {
      const { atom, positive } = literalOf(literal);
      return { atom, positive, proved: status === "proved", types: atom.slice(1).map(typeOf) };
    });
}

/** Whether the two can be about the same objects, place by place. */
function canMeet(one: Held, other: Held, { types }: Vocabulary): boolean {
  if (one.atom[0] !== other.atom[0]) return false;
  return one.types.every((type, at) => {
    const [mine, theirs, theirType] = [one.atom[at + 1], other.atom[at + 1], other.types[at]];
    if (!isVariable(mine)) return isVariable(theirs) ? isA(types, type, theirType) : mine === theirs;
    return isVariable(theirs) ? commonSubtype(types, [type, theirType]) !== undefined : isA(types, theirType, type);
  });
}
