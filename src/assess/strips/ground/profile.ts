/** What is known of an action, in the terms in which it is compared with others. */
import { isVariable } from "../../../core/atom.js";
import { ADD, DELETE } from "../../../evidence/strips/effects.js";
import { OPEN } from "../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor } from "../../../lifted/candidates.js";

export interface Profile {
  /** The candidates that it is known to delete, and to add. */
  readonly deleted: readonly number[];
  readonly added: readonly number[];
  /** Its prevail conditions: the proved literals on atoms that it does not delete. */
  readonly prevail: readonly number[];
  /** The open literals that require a deleted atom. Nearly all are true, so their proofs can wait. */
  readonly unproved: readonly number[];
  /** How many literals may still be prevail conditions. */
  readonly open: number;
  /** Whether it has run, and none is. */
  readonly known: boolean;
}

const profiles = new WeakMap<VersionSpace, { revision: number; profile: Profile }>();

export function profileOf(space: VersionSpace): Profile {
  const cached = profiles.get(space);
  if (cached?.revision === space.revision) return cached.profile;
  const profile = newProfile(space);
  profiles.set(space, { revision: space.revision, profile });
  return profile;
}

function newProfile({ candidates, preconditions, effects, successes }: VersionSpace): Profile {
  const [{ status, proved }, { modes }] = [preconditions, effects];
  const deleted: number[] = [];
  const added: number[] = [];
  const wellTyped = candidates.count - candidates.restricted.length;
  let open = 0;
  for (let candidate = 0; candidate < wellTyped; candidate++) {
    if (modes[candidate] === ADD) added.push(candidate);
    if (modes[candidate] === DELETE) deleted.push(candidate);
    else if (status[literalFor(candidate, 1)] === OPEN) open++;
    if (status[literalFor(candidate, 0)] === OPEN) open++;
  }
  const required = deleted.map((candidate) => literalFor(candidate, 1));
  return {
    deleted,
    added,
    prevail: proved.filter((literal) => candidateOf(literal) < wellTyped && !required.includes(literal)),
    unproved: required.filter((literal) => status[literal] === OPEN),
    open,
    known: successes > 0 && open === 0,
  };
}

/** Candidates that play the same part in different actions. */
export interface Kind {
  /** Its predicate, and which arguments are parameters. All predicates without arguments count as one. */
  readonly shape: string;
  /** The shape, and where each argument occurs in the deleted atoms. */
  readonly role: string;
  /** Whether it names a constant of a deleted atom. Another action has another constant in its place. */
  readonly relative: boolean;
  size: number;
}

export interface Kinds {
  /** Equal for actions that look like instances of one schema. */
  readonly family: string;
  readonly kinds: readonly Kind[];
  /** The index in `kinds` of each candidate. */
  readonly kindOf: Uint32Array;
}

export function kindsOf({ action, candidates }: VersionSpace, deleted: readonly number[]): Kinds {
  const gone = deleted.map((candidate) => candidates.atoms[candidate]);
  const places = new Map<string, string[]>();
  for (const [predicate, ...terms] of gone) {
    for (const [at, term] of terms.entries())
      places.set(term, [...new Set([...(places.get(term) ?? []), `${predicate}.${at}`])]);
  }
  const indices = new Map<string, number>();
  const kinds: Kind[] = [];
  const kindOf = new Uint32Array(candidates.count);
  for (let candidate = 0; candidate < candidates.count; candidate++) {
    const atom = candidates.atoms[candidate];
    let [shape, roles, relative] = [atom.length > 1 ? atom[0] : "", "", false];
    for (let at = 1; at < atom.length; at++) {
      shape += isVariable(atom[at]) ? ` ?${atom.indexOf(atom[at], 1)}` : " c";
      roles += `/${places.get(atom[at]) ?? ""}`;
      relative ||= !isVariable(atom[at]) && places.has(atom[at]);
    }
    const role = `${shape} /${roles}`;
    if (!indices.has(role)) indices.set(role, kinds.push({ shape, role, relative, size: 0 }) - 1);
    kindOf[candidate] = indices.get(role) as number;
    kinds[kindOf[candidate]].size++;
  }
  const withArguments = gone.filter((atom) => atom.length > 1);
  const predicates = new Set(withArguments.map(([predicate]) => predicate));
  const family = [action.parameters.length, gone.length - withArguments.length, ...predicates].join(" ");
  return { family, kinds, kindOf };
}
