/** One changed condition or effect in words, for `drift` and `track` alike. */
import { literalOf } from "../../core/atom.js";
import type { Signature } from "../../core/vocabulary.js";
import type { Inline } from "../document.js";
import type { Wording } from "./wording.js";

interface Changed {
  readonly part: "precondition" | "effect";
  readonly literal: string;
  readonly change: "added" | "removed";
  /** Set if its opposite was there before. */
  readonly reversed?: unknown;
  /** Set if it is gone only because it has nothing left to do. */
  readonly follows?: string;
}

/** A clause about "it", or if it is `named`, about the capability by its title. */
export function changeClause(words: Wording, capability: Signature, changed: Changed, named: boolean): Inline[] {
  const { part, change, reversed, follows } = changed;
  const { atom, positive } = literalOf(changed.literal);
  const [so, otherwise] = [positive, !positive].map((value) => words.literal(capability, { atom, positive: value }));
  const subject = named ? `“${words.title(capability.name)}”` : "it";
  if (part === "precondition") {
    const works = named ? `${subject} now works` : "it can now do this";
    if (change === "removed") return [`${works} even when `, ...otherwise];
    return [`${works} only when `, ...so, reversed ? ". It used to need the opposite" : ""];
  }
  if (change === "added")
    return [`${subject} ${reversed ? "now has the opposite" : "has a new"} effect: afterwards, `, ...so];
  if (follows) return [`${subject} has lost the effect that `, ...so];
  return [`${subject} has lost an effect: if `, ...otherwise, ", that now stays so"];
}
