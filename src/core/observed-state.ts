import type { Atom } from "./atom.js";

/** A state as a log has it. With neither `absent` nor `unknown`, every atom that is not listed is false. */
export interface ObservedState {
  /** Seen to be true. */
  readonly atoms: readonly Atom[];
  /** Seen to be false. If this is given, every atom that is in neither list is unknown. */
  readonly absent?: readonly Atom[];
  /** Not observed. Never given together with `absent`, and never empty. */
  readonly unknown?: readonly Atom[];
}

/** Whether it may leave an atom unknown. */
export function isPartial({ absent, unknown }: ObservedState): boolean {
  return absent !== undefined || unknown !== undefined;
}
