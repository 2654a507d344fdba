/** The changes that `drift` found, as the terminal and the reports both count them. */
import { atomKey, literalOf } from "../core/atom.js";
import type { Change } from "../formats/drift.js";

type Named = Pick<Change, "capability" | "part" | "literal" | "change" | "direction" | "status">;

/** A literal that gave way to its opposite is one change: the new literal, `reversed`. */
export function merged<One extends Named>(changes: readonly One[]): (One & { readonly reversed?: One })[] {
  const keyOf = ({ capability, part, literal }: Named): string =>
    `${capability} ${part} ${atomKey(literalOf(literal).atom)}`;
  const [added, removed] = ["added", "removed"].map(
    (wanted) => new Map(changes.filter(({ change }) => change === wanted).map((one) => [keyOf(one), one])),
  );
  return changes.flatMap((one) => {
    if (one.change === "removed") return added.has(keyOf(one)) ? [] : [one];
    const reversed = removed.get(keyOf(one));
    if (!reversed) return [one];
    const direction = reversed.direction === one.direction ? one.direction : "mixed";
    // That the old literal is gone may be proved while the new one is only likely.
    return [{ ...one, direction, status: reversed.status === "likely" ? "likely" : one.status, reversed }];
  });
}
