/**
 * The truth values of a list of atoms for some arguments, one bit each. A search meets the same objects in many lists
 * of arguments and in many states that hardly differ, so the atoms over the same one or two parameters are looked up
 * together, and remembered until a fact about their objects changes.
 */
import { type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { Binding, ProblemInstance } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";

/** Fewer atoms are quicker to look up than to remember. */
const LEAST_ATOMS = 3;
/** The most numbers in one table. It is made once there has been a read for every `SIZE_PER_READ` of them. */
const MOST_SIZE = 50_000;
const SIZE_PER_READ = 32;

export function wordsFor(bits: number): number {
  return (bits + 31) >> 5;
}

export function bitAt(words: ArrayLike<number>, at: number): number {
  return (words[at >> 5] >>> at) & 1;
}

/** When the facts about each object last changed, over the states of one instance that have been read. */
class Changes {
  now = 1;
  readonly latest: number[];
  private state: State | undefined;

  constructor(instance: ProblemInstance) {
    this.latest = instance.names.map(() => this.now);
  }

  follow(state: State): void {
    if (state === this.state) return;
    this.now++;
    for (const { fact } of this.state?.changesTo(state) ?? [])
      for (const object of fact.objects) this.latest[object] = this.now;
    this.state = state;
  }
}

const changesIn = new WeakMap<ProblemInstance, Changes>();

/** The atoms over the parameters `first` and `second`, which may be the same. */
interface Group {
  readonly first: number;
  readonly second: number;
  readonly members: number[];
  /** What the first object's number is multiplied by, to number a row. */
  readonly stride: number;
  readonly size: number;
  reads: number;
  /** Each row has the time at which it was filled, and then the words. */
  table: Int32Array | undefined;
}

export class Valuation {
  readonly words: number;
  private readonly groups: Group[];
  /** The atoms that are looked up each time. */
  private readonly others: number[] = [];
  private readonly changes: Changes;

  constructor(
    private readonly atoms: readonly LiftedLiteral[],
    instance: ProblemInstance,
  ) {
    this.words = wordsFor(atoms.length);
    this.changes = changesIn.get(instance) ?? new Changes(instance);
    changesIn.set(instance, this.changes);
    const objects = instance.names.length;
    const groups: Group[] = [];
    for (let at = 0; at < atoms.length; at++) {
      const slots = atoms[at].terms.filter((term) => term >= 0);
      const [first, second] = [Math.min(...slots), Math.max(...slots)];
      if (slots.length === 0 || slots.some((slot) => slot !== first && slot !== second)) {
        this.others.push(at);
        continue;
      }
      const group = groups.find((one) => one.first === first && one.second === second);
      const stride = first === second ? 0 : objects;
      const size = (stride || 1) * objects * (1 + this.words);
      if (group) group.members.push(at);
      else groups.push({ first, second, members: [at], stride, size, reads: 0, table: undefined });
    }
    const pays = ({ members, size }: Group): boolean => members.length >= LEAST_ATOMS && size <= MOST_SIZE;
    this.groups = groups.filter(pays);
    for (const group of groups) if (!pays(group)) for (const at of group.members) this.others.push(at);
  }

  /** Writes its `words` into `bits`, from `start` on. */
  read(state: State, args: Binding, bits: Int32Array, start: number): void {
    const { words, groups, changes } = this;
    for (let word = 0; word < words; word++) bits[start + word] = 0;
    this.lookUp(this.others, state, args, bits, start);
    if (groups.length > 0) changes.follow(state);
    for (let at = 0; at < groups.length; at++) {
      const group = groups[at];
      const { table } = group;
      if (!table) {
        if (++group.reads * SIZE_PER_READ >= group.size) group.table = new Int32Array(group.size);
        this.lookUp(group.members, state, args, bits, start);
        continue;
      }
      const one = args[group.first];
      const other = args[group.second];
      const row = (one * group.stride + other) * (1 + words);
      // Each of the row's facts is about both objects.
      if (table[row] < changes.latest[one] && table[row] < changes.latest[other]) {
        table[row] = changes.now;
        for (let word = 1; word <= words; word++) table[row + word] = 0;
        for (const member of group.members)
          if (literalHolds(this.atoms[member], state, args)) table[row + 1 + (member >> 5)] |= 1 << member;
      }
      for (let word = 0; word < words; word++) bits[start + word] |= table[row + 1 + word];
    }
  }

  private lookUp(members: readonly number[], state: State, args: Binding, bits: Int32Array, start: number): void {
    for (let at = 0; at < members.length; at++) {
      const member = members[at];
      if (literalHolds(this.atoms[member], state, args)) bits[start + (member >> 5)] |= 1 << member;
    }
  }
}
