import type { Names } from "../core/names.js";
import { didYouMean } from "../core/suggest.js";
import { expected, expectList, expectName, expectWord, operandsOf, unknownWord } from "./expect.js";
import { fail } from "./place.js";
import { type Expression, headOf, isList, type List, readExpressions } from "./sexpr.js";
import type { Source } from "./source.js";

type Kind = "domain" | "problem";

/** A `(define ...)` form. Its sections may come in any order. */
export interface Definition {
  readonly name: string;
  /** Every section with this keyword. */
  all(keyword: string): List[];
  /** The section with this keyword, where a second would be ambiguous. */
  single(keyword: string): List | undefined;
}

function findDefinition(source: Source, kind: Kind, names?: Names): List {
  const shape = `(define (${kind} NAME) ...)`;
  const forms = readExpressions(source, names)
    .filter((form) => headOf(form) !== "in-package")
    .map((form) =>
      isList(form) && headOf(form) === "define"
        ? form
        : expected(form, shape, didYouMean(headOf(form) ?? "", ["define"])),
    );
  if (forms.length === 0) fail({ source, at: 0 }, `expected ${shape}, but the file is empty or all comments`);
  // One file may hold a domain and its problem.
  const other = kind === "domain" ? "problem" : "domain";
  const [form, second] = forms.filter(({ items }) => headOf(items[1]) !== other);
  if (!form) {
    const advice = "are the files in the wrong order? The domain comes first, then the problem";
    fail(forms[0].items[1], `expected a ${kind}, but this file defines a ${other}; ${advice}`);
  }
  if (second) fail(second, `expected one ${kind} in the file, but this is a second`);
  if (headOf(form.items[1]) !== kind) expected(form.items[1] ?? form, `(${kind} NAME) after define`);
  return form;
}

export function readDefinition(source: Source, kind: Kind, keywords: readonly string[], names?: Names): Definition {
  const [, title, ...rest] = findDefinition(source, kind, names).items;
  const [name] = operandsOf(expectList(title, `(${kind} NAME)`), 1, `(${kind} NAME)`);
  const sections = rest.map((item) => {
    const section = expectList(item, `a section such as (${keywords[0]} ...)`);
    const keyword = expectWord(section.items[0] ?? section, `a keyword such as ${keywords[0]}`);
    if (keywords.includes(keyword.word)) return section;
    return unknownWord(keyword, `expected a section of a ${kind}, but found "${keyword.word}"`, keywords);
  });
  const all = (keyword: string): List[] => sections.filter((section) => headOf(section) === keyword);
  const single = (keyword: string): List | undefined => {
    const [first, second] = all(keyword);
    return second ? fail(second, `expected one ${keyword}, but this is a second`) : first;
  };
  return { name: expectName(name, `the ${kind}'s name`), all, single };
}

/** What a section holds after its keyword. */
export function bodyOf(section: List): Expression[] {
  return section.items.slice(1);
}
