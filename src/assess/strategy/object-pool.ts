import { type Atom, atomKey, isVariable } from "../../core/atom.js";
import { commonSubtype, isA, ROOT_TYPE } from "../../core/types.js";
import { isWellTyped } from "../../core/typing.js";
import type { Objects, Signature, Vocabulary } from "../../core/vocabulary.js";

export interface Role {
  /** The known objects that could play it, constants apart. */
  readonly objects: readonly string[];
  readonly constants: readonly string[];
  /** The type to give a new object. */
  readonly type: string;
  /** The types of all the objects that fit. */
  readonly types: ReadonlySet<string>;
}

/** One object of a step: its role, and the arguments that it fills. */
export interface Part {
  readonly role: Role;
  readonly positions: readonly number[];
}

/** What a step's arguments must be. Those with the same leader are equal, and a leader that is an object is that one. */
export interface Casting {
  readonly leaders: readonly string[];
  /** For each argument, the types that it must have beside its parameter's. */
  readonly subtypes?: readonly (readonly string[])[];
}

/** The objects that queries may name: those of one problem and, up to `maxObjects` in a query, new ones. */
export class ObjectPool {
  /** The ill-typed atoms that a query may hold: those of the problem, if it names just the problem's objects. */
  readonly illTyped: readonly Atom[];
  private readonly illTypedKeys: ReadonlySet<string>;
  private readonly roles = new Map<string, Role>();
  private readonly partLists = new WeakMap<Signature, Map<string, Part[]>>();
  private readonly invented = new Map<string, string>();
  private readonly supplies = new Map<string, { names: string[]; last: number }>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly known: Objects,
    /** Undefined if the agent accepts no new objects. */
    readonly maxObjects: number | undefined,
  ) {
    this.illTyped = (maxObjects === undefined ? (vocabulary.illTyped ?? []) : [])
      .filter(({ atom, types }) => types.every((type, at) => known.get(atom[at + 1]) === type))
      .map(({ atom }) => atom);
    this.illTypedKeys = new Set(this.illTyped.map(atomKey));
  }

  /** Whether a start state may hold this atom. An agent may reject an ill-typed one that it has never had. */
  admits(atom: Atom): boolean {
    return isWellTyped(this.vocabulary, atom, (object) => this.typeOf(object)) || this.illTypedKeys.has(atomKey(atom));
  }

  /** Whether there are objects for such a step. */
  canCast(action: Signature, casting: Casting): boolean {
    const { types } = this.vocabulary;
    const fits = (leader: string, at: number): boolean =>
      isVariable(leader) || typesAt(action, casting, at).every((type) => isA(types, this.typeOf(leader), type));
    const filled = ({ role }: Part): boolean =>
      role.objects.length + role.constants.length > 0 || (this.maxObjects !== undefined && role.types.has(role.type));
    return casting.leaders.every(fits) && this.parts(action, casting).every(filled);
  }

  /** Who can be an argument that has all these types. */
  role(wanted: readonly string[]): Role {
    const key = wanted.join("\n");
    let role = this.roles.get(key);
    if (!role) {
      const { types, constants } = this.vocabulary;
      const fits = (type: string): boolean => wanted.every((one) => isA(types, type, one));
      const fitting = [...this.known].filter(([, type]) => fits(type));
      const objects = fitting.filter(([name]) => !constants.has(name));
      role = {
        objects: objects.map(([name]) => name),
        constants: fitting.map(([name]) => name).filter((name) => constants.has(name)),
        // A real agent may know trucks and planes, but no bare "vehicle".
        type: objects[0]?.[1] ?? commonSubtype(types, wanted) ?? wanted[0],
        types: new Set([ROOT_TYPE, ...types.keys(), ...this.known.values()].filter(fits)),
      };
      this.roles.set(key, role);
    }
    return role;
  }

  /** The objects that a step needs beside those that its casting names, the scarcest first. */
  parts(action: Signature, casting: Casting): readonly Part[] {
    const { leaders, subtypes } = casting;
    const lists = this.partLists.get(action) ?? new Map<string, Part[]>();
    const key = subtypes ? [...leaders, ...subtypes].join("\n") : leaders.join(" ");
    let parts = lists.get(key);
    if (!parts) {
      parts = [...new Set(leaders.filter(isVariable))].map((leader) => {
        const positions = [...leaders.keys()].filter((at) => leaders[at] === leader);
        return { role: this.role(positions.flatMap((at) => typesAt(action, casting, at))), positions };
      });
      parts.sort((a, b) => a.role.objects.length - b.role.objects.length);
      this.partLists.set(action, lists.set(key, parts));
    }
    return parts;
  }

  /** The endless list of objects for a role: the known ones, and then new ones. */
  objectAt({ objects, type }: Role, index: number): string {
    return index < objects.length ? objects[index] : this.invent(type, index - objects.length);
  }

  /** The objects of just this type that are no constants: the known ones and then, if allowed, new ones. */
  nth(type: string, index: number): string | undefined {
    const known = this.role([type]).objects.filter((name) => this.known.get(name) === type);
    return known[index] ?? (this.maxObjects === undefined ? undefined : this.invent(type, index - known.length));
  }

  typeOf(object: string): string {
    return this.invented.get(object) ?? (this.known.get(object) as string);
  }

  private invent(type: string, index: number): string {
    const supply = this.supplies.get(type) ?? { names: [], last: 0 };
    while (supply.names.length <= index) {
      const name = `${type.replace(/[()]/g, "").replaceAll(" ", "-")}-${++supply.last}`;
      if (this.known.has(name) || this.invented.has(name)) continue;
      this.invented.set(name, type);
      supply.names.push(name);
      this.supplies.set(type, supply);
    }
    return supply.names[index];
  }
}

function typesAt({ parameters }: Signature, { subtypes }: Casting, at: number): string[] {
  return [parameters[at].type, ...(subtypes?.[at] ?? [])];
}

/** Pools that allow no new objects. The richest is first, since more objects let more steps share a query. */
export function fixedPools(vocabulary: Vocabulary, sets: readonly Objects[]): ObjectPool[] {
  return sets.toSorted((a, b) => b.size - a.size).map((objects) => new ObjectPool(vocabulary, objects, undefined));
}
