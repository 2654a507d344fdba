/** The history of one ground atom between two states that show it, and a compact list of millions of those. */
import type { Bit } from "../lifted/candidates.js";

/** An atom's value in the state before the step with this time. */
export interface Sighting {
  readonly value: Bit;
  readonly time: number;
}

export interface Interval {
  readonly atom: number;
  readonly first: Sighting | undefined;
  readonly last: Sighting | undefined;
  /** Of the steps between the two that could read or change the atom. */
  readonly times: readonly number[];
  /** What the atom is to each of those steps, as an index into `PartialTraces.roles`. */
  readonly roles: readonly number[];
}

/** How many numbers a block holds. Once one is full, a short interval that only repeats another is dropped. */
const BLOCK = 1 << 20;
const REPEATS = { longest: 6, remembered: 200_000 };

export class Intervals implements Iterable<Interval> {
  private readonly blocks: Int32Array[] = [];
  private block: number[] = [];
  private readonly signatures = new Set<string>();

  /** One that is `unique` is kept even if it looks like another. */
  add(interval: Interval, unique: boolean): void {
    if (this.blocks.length > 0 && !unique && this.isRepeat(interval)) return;
    const { atom, first, last, times, roles } = interval;
    this.block.push(atom, packed(first), packed(last), times.length);
    for (let at = 0; at < times.length; at++) this.block.push(times[at], roles[at]);
    if (this.block.length < BLOCK) return;
    this.blocks.push(Int32Array.from(this.block));
    this.block = [];
  }

  *[Symbol.iterator](): Iterator<Interval> {
    for (const block of [...this.blocks, this.block]) {
      for (let at = 0; at < block.length; ) {
        const [atom, first, last] = [block[at++], unpacked(block[at++]), unpacked(block[at++])];
        const [times, roles]: number[][] = [[], []];
        for (let left = block[at++]; left > 0; left--) {
          times.push(block[at++]);
          roles.push(block[at++]);
        }
        yield { atom, first, last, times, roles };
      }
    }
  }

  private isRepeat({ first, last, roles }: Interval): boolean {
    if (roles.length === 0 || roles.length > REPEATS.longest) return false;
    const signature = `${first?.value} ${last?.value} ${roles}`;
    if (this.signatures.has(signature)) return true;
    if (this.signatures.size < REPEATS.remembered) this.signatures.add(signature);
    return false;
  }
}

const packed = (seen: Sighting | undefined): number => (seen ? 2 * seen.time + seen.value : -1);

const unpacked = (number: number): Sighting | undefined =>
  number < 0 ? undefined : { value: (number & 1) as Bit, time: number >> 1 };
