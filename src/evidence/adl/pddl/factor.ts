import type { Parameter } from "../../../core/vocabulary.js";
import { type Clause, type NamedAtom, textOf, variablesText } from "./clause.js";

type Part = NamedAtom | Clause;

/** The same union at every depth, where "a and b, or a and c" has become "a, and b or c". */
export function factored(union: readonly Clause[]): Clause[] {
  return merged(union).map((clause) => ({ ...clause, exceptions: factored(clause.exceptions) }));
}

function merged(union: readonly Clause[]): readonly Clause[] {
  let best: { group: Clause[]; shared: Set<string | undefined>; closed: boolean; saving: number } | undefined;
  for (const closed of [false, true]) {
    const keys = new Map(union.map((one) => [one, partsOf(one).flatMap((part) => keyOf(one, part, closed) ?? [])]));
    for (const key of new Set([...keys.values()].flat())) {
      const group = union.filter((one) => keys.get(one)?.includes(key));
      const shared = new Set(keys.get(group[0])?.filter((k) => group.every((one) => keys.get(one)?.includes(k))));
      const saving = (group.length - 1) * shared.size;
      if (saving > (best?.saving ?? 0)) best = { group, shared, closed, saving };
    }
  }
  if (!best) return union;
  const { group, shared, closed } = best;
  const rests = group.map((one) =>
    clauseWith(
      closed ? one.variables : [],
      partsOf(one).filter((part) => !shared.has(keyOf(one, part, closed))),
    ),
  );
  const common = partsOf(group[0]).filter((part) => shared.has(keyOf(group[0], part, closed)));
  const always = rests.some((rest) => rest.variables.length + partsOf(rest).length === 0);
  const either = always ? [] : merged(rests);
  const lone = either.length === 1 && either[0].variables.length === 0;
  const rest = lone ? partsOf(either[0]) : always ? [] : [clauseWith([], either)];
  const whole = clauseWith(closed ? [] : group[0].variables, [...common, ...rest]);
  return merged(union.flatMap((one) => (one === group[0] ? whole : group.includes(one) ? [] : one)));
}

/** A part that names a variable of its clause can only be shared together with the quantifier. */
function keyOf(clause: Clause, part: Part, closed: boolean): string | undefined {
  if (!closed) return `${variablesText(clause)}${textOf(part)}`;
  return clause.variables.some(({ name }) => namesIn(part).includes(name)) ? undefined : textOf(part);
}

function partsOf(clause: Clause): Part[] {
  return [...clause.atoms, ...clause.exceptions];
}

function namesIn(part: Part): string[] {
  return "atom" in part ? part.atom.slice(1) : partsOf(part).flatMap(namesIn);
}

function clauseWith(variables: readonly Parameter[], parts: readonly Part[]): Clause {
  return {
    variables,
    atoms: parts.filter((part) => "atom" in part),
    exceptions: parts.filter((part): part is Clause => !("atom" in part)),
  };
}
