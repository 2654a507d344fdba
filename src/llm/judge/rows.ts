/** An item's result, in the columns that `llm agreement` reads. */
import { grouped } from "../shares.js";
import type { Item } from "./items.js";
import type { Label } from "./labels.js";
import { type Look, pooled } from "./panel.js";
import { type Choice, roundRobin, type Standing } from "./tournament.js";

export interface Row extends Partial<Standing> {
  readonly id: string;
  /** Of a single output. Null if failures leave it open. */
  readonly score?: number | null;
  /** Of two outputs: the one chosen when they are shown as given, and when swapped. */
  readonly original?: Choice;
  readonly swapped?: Choice;
  /** In characters. */
  readonly length1?: number;
  readonly length2?: number;
  /** The score or verdict by each model alone and by each criterion alone, where there are several. */
  readonly models?: Readonly<Record<string, Choice>>;
  readonly criteria?: Readonly<Record<string, Choice>>;
  /** Questions that gave no grade. */
  readonly failures: number;
  /** `model-labelled`, or the name of a baseline. */
  readonly gradedBy: string;
  readonly label?: Label;
  readonly group?: string;
}

export function rowOf({ id, outputs, label, group }: Item, looks: readonly Look[], gradedBy: string): Row {
  const count = outputs.length;
  const result = (some: readonly Look[]): Choice => (count === 1 ? pooled(some, 1) : roundRobin(some, count).verdict);
  const by = (key: "model" | "criterion"): Record<string, Choice> | undefined => {
    const groups = grouped(looks, (look) => look[key]);
    return groups.length > 1 ? Object.fromEntries(groups.map(([name, some]) => [name, result(some)])) : undefined;
  };
  const whenFirst = (number: number): Choice => result(looks.filter(({ shown }) => shown[0] === number));
  return {
    id,
    ...(count === 1 ? { score: pooled(looks, 1) } : roundRobin(looks, count)),
    ...(count === 2 && {
      original: whenFirst(1),
      swapped: whenFirst(2),
      length1: [...outputs[0]].length,
      length2: [...outputs[1]].length,
    }),
    models: by("model"),
    criteria: by("criterion"),
    failures: looks.filter(({ failure }) => failure).length,
    gradedBy,
    label,
    group,
  };
}
