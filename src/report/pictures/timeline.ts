/** A stream from left to right: the belief's uncertainty, its surprises, and each change with the span it came in. */
import type { Change, Period } from "../../formats/track.js";
import type { Drawing, Shape } from "../document.js";
import { ticks } from "./chart.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 300, 44, 700, 62, 236];
/** Changes closer than this share the first one's number. */
const LABEL_GAP = 24;

/** `first` is the number of the first change. */
export function drawTimeline(
  periods: readonly Period[],
  changes: readonly Pick<Change, "after" | "detected">[],
  first: number,
): Drawing {
  const end = Math.max(1, periods[periods.length - 1].end);
  const top = Math.max(1, ...periods.map(({ uncertainty }) => Math.ceil(uncertainty)));
  const x = (observation: number): number => Math.round(LEFT + ((RIGHT - LEFT) * observation) / end);
  const y = (doubt: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * doubt) / top);
  const shapes: Shape[] = changes.map(({ after, detected }) => {
    const width = Math.max(1, x(detected) - x(after));
    return { kind: "box", x: x(after), y: TOP, width, height: BOTTOM - TOP, ink: "band" };
  });
  const label = (left: number, height: number, text: string, anchor?: "start" | "end", faint = true): void =>
    void shapes.push({ kind: "label", x: left, y: height, text, anchor, faint });
  for (const tick of ticks(top)) {
    shapes.push({ kind: "path", d: `M${LEFT} ${y(tick)}H${RIGHT}`, ink: "grid" });
    label(LEFT - 7, y(tick) + 4, `${tick}`, "end");
  }
  for (const tick of ticks(end)) label(x(tick), BOTTOM + 36, tick.toLocaleString("en"));
  label((LEFT + RIGHT) / 2, HEIGHT - 5, "Observations");
  let labelled = -Infinity;
  for (const [at, { detected }] of changes.entries()) {
    shapes.push({ kind: "path", d: `M${x(detected)} ${TOP - 4}V${BOTTOM}`, ink: "edge", dashed: true });
    if (x(detected) - labelled < LABEL_GAP) continue;
    labelled = x(detected);
    label(labelled, TOP - 9, `${first + at}`, undefined, false);
  }
  const line = periods.map((period, at) => `${at === 0 ? "M" : "L"}${x(period.end)} ${y(period.uncertainty)}`);
  const marks = periods.filter(({ surprises }) => surprises > 0).map((period) => `M${x(period.end)} ${BOTTOM + 6}v12`);
  shapes.push({ kind: "path", d: `${line.join("")}M${LEFT} 14h26`, ink: "line" });
  label(LEFT + 34, 18, "Claims that the belief expects to have wrong", "start", false);
  shapes.push({ kind: "path", d: `${marks.join("")}M400 8v12`, ink: "second" });
  label(410, 18, "Surprise", "start", false);
  shapes.push({ kind: "path", d: "M520 6v16", ink: "edge", dashed: true });
  label(530, 18, "Change detected", "start", false);
  return { width: WIDTH, height: HEIGHT, shapes };
}
