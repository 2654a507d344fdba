/** Arguments for which restricted candidates can be true: objects of a subtype, or those of a problem's ill-typed atom. */
import { type Atom, isVariable } from "../../../core/atom.js";
import { pick, type Random } from "../../../core/random.js";
import { isA } from "../../../core/types.js";
import { declaredTypes } from "../../../core/typing.js";
import type { Signature } from "../../../core/vocabulary.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { literalFor } from "../../../lifted/candidates.js";
import type { Casting, ObjectPool } from "../../strategy/object-pool.js";

/** The restricted candidates that were true in every success. */
export function neededCandidates(space: VersionSpace): number[] {
  return space.candidates.restricted.filter((candidate) => space.mayRequire(literalFor(candidate, 1)));
}

/** Lets as many of the `wanted` candidates be true as the pool's objects allow, the first ones first. */
export function narrowed(
  pool: ObjectPool,
  { action, candidates }: VersionSpace,
  start: Casting,
  wanted: readonly number[],
  random: Random,
): Casting {
  let casting = start;
  for (const candidate of wanted) {
    const atom = candidates.atoms[candidate];
    const ways = [
      toSubtypes(pool, action, casting, atom),
      ...pool.illTyped.map((held) => toObjects(pool, action, casting, atom, held)),
    ].filter((way) => way !== undefined);
    casting = ways.length > 1 ? pick(random, ways) : (ways[0] ?? casting);
  }
  return casting;
}

const positionOf = ({ parameters }: Signature, term: string): number =>
  parameters.findIndex(({ name }) => name === term);

function toSubtypes(pool: ObjectPool, action: Signature, casting: Casting, atom: Atom): Casting | undefined {
  const subtypes = action.parameters.map((_, at) => [...(casting.subtypes?.[at] ?? [])]);
  for (const [at, type] of declaredTypes(pool.vocabulary, atom[0]).entries()) {
    const position = positionOf(action, atom[at + 1]);
    const own = position < 0 ? pool.typeOf(atom[at + 1]) : action.parameters[position].type;
    if (isA(pool.vocabulary.types, own, type)) continue;
    if (position < 0) return undefined;
    if (!subtypes[position].includes(type)) subtypes[position].push(type);
  }
  const next = { ...casting, subtypes };
  return pool.canCast(action, next) ? next : undefined;
}

function toObjects(pool: ObjectPool, action: Signature, casting: Casting, atom: Atom, held: Atom): Casting | undefined {
  if (held[0] !== atom[0]) return undefined;
  let { leaders } = casting;
  for (let at = 1; at < atom.length; at++) {
    const leader = leaders[positionOf(action, atom[at])] ?? atom[at];
    if (isVariable(leader)) leaders = leaders.map((one) => (one === leader ? held[at] : one));
    else if (leader !== held[at]) return undefined;
  }
  const next = { ...casting, leaders };
  return pool.canCast(action, next) ? next : undefined;
}
