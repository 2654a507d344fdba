export const ROOT_TYPE = "object";

/** The direct parents of each type but `object`. It has no cycles, and a type may have several parents. */
export type TypeTree = ReadonlyMap<string, readonly string[]>;

/** Each object's type. */
export type Objects = ReadonlyMap<string, string>;

export function eitherType(members: readonly string[]): string {
  return members.length === 1 ? members[0] : `(either ${members.join(" ")})`;
}

/** The alternatives of an `either` type, or else the type itself. */
export function membersOf(type: string): string[] {
  return type.startsWith("(") ? type.slice(1, -1).split(" ").slice(1) : [type];
}

const verdicts = new WeakMap<TypeTree, Map<string, Map<string, boolean>>>();

/** Whether every object of `type` is also one of `wanted`. */
export function isA(types: TypeTree, type: string, wanted: string): boolean {
  if (type === wanted || wanted === ROOT_TYPE) return true;
  const known = verdicts.get(types)?.get(wanted)?.get(type);
  if (known !== undefined) return known;
  const verdict = membersOf(type).every((member) => descends(types, member, wanted));
  const all = verdicts.get(types) ?? new Map<string, Map<string, boolean>>();
  verdicts.set(types, all.set(wanted, (all.get(wanted) ?? new Map()).set(type, verdict)));
  return verdict;
}

function descends(types: TypeTree, type: string, wanted: string): boolean {
  const targets = membersOf(wanted);
  if (targets.includes(type) || targets.includes(ROOT_TYPE)) return true;
  return (types.get(type) ?? []).some((parent) => isA(types, parent, wanted));
}

/** A type whose objects belong to all of `wanted`, if there is one. It prefers one of those. */
export function commonSubtype(types: TypeTree, wanted: readonly string[]): string | undefined {
  const fits = (type: string): boolean => wanted.every((other) => isA(types, type, other));
  return wanted.flatMap(membersOf).find(fits) ?? [...types.keys()].find(fits);
}

export function objectsOfType(types: TypeTree, objects: Objects, wanted: string): string[] {
  return [...objects].filter(([, type]) => isA(types, type, wanted)).map(([name]) => name);
}
