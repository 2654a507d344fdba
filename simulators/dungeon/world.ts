// A small game that knows nothing of PDDL: heroes walk through a dungeon, and unlock rooms with keys that they find.

export class Room {
  readonly exits = new Set<Room>();
  readonly heroes = new Set<Hero>();
  readonly floor = new Set<Key>();
  locked = false;
}

export class Key {
  readonly fits = new Set<Room>();
}

export class Hero {
  readonly bag = new Set<Key>();

  walk(from: Room, to: Room): boolean {
    if (!this.facing(from, to) || to.locked) return false;
    from.heroes.delete(this);
    to.heroes.add(this);
    return true;
  }

  take(key: Key, room: Room): boolean {
    if (!room.heroes.has(this) || !room.floor.delete(key)) return false;
    this.bag.add(key);
    return true;
  }

  /** The key stays in the lock. */
  unlock(key: Key, from: Room, to: Room): boolean {
    if (!this.facing(from, to) || !to.locked || !key.fits.has(to) || !this.bag.delete(key)) return false;
    to.locked = false;
    return true;
  }

  private facing(from: Room, to: Room): boolean {
    return from.heroes.has(this) && from.exits.has(to);
  }
}

export interface Dungeon {
  readonly rooms: Record<string, Room>;
  readonly keys: Record<string, Key>;
  readonly heroes: Record<string, Hero>;
}
