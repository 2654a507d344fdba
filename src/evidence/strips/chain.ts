/**
 * One atom's values along an interval, as a chain of constraints. A set of values is a mask, with 1 for false and 2 for
 * true. A set of transitions is a mask too, with one bit for each pair of a value before a step and a value after it.
 */
import type { Bit } from "../../lifted/candidates.js";
import type { Proof } from "../proof.js";

export const EITHER = 3;
export const ANY_TRANSITION = 15;
export const only = (value: Bit): number => 1 << value;
export const transition = (before: Bit, after: Bit): number => 1 << (2 * before + after);
export const startingFrom = (before: Bit): number => EITHER << (2 * before);
export const other = (value: Bit): Bit => (1 - value) as Bit;
export const BITS = [0, 1] as const;

/** Something known, which rules out values or transitions. */
export interface Premise {
  readonly forbids: number;
  readonly proof: Proof;
}

/** What some steps may do to the atom. Steps in which it plays the same role share a link, as one model holds for all. */
export interface Link {
  /** The transitions that are possible when nothing is known, and those that are left by the `premises`. */
  readonly possible: number;
  readonly allowed: number;
  premises(): Premise[];
}

/** A value that was seen, and the step next to the state that shows it. */
export interface End {
  readonly value: Bit;
  cite(): Proof;
}

export class Chain<Kind extends Link = Link> {
  /** Each once. */
  readonly links: Kind[] = [];
  /** For each step, the index of its link. */
  readonly order: number[];

  constructor(
    private readonly first: End | undefined,
    steps: readonly Kind[],
    private readonly last: End | undefined,
  ) {
    const indices = new Map<Kind, number>();
    this.order = steps.map((link) => {
      if (!indices.has(link)) indices.set(link, this.links.push(link) - 1);
      return indices.get(link) as number;
    });
  }

  /** The values that the atom may have before each step, and after the last. Undefined if none fit. */
  values(): number[] | undefined {
    const steps = this.order.map((link) => this.links[link]);
    return valuesAlong(this.first?.value, steps, this.last?.value);
  }

  /** Whether some values fit, even if this link forbids these transitions too. */
  fits(link: number, forbids: number): boolean {
    const allowed = this.links.map((one) => one.allowed);
    allowed[link] &= ~forbids;
    return this.reaches(maskOf(this.first?.value), allowed, maskOf(this.last?.value));
  }

  /** Why none fit, with no premise that is not needed. It prefers what was seen to what was proved. */
  refutation(link = -1, forbids = 0): { readonly known: Proof[]; readonly first?: Proof; readonly last?: Proof } {
    const premises = this.links.map((one) => one.premises());
    const left = (at: number): number =>
      premises[at].reduce((mask, one) => mask & ~one.forbids, this.links[at].possible) & ~(at === link ? forbids : 0);
    const allowed = this.links.map((_, at) => left(at));
    let [first, last]: (End | undefined)[] = [this.first, this.last];
    const fits = (): boolean => this.reaches(maskOf(first?.value), allowed, maskOf(last?.value));
    for (const [at, all] of [...premises.entries()]) {
      for (const premise of all) {
        const kept = premises[at];
        premises[at] = kept.filter((one) => one !== premise);
        allowed[at] = left(at);
        if (fits()) premises[at] = kept;
        allowed[at] = left(at);
      }
    }
    last = undefined;
    if (fits()) last = this.last;
    first = undefined;
    if (fits()) first = this.first;
    return { known: premises.flat().map(({ proof }) => proof), first: first?.cite(), last: last?.cite() };
  }

  /** The same as one proof. */
  proof(link: number, forbids: number): Proof {
    const { known, first = [], last = [] } = this.refutation(link, forbids);
    return [first, last, known];
  }

  private reaches(first: number, allowed: readonly number[], last: number): boolean {
    const { order } = this;
    let values = first;
    for (let at = 0; at < order.length && values; at++) values = image(values, allowed[order[at]]);
    return (values & last) !== 0;
  }
}

/** As `Chain.values`, for the many intervals that need no more than this. */
export function valuesAlong(
  first: Bit | undefined,
  steps: readonly Link[],
  last: Bit | undefined,
): number[] | undefined {
  const values = [maskOf(first)];
  for (let at = 0; at < steps.length; at++) values.push(image(values[at], steps[at].allowed));
  values[steps.length] &= maskOf(last);
  if (values[steps.length] === 0) return undefined;
  for (let at = steps.length - 1; at >= 0; at--) {
    const [{ allowed }, after] = [steps[at], values[at + 1]];
    values[at] &= (allowed & after ? 1 : 0) | ((allowed >> 2) & after ? 2 : 0);
  }
  return values;
}

const maskOf = (value: Bit | undefined): number => (value === undefined ? EITHER : only(value));

const image = (values: number, allowed: number): number =>
  (values & 1 ? allowed & EITHER : 0) | (values & 2 ? allowed >> 2 : 0);
