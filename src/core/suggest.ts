/** Longer names are not typed by hand, and comparing them would take quadratic time. */
const LONGEST_NAME = 64;
/** A hint is not worth a long wait, however many names there are. */
const MOST_COMPARISONS = 10_000;

/** The edits that turn one name into the other. Swapping two neighbours counts as one. */
function distance(from: string, to: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const replaced = previous[column - 1] + (from[row - 1] === to[column - 1] ? 0 : 1);
      const swapped = row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      const best = Math.min(replaced, previous[column] + 1, current[column - 1] + 1);
      current.push(swapped ? Math.min(best, older[column - 2] + 1) : best);
    }
    [older, previous] = [previous, current];
  }
  return previous[to.length];
}

/** The known name that `name` is most likely a slip for, if any is close. The first wins a tie. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  let allowed = Math.min(3, Math.ceil(name.length / 3), name.length - 1);
  let nearest: string | undefined;
  let comparisons = 0;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > allowed) continue;
    if (++comparisons > MOST_COMPARISONS) break;
    const edits = distance(name, candidate);
    if (edits <= allowed) [nearest, allowed] = [candidate, edits - 1];
  }
  return nearest;
}

/** The end of a message about an unknown name: `; did you mean x?`, or nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const nearest = nearestName(name, known);
  return nearest === undefined ? "" : `; did you mean ${nearest}?`;
}
