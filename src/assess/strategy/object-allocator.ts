import { isVariable } from "../../core/atom.js";
import { pick, type Random } from "../../core/random.js";
import type { Objects, Signature } from "../../core/vocabulary.js";
import type { Casting, ObjectPool, Role } from "./object-pool.js";

/** The objects of one query. Steps get objects of their own while there are any, and share the least used after that. */
export class ObjectAllocator {
  private readonly uses = new Map<string, number>();
  /** For each role, how many of its first objects are in use. */
  private readonly spent = new Map<Role, number>();
  /** For each role, the objects in use that could play it. Kept until another object comes in. */
  private readonly players = new Map<Role, string[]>();

  constructor(
    readonly pool: ObjectPool,
    readonly random: Random,
  ) {}

  /** How many more objects the query may take in. */
  get room(): number {
    const { maxObjects, vocabulary } = this.pool;
    return maxObjects === undefined ? 0 : maxObjects - vocabulary.constants.size - this.uses.size;
  }

  /**
   * Arguments for `action` that are equal where `leaders` are, and elsewhere only if the objects run out.
   * `noise` is how far a choice may stray from the least used object. For `subtypes`, see `Casting`.
   */
  bind(
    action: Signature,
    leaders: readonly string[],
    noise: number,
    subtypes?: Casting["subtypes"],
  ): string[] | undefined {
    const args = [...leaders];
    const taken = leaders.filter((one) => !isVariable(one) && !this.pool.vocabulary.constants.has(one));
    const { room } = this;
    for (const { role, positions } of this.pool.parts(action, { leaders, subtypes })) {
      const object = taken.length < room ? this.unused(role, taken) : this.shared(role, taken, noise);
      if (object === undefined) return undefined;
      taken.push(object);
      for (let at = 0; at < positions.length; at++) args[positions[at]] = object;
    }
    return args;
  }

  use(objects: readonly string[]): void {
    const { size } = this.uses;
    for (const object of objects) {
      if (!this.pool.vocabulary.constants.has(object)) this.uses.set(object, (this.uses.get(object) ?? 0) + 1);
    }
    if (this.uses.size > size && this.players.size > 0) this.players.clear();
  }

  objects(): Objects {
    const { known, maxObjects, vocabulary } = this.pool;
    if (maxObjects === undefined) return known;
    const objects = new Map(vocabulary.constants);
    for (const name of this.uses.keys()) objects.set(name, this.typeOf(name));
    return objects;
  }

  typeOf(object: string): string {
    return this.pool.typeOf(object);
  }

  private unused(role: Role, taken: readonly string[]): string {
    for (let index = this.spent.get(role) ?? 0, gapless = true; ; index++) {
      const name = this.pool.objectAt(role, index);
      if (this.uses.has(name)) {
        if (gapless) this.spent.set(role, index + 1);
      } else if (taken.includes(name)) gapless = false;
      else return name;
    }
  }

  private shared(role: Role, taken: readonly string[], noise: number): string | undefined {
    const pool = this.pool.maxObjects === undefined ? role.objects : this.present(role);
    let best: string | undefined;
    let lowest = Infinity;
    for (let at = 0; at < pool.length; at++) {
      const score = (this.uses.get(pool[at]) ?? 0) + noise * this.random();
      if (score >= lowest || taken.includes(pool[at])) continue;
      best = pool[at];
      lowest = score;
    }
    return best ?? pick(this.random, [...new Set([...pool, ...this.fitting(role, taken), ...role.constants])]);
  }

  private present(role: Role): string[] {
    const players = this.players.get(role) ?? this.fitting(role, [...this.uses.keys()]);
    this.players.set(role, players);
    return players;
  }

  private fitting(role: Role, objects: readonly string[]): string[] {
    return objects.filter((name) => role.types.has(this.typeOf(name)));
  }
}
