// Conditions and effects as text. A formula stays on one line if it is short and shallow; else each part gets a line.
import { literalText } from "../core/atom.js";
import { type Formula, partsOf } from "../core/formula.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { annotated, block, typedGroups } from "./layout.js";

const WIDTH = 100;
/** The columns before the `:precondition` or `:effect` of an action. */
const FIELD_INDENT = 4;
/** More levels of connectives than this are hard to read on one line, however short. */
const LEVELS_IN_A_LINE = 2;

export interface Style {
  readonly vocabulary: Vocabulary;
  readonly notes?: ReadonlyMap<Formula, string>;
}

function asLiteral(formula: Formula): string | undefined {
  if ("atom" in formula) return literalText({ atom: formula.atom, positive: formula.kind !== "delete" });
  if (formula.kind !== "not" || formula.operand.kind !== "atom") return undefined;
  return literalText({ atom: formula.operand.atom, positive: false });
}

function opening(formula: Formula, vocabulary: Vocabulary): string {
  if (!("variables" in formula)) return formula.kind;
  return `${formula.kind} (${typedGroups(formula.variables, vocabulary).join(" ")})`;
}

/** A formula on one line, however long. */
export function formulaText(formula: Formula, vocabulary: Vocabulary): string {
  const parts = (): string[] => partsOf(formula).map((part) => formulaText(part, vocabulary));
  return asLiteral(formula) ?? `(${[opening(formula, vocabulary), ...parts()].join(" ")})`;
}

function isPlain(formula: Formula, style: Style, levels: number): boolean {
  if (levels === 0 && !asLiteral(formula)) return false;
  return partsOf(formula).every((part) => !style.notes?.get(part) && isPlain(part, style, levels - 1));
}

function oneLine(formula: Formula, style: Style, column: number): string | undefined {
  if (!isPlain(formula, style, formula.kind === "when" ? 1 : LEVELS_IN_A_LINE)) return undefined;
  const text = formulaText(formula, style.vocabulary);
  return asLiteral(formula) || column + text.length <= WIDTH ? text : undefined;
}

function brokenLines(formula: Formula, style: Style, indent: number): string[] {
  const parts = partsOf(formula);
  const head = opening(formula, style.vocabulary);
  const below = (rest: readonly Formula[]): string[] => rest.flatMap((part) => formulaLines(part, style, indent + 2));
  // The condition of a `when` or an `imply` reads best beside its keyword.
  const guarded = (formula.kind === "when" || formula.kind === "imply") && !style.notes?.get(parts[0]);
  const guard = guarded && oneLine(parts[0], style, indent + head.length + 2);
  return guard ? block(`${head} ${guard}`, below(parts.slice(1))) : block(head, below(parts));
}

/** The lines of a formula that will stand `indent` columns in. */
export function formulaLines(formula: Formula, style: Style, indent: number): string[] {
  const line = oneLine(formula, style, indent);
  return annotated(line ? [line] : brokenLines(formula, style, indent), style.notes?.get(formula));
}

/** An action's precondition or effect. A conjunction has a line for each part, and then the `extra` lines. */
export function fieldLines(keyword: string, formula: Formula, style: Style, extra: readonly string[] = []): string[] {
  const conjunction = (parts: readonly Formula[]): string[] =>
    block("and", [...parts.flatMap((part) => formulaLines(part, style, FIELD_INDENT + 2)), ...extra]);
  const [first, ...rest] =
    formula.kind === "and"
      ? annotated(conjunction(formula.operands), style.notes?.get(formula))
      : extra.length > 0
        ? conjunction([formula])
        : formulaLines(formula, style, FIELD_INDENT);
  return [`${keyword} ${first}`, ...rest];
}
