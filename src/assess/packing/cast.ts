import { isVariable } from "../../core/atom.js";
import { pick, type Random } from "../../core/random.js";
import { commonSubtype, isA, ROOT_TYPE } from "../../core/types.js";
import type { Objects, Signature, Vocabulary } from "../../core/vocabulary.js";

interface Role {
  /** The known objects that could play it, constants apart. */
  readonly objects: readonly string[];
  readonly constants: readonly string[];
  /** The type to give a new object. */
  readonly type: string;
  /** The types of all the objects that fit. */
  readonly types: ReadonlySet<string>;
}

/** The objects that queries may name: those of one problem and, up to `maxObjects` in a query, new ones. */
export class Universe {
  private readonly roles = new Map<string, Role>();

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
}

/** The objects of one query. Steps get objects of their own while there are any, and share the least used after that. */
export class Cast {
  private readonly uses = new Map<string, number>();
  private readonly invented = new Map<string, string>();
  private readonly lastNumber = new Map<string, number>();

  constructor(
    readonly universe: Universe,
    private readonly random: Random,
  ) {}

  /** How many more objects the query may take in. */
  get room(): number {
    const { maxObjects, vocabulary } = this.universe;
    return maxObjects === undefined ? 0 : maxObjects - vocabulary.constants.size - this.uses.size;
  }

  /**
   * Arguments for `action` that are equal where `leaders` are, and elsewhere only if the objects run out.
   * `noise` is how far a choice may stray from the least used object.
   */
  bind(action: Signature, leaders: readonly string[], noise: number): string[] | undefined {
    const roles = [...new Set(leaders.filter(isVariable))].map((leader) => {
      const types = action.parameters.filter((_, at) => leaders[at] === leader).map(({ type }) => type);
      return { leader, role: this.universe.role(types) };
    });
    roles.sort((a, b) => a.role.objects.length - b.role.objects.length);
    const chosen = new Map<string, string>();
    let room = this.room;
    for (const { leader, role } of roles) {
      const taken = [...chosen.values()];
      const object = room-- > 0 ? this.unused(role, taken) : this.shared(role, taken, noise);
      if (object === undefined) return undefined;
      chosen.set(leader, object);
    }
    return leaders.map((leader) => chosen.get(leader) ?? leader);
  }

  use(objects: readonly string[]): void {
    for (const object of objects) {
      if (!this.universe.vocabulary.constants.has(object)) this.uses.set(object, (this.uses.get(object) ?? 0) + 1);
    }
  }

  objects(): Objects {
    const { known, maxObjects, vocabulary } = this.universe;
    if (maxObjects === undefined) return known;
    return new Map([
      ...vocabulary.constants,
      ...[...this.uses.keys()].map((name) => [name, this.typeOf(name)] as const),
    ]);
  }

  typeOf(object: string): string {
    return this.universe.known.get(object) ?? (this.invented.get(object) as string);
  }

  private unused({ objects, type }: Role, taken: readonly string[]): string {
    const free = (name: string): boolean => !this.uses.has(name) && !taken.includes(name);
    const known = objects.find(free);
    if (known !== undefined) return known;
    const stem = type.replace(/[()]/g, "").replaceAll(" ", "-");
    let number = this.lastNumber.get(type) ?? 0;
    while (this.uses.has(`${stem}-${number + 1}`)) number++;
    this.lastNumber.set(type, number);
    for (;;) {
      const name = `${stem}-${++number}`;
      if (!free(name) || this.universe.known.has(name)) continue;
      this.invented.set(name, type);
      return name;
    }
  }

  private shared(role: Role, taken: readonly string[], noise: number): string | undefined {
    const pool = this.universe.maxObjects === undefined ? role.objects : this.present(role, taken);
    let [best, lowest]: [string | undefined, number] = [undefined, Infinity];
    for (const name of pool) {
      const score = (this.uses.get(name) ?? 0) + noise * this.random();
      if (score < lowest && !taken.includes(name)) [best, lowest] = [name, score];
    }
    return best ?? pick(this.random, [...pool, ...role.constants]);
  }

  /** The objects already in the query that could play a role. */
  private present(role: Role, taken: readonly string[]): string[] {
    const fits = (name: string): boolean => role.types.has(this.typeOf(name));
    const { constants } = this.universe.vocabulary;
    return [...this.uses.keys(), ...taken.filter((name) => !this.uses.has(name) && !constants.has(name))].filter(fits);
  }
}
