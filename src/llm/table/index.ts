export { tableOfObjects } from "./json.js";
export { type DecimalMark, numbers, parseNumber } from "./numbers.js";
export { parseTable, readTable } from "./read.js";
export {
  cells,
  findColumn,
  folded,
  labels,
  placeOf,
  type Row,
  requireColumn,
  shown,
  type Table,
  texts,
} from "./table.js";
