/** Line charts for the docs, side by side in one SVG file. */
import { drawChart } from "../../src/report/charts/chart.js";
import { renderSvg } from "../../src/report/render/html.js";

export interface Panel {
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  /** At most six. Give them in the same order in every panel, so that they look alike. */
  readonly lines: readonly { readonly label: string; readonly points: readonly (readonly [x: number, y: number])[] }[];
  /** For `x` above 0. */
  readonly logX?: boolean;
  /** Default: from 0 to just over the highest point. */
  readonly yRange?: readonly [low: number, high: number];
}

const INKS = ["line", "second", "contradicted", "carried", "open", "neutral"] as const;
const MARKS = ["circle", "square", "diamond"] as const;

export function plot(panels: readonly Panel[]): string {
  return renderSvg(
    panels.map(({ title, xLabel, yLabel, lines, yRange, logX }) => {
      const end = Math.max(...lines.flatMap(({ points }) => points.map(([x]) => x)));
      const drawing = drawChart({
        width: 420,
        x: logX ? { label: xLabel, kind: "log" } : { label: xLabel, kind: "count", domain: [0, end] },
        y: { label: yLabel, domain: yRange },
        series: lines.map((line, at) => ({
          ...line,
          ink: INKS[at],
          line: "straight",
          dashed: at % 2 === 1,
          mark: MARKS[at % MARKS.length],
        })),
      });
      return { title, drawing };
    }),
  );
}
