/** Line charts for the docs, as one SVG file. It has its own background, so it reads on a dark page as on a light one. */
import { ticks } from "../../src/report/pictures/chart.js";

export interface Line {
  /** Lines with one label look alike in every panel, and share an entry in the legend. */
  readonly label: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

export interface Panel {
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  readonly lines: readonly Line[];
  /** Default: from 0 to the highest point. */
  readonly yRange?: readonly [low: number, high: number];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 290, 62, 382, 36, 242];
const [LEGEND_ROW, LEGEND_COLUMN] = [22, 200];
/** Okabe and Ito's colours. Dashes tell the lines apart too. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888"];
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];
const STYLE =
  "text{font:12px sans-serif;fill:#1f2328}.title{font-weight:bold}.page{fill:#fff}.grid{stroke:#d8dee4}" +
  "@media(prefers-color-scheme:dark){text{fill:#e6edf3}.page{fill:#0d1117}.grid{stroke:#30363d}}";

const escaped = (words: string): string => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const text = (x: number, y: number, words: string, anchor = "middle", more = ""): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${escaped(words)}</text>`;
const colour = (index: number): string => COLOURS[index % COLOURS.length];
const stroke = (path: string, index: number): string =>
  `<path d="${path}" fill="none" stroke="${colour(index)}" stroke-width="2" stroke-dasharray="${DASHES[index % DASHES.length]}"/>`;

/** Round values from `low` to `high`, and the position of any value between two pixels. */
function axis(low: number, high: number, from: number, to: number): { marks: number[]; at(value: number): number } {
  const span = high - low || 1;
  const unit = 10 ** (Math.floor(Math.log10(span)) - 2);
  const step = ticks(Math.round(span / unit))[1] * unit;
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor((low + span) / step + 1e-9) - first + 1;
  return {
    marks: Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    at: (value) => Math.round(from + ((to - from) * (value - low)) / span),
  };
}

function draw({ title, xLabel, yLabel, lines, yRange }: Panel, labels: readonly string[]): string[] {
  const [xs, ys] = [0, 1].map((side) => lines.flatMap(({ points }) => points.map((point) => point[side])));
  const x = axis(Math.min(...xs), Math.max(...xs), LEFT, RIGHT);
  const y = axis(...(yRange ?? ([0, Math.max(...ys)] as const)), BOTTOM, TOP);
  return [
    text(LEFT, 20, title, "start", ' class="title"'),
    ...y.marks.map((mark) => `<path class="grid" d="M${LEFT} ${y.at(mark)}H${RIGHT}"/>`),
    ...y.marks.map((mark) => text(LEFT - 7, y.at(mark) + 4, mark.toLocaleString("en"), "end")),
    ...x.marks.map((mark) => text(x.at(mark), BOTTOM + 18, mark.toLocaleString("en"))),
    text((LEFT + RIGHT) / 2, BOTTOM + 38, xLabel),
    text(-(TOP + BOTTOM) / 2, 18, yLabel, "middle", ' transform="rotate(-90)"'),
    ...lines.flatMap(({ label, points }) => {
      const index = labels.indexOf(label);
      const spots = points.map(([left, top]) => [x.at(left), y.at(top)]);
      return [
        stroke(`M${spots.join("L")}`, index),
        ...spots.map(([left, top]) => `<circle cx="${left}" cy="${top}" r="2.5" fill="${colour(index)}"/>`),
      ];
    }),
  ];
}

/** The panels, `columns` in a row, above their legend. */
export function plot(panels: readonly Panel[], columns = 2): string {
  const labels = [...new Set(panels.flatMap(({ lines }) => lines.map(({ label }) => label)))];
  const width = WIDTH * Math.min(columns, panels.length);
  const bottom = HEIGHT * Math.ceil(panels.length / columns);
  const longest = Math.max(LEGEND_COLUMN, ...labels.map(({ length }) => 60 + 7 * length));
  const across = Math.max(1, Math.floor((width - LEFT) / longest));
  const height = bottom + LEGEND_ROW * Math.ceil(labels.length / across) + 12;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${escaped(panels.map(({ title }) => title).join("; "))}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="page" width="${width}" height="${height}"/>`,
    ...panels.flatMap((panel, at) => [
      `<g transform="translate(${WIDTH * (at % columns)} ${HEIGHT * Math.floor(at / columns)})">`,
      ...draw(panel, labels),
      "</g>",
    ]),
    ...labels.flatMap((label, at) => {
      const [left, top] = [LEFT + longest * (at % across), bottom + 14 + LEGEND_ROW * Math.floor(at / across)];
      return [stroke(`M${left} ${top}h30`, at), text(left + 38, top + 4, label, "start")];
    }),
    "</svg>\n",
  ].join("\n");
}
