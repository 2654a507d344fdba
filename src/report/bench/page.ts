/** A sweep as one HTML page. */

import type { BenchResults } from "../../formats/sweep.js";
import type { Frame } from "../render/frame.js";
import { renderHtml } from "../render/html.js";
import { BAR_STYLE } from "../render/style.js";
import { documentOf } from "./sections.js";

const FRAME: Frame = {
  footer: ["Every run is in ", { code: "results.csv" }, " and ", { code: "results.json" }, "."],
  // A phone has room for the outcome and the two counts of queries. The charts show the rest.
  style: `${BAR_STYLE}
#table :is(th, td) { padding: .35rem .55rem; }
#table :is(th, td):nth-child(n + 3) { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
@media screen and (max-width: 36rem) { #table :is(th, td):is(:nth-child(3), :nth-child(4), :nth-child(n + 7)) { display: none; } }
`,
};

export function pageText(results: BenchResults): string {
  return renderHtml(documentOf(results), FRAME);
}
