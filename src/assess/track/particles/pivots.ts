/** Which single flips would change a model's verdict on an observation, for the 32 models of a block. */
import { ROLES } from "../features.js";
import { type Check, faults, LAST_OF_STEP } from "./score.js";

/** For each candidate that a check mentions, by its first feature: the tracks that mention it. */
export type Mentions = ReadonlyMap<number, readonly number[]>;

export interface Pivot {
  readonly feature: number;
  /** The lanes whose verdict the flip reverses. */
  readonly reverses: number;
  /** The lanes in which it removes a fault and causes none, though others may remain. */
  readonly mends: number;
}

export interface Analysis {
  readonly agreeing: number;
  readonly pivots: readonly Pivot[];
}

export function mentionsOf({ code, starts }: Check): Mentions {
  const mentions = new Map<number, number[]>();
  for (let track = 0; track < starts.length - 1; track++) {
    for (let at = starts[track] + 1; at < starts[track + 1]; at++) {
      const tracks = mentions.get(code[at] & ~LAST_OF_STEP);
      if (!tracks) mentions.set(code[at] & ~LAST_OF_STEP, [track]);
      else if (tracks[tracks.length - 1] !== track) tracks.push(track);
    }
  }
  return mentions;
}

/** A flip is tried on only the tracks that mention it. The block is left as it was. */
export function analyse(check: Check, mentions: Mentions, block: Int32Array): Analysis {
  const before = new Int32Array(check.starts.length - 1);
  const faulty: number[] = [];
  let failed = 0;
  for (let track = 0; track < before.length; track++) {
    before[track] = faults(check, track, block, 0);
    failed |= before[track];
    if (before[track]) faulty.push(track);
  }
  const pivots: Pivot[] = [];
  mentions.forEach((tracks, base) => {
    let elsewhere = 0;
    if (tracks.some((track) => before[track])) {
      const own = new Set(tracks);
      for (const track of faulty) if (!own.has(track)) elsewhere |= before[track];
    } else elsewhere = failed;
    for (let feature = base; feature < base + ROLES; feature++) {
      let after = elsewhere;
      let removed = 0;
      let caused = 0;
      block[feature] = ~block[feature];
      for (let at = 0; at < tracks.length; at++) {
        const now = faults(check, tracks[at], block, 0);
        after |= now;
        removed |= before[tracks[at]] & ~now;
        caused |= now & ~before[tracks[at]];
      }
      block[feature] = ~block[feature];
      const mends = removed & ~caused;
      if (after !== failed || mends) pivots.push({ feature, reverses: after ^ failed, mends });
    }
  });
  return { agreeing: check.valid ? ~failed : failed, pivots };
}
