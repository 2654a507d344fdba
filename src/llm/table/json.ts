/** JSON Lines, or one JSON array of objects. */
import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import type { Source } from "../../pddl/index.js";
import { isObject, type Row, shown, type Table } from "./table.js";

const DEEPEST_COLUMN = 4;

/** Python writes NaN and Infinity, which JSON lacks. Outside a string, they are read as missing. */
function withoutNaN(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g, (token) => (token.startsWith('"') ? token : "null"));
}

export function tableOfObjects(name: string, rows: readonly Row[]): Table {
  const columns = new Set<string>();
  const collect = (fields: Row["fields"], prefix: string, depth: number): void => {
    for (const [key, value] of Object.entries(fields)) {
      columns.add(prefix + key);
      if (isObject(value) && depth < DEEPEST_COLUMN) collect(value, `${prefix}${key}.`, depth + 1);
    }
  };
  for (const { fields } of rows) collect(fields, "", 1);
  return { name, columns: [...columns], rows, notes: [] };
}

export function parseJsonRows({ name, text }: Source): Table {
  const row = (fields: unknown, line: number, place: string): Row => {
    if (isObject(fields)) return { line, fields };
    throw new InputError(`${place}: expected an object with named fields, but found ${shown(fields)}`);
  };
  if (/^\s*\[/.test(text)) {
    const items = parseJson({ name, text: withoutNaN(text) }) as unknown[];
    return tableOfObjects(
      name,
      items.map((item, index) => row(item, index + 1, `${name}: item ${index + 1}`)),
    );
  }
  const rows = text.split(/\r\n?|\n/).flatMap((content, index) => {
    const line = index + 1;
    if (content.trim() === "") return [];
    try {
      return [row(JSON.parse(withoutNaN(content)), line, `${name}:${line}`)];
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new InputError(`${name}:${line}: not valid JSON (each line must hold one whole object): ${error.message}`);
    }
  });
  return tableOfObjects(name, rows);
}
