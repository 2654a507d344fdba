/** What `assessment.json` says of traces that were read with `--noisy`. */
import { z } from "zod";
import { count, literal, share, type Written } from "./fields.js";

const suspect = z.looseObject({
  trace: z.string(),
  /** Where the state begins, counted from 1. */
  line: count,
  /** How many steps came before the state. */
  step: count,
  /** What the state says: `(at a)`, or `(not (at a))` if it has that atom false. */
  literal,
  /** That this is wrong. */
  probability: share,
});

export const noise = z.looseObject({
  /** The share of the false atoms that were logged as true, and of the true ones that were logged as false. */
  wronglyTrue: share,
  wronglyFalse: share,
  /** How many values of each predicate's atoms the traces give, and how many of those are estimated to be wrong. */
  predicates: z.array(z.looseObject({ name: z.string(), observations: count, wrong: count })),
  /** The observations that are most probably wrong, in that order. */
  suspects: z.array(suspect),
});

/** How often a claim's atom was logged as true and as false, before the capability's steps and after them. */
const tally = z.looseObject({ true: count, false: count });
export const counts = z.looseObject({ before: tally, after: tally });

export interface Noise extends Written<typeof noise> {}
export interface SuspectRecord extends Written<typeof suspect> {}
