/** The kinds of object in a domain: its types or, for objects without one, the unchanging unary facts that stand in for types. */
import type { Atom } from "../../core/atom.js";
import { isA, type Objects, ROOT_TYPE } from "../../core/types.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Change } from "./changes.js";

export interface Kind {
  readonly type: string;
  readonly objects: Set<string>;
  /** If it has no type: the unchanging unary predicates that are true of its objects, the rarest first. */
  readonly marks?: readonly string[];
}

export class Kinds {
  readonly all: readonly Kind[];
  private readonly marks: ReadonlySet<string>;

  constructor(
    private readonly vocabulary: Vocabulary,
    changing: ReadonlySet<string>,
    objects: Objects,
    init: readonly Atom[],
  ) {
    const { types, predicates } = vocabulary;
    const unary = predicates.filter((one) => one.parameters.length === 1 && !one.derived && !changing.has(one.name));
    const bearers = new Map(unary.map(({ name }) => [name, new Set<string>()]));
    for (const [predicate, object] of init) if (objects.get(object) === ROOT_TYPE) bearers.get(predicate)?.add(object);
    const marks = [...bearers].filter(([, some]) => some.size > 0).sort(([, a], [, b]) => a.size - b.size);
    this.marks = new Set(marks.map(([name]) => name));
    const parents = new Set([...types.values()].flat());
    const leaves =
      types.size > 0 ? [...types.keys()].filter((type) => !parents.has(type)) : marks.length > 0 ? [] : [ROOT_TYPE];
    const kinds = new Map(leaves.map((type): [string, Kind] => [type, { type, objects: new Set() }]));
    for (const [object, type] of objects) {
      const own = type === ROOT_TYPE ? marks.filter(([, some]) => some.has(object)).map(([name]) => name) : undefined;
      const key = [type, ...(own ?? [])].join(" ");
      if (!kinds.has(key)) kinds.set(key, { type, objects: new Set(), marks: own });
      kinds.get(key)?.objects.add(object);
    }
    this.all = [...kinds.values()];
  }

  /** Whether a term may name an object of the kind when the change happens. */
  fits(kind: Kind, change: Change, term: string): boolean {
    const type = typeOf(change, term);
    if (type === undefined) return kind.objects.has(term);
    const marked = (mark: string): boolean => kind.marks?.includes(mark) !== false;
    return isA(this.vocabulary.types, kind.type, type) && this.marksOf(change, term).every(marked);
  }

  /** What to call the objects that a variable stands for. */
  nameOf(change: Change, variable: string): string {
    const type = typeOf(change, variable) as string;
    return (type === ROOT_TYPE && this.marksOf(change, variable)[0]) || type;
  }

  private marksOf({ known }: Change, term: string): string[] {
    return known.flatMap(({ atom, positive }) =>
      positive && atom[1] === term && this.marks.has(atom[0]) ? atom[0] : [],
    );
  }
}

/** What to call some kinds together: crates and pallets are surfaces, if that marks them all. */
export function namesOf(kinds: readonly Kind[]): string[] {
  const shared = kinds[0].marks?.find((mark) => kinds.every(({ marks }) => marks?.includes(mark)));
  return shared ? [shared] : [...new Set(kinds.map(({ type, marks }) => marks?.[0] ?? type))];
}

function typeOf({ variables, action }: Change, term: string): string | undefined {
  const named = ({ name }: { name: string }): boolean => name === term;
  return (variables.findLast(named) ?? action.parameters.find(named))?.type;
}
