import { isVariable } from "../../core/atom.js";
import { commonSubtype, isA, ROOT_TYPE } from "../../core/types.js";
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

/** The objects that queries may name: those of one problem and, up to `maxObjects` in a query, new ones. */
export class ObjectPool {
  private readonly roles = new Map<string, Role>();
  private readonly partLists = new WeakMap<Signature, Map<string, Part[]>>();
  private readonly invented = new Map<string, string>();
  private readonly supplies = new Map<string, { names: string[]; last: number }>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly known: Objects,
    /** Undefined if the agent accepts no new objects. */
    readonly maxObjects: number | undefined,
  ) {}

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

  /** The objects that a step needs if its arguments are equal where `leaders` are, the scarcest first. */
  parts(action: Signature, leaders: readonly string[]): readonly Part[] {
    const lists = this.partLists.get(action) ?? new Map<string, Part[]>();
    const key = leaders.join(" ");
    let parts = lists.get(key);
    if (!parts) {
      parts = [...new Set(leaders.filter(isVariable))].map((leader) => {
        const positions = [...leaders.keys()].filter((at) => leaders[at] === leader);
        return { role: this.role(positions.map((at) => action.parameters[at].type)), positions };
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

/** Pools that allow no new objects. The richest is first, since more objects let more steps share a query. */
export function fixedPools(vocabulary: Vocabulary, sets: readonly Objects[]): ObjectPool[] {
  return sets.toSorted((a, b) => b.size - a.size).map((objects) => new ObjectPool(vocabulary, objects, undefined));
}
