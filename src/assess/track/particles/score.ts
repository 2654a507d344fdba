/**
 * Scores 32 models at once. A *block* has one word for each feature, and each of its 32 *lanes* is a model.
 * A set of lanes is a mask.
 */

export const LANES = 32;

/** A track's flags. An `UNGUARDED` track is not tested against preconditions. */
export const [STARTS_TRUE, ENDS_FALSE, ENDS_TRUE, UNGUARDED] = [1, 2, 4, 8];
/** A mention is a candidate's first feature, with this bit set if no other candidate of its step follows. */
export const LAST_OF_STEP = 1;

export interface Check {
  /** Track after track: its flags, then its mentions. */
  readonly code: Int32Array;
  /** Where each track begins, and where the last one ends. */
  readonly starts: Int32Array;
  /** Whether the observation says that no track has a fault. */
  readonly valid: boolean;
}

/** The lanes, of the block at `offset`, in which this track violates a precondition or ends in the wrong value. */
export function faults({ code, starts }: Check, track: number, bits: Int32Array, offset: number): number {
  const flags = code[starts[track]];
  let value = -(flags & STARTS_TRUE) | 0;
  let failed = 0;
  let deleted = 0;
  let added = 0;
  for (let at = starts[track] + 1, end = starts[track + 1]; at < end; at++) {
    const base = offset + (code[at] & ~LAST_OF_STEP);
    failed |= (bits[base] & value) | (bits[base + 1] & ~value);
    deleted |= bits[base + 2];
    added |= bits[base + 3];
    if (code[at] & LAST_OF_STEP) {
      value = (value & ~deleted) | added;
      deleted = added = 0;
    }
  }
  return (flags & UNGUARDED ? 0 : failed) | (flags & ENDS_FALSE ? value : flags & ENDS_TRUE ? ~value : 0);
}

/** The lanes that agree with the observation. */
export function agreeing(check: Check, bits: Int32Array, offset: number): number {
  let failed = 0;
  for (let track = 0; track < check.starts.length - 1; track++) failed |= faults(check, track, bits, offset);
  return check.valid ? ~failed : failed;
}

export const lowestLane = (mask: number): number => 31 - Math.clz32(mask & -mask);
