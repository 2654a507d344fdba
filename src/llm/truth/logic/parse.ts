/** Reads a formula in Unicode, ASCII or LaTeX. From tightest to loosest: ¬, ∧, ∨, →, ↔, and the quantifiers. */
import { Unparsable } from "../../client/index.js";
import type { Connective, Logic, Names } from "../logic-syntax.js";

const DEEPEST = 200;

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/<->|<=>|[⇔⟷⟺]|\\(?:[lL]eftrightarrow|iff)\b/g, "↔"],
  [/->|=>|[⇒⟶⟹]|\\(?:[rR]ightarrow|implies|to)\b/g, "→"],
  [/&&?|\/\\|\^|⋀|\\(?:land|wedge)\b/g, "∧"],
  [/\|\|?|\\\/|⋁|\\(?:lor|vee)\b/g, "∨"],
  // An exclamation mark after a word is punctuation.
  [/[~∼]|(?<!\w)!|\\(?:neg|lnot)\b/g, "¬"],
  [/\\forall\b/g, "∀"],
  [/\\exists\b/g, "∃"],
  [/\\(?:left|right|quad)\b|\\[,; ]/g, " "],
  [/\[/g, "("],
  [/\]/g, ")"],
];

/** With one spelling for each operator, and `p_{1}` or `P₁` as `p1`. */
export function respelled(text: string): string {
  const plain = text.normalize("NFKC").replace(/\\(?:text|mathrm|mathit|operatorname)\{(\w+)\}/g, "$1");
  const spelled = SPELLINGS.reduce((so, [from, to]) => so.replace(from, to), plain);
  return spelled.replace(/_\{(\d+)\}|_(\d+)/g, "$1$2").toLowerCase();
}

export const tokensOf = (text: string): string[] => respelled(text).match(/[a-z]\w*|\S/g) ?? [];

export function parseLogic(text: string, { arities, constants }: Names): Logic {
  const tokens = tokensOf(text);
  const bound: string[] = [];
  let [at, depth] = [0, 0];
  const malformed = (): never => {
    throw new Unparsable("the reply is not a well-formed formula");
  };
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const name = (): string => (/^[a-z]/.test(tokens[at] ?? "") ? tokens[at++] : malformed());

  function nested(read: () => Logic): Logic {
    if (++depth > DEEPEST) throw new Unparsable("the formula is nested too deeply");
    const result = read();
    depth--;
    return result;
  }
  function run(kind: Connective, operand: () => Logic): Logic {
    const operands = [operand()];
    while (take(kind)) operands.push(operand());
    return operands.length === 1 ? operands[0] : { kind, operands };
  }
  function arrow(kind: Connective, operand: () => Logic): Logic {
    const left = operand();
    return take(kind) ? { kind, operands: [left, nested(() => arrow(kind, operand))] } : left;
  }
  const formula = (): Logic => arrow("↔", () => arrow("→", () => run("∨", () => run("∧", () => nested(unary)))));

  function unary(): Logic {
    const kind = tokens[at];
    if (kind === "∀" || kind === "∃") {
      at++;
      return quantified(kind);
    }
    if (take("¬")) return { kind: "¬", operand: nested(unary) };
    if (!take("(")) return atom();
    const inner = formula();
    return take(")") ? inner : malformed();
  }
  function quantified(kind: "∀" | "∃"): Logic {
    const variable = name();
    bound.push(variable);
    take(",");
    const another = /^[a-z]/.test(tokens[at] ?? "") && !arities.has(tokens[at]) && /^[a-z]\d*$/.test(tokens[at]);
    if (!another && !take(".")) take(":");
    const body = another ? nested(() => quantified(kind)) : formula();
    bound.pop();
    return { kind, variable, body };
  }
  function atom(): Logic {
    const predicate = name();
    const terms: string[] = [];
    if (take("(")) {
      do terms.push(name());
      while (take(","));
      if (!take(")")) malformed();
    }
    if (!arities.has(predicate)) throw new Unparsable("the reply has words or names outside the vocabulary");
    if (arities.get(predicate) !== terms.length) throw new Unparsable("a predicate has the wrong number of arguments");
    if (terms.some((term) => !bound.includes(term) && !constants.has(term))) {
      throw new Unparsable("a term is neither a bound variable nor an object of the vocabulary");
    }
    return { kind: "atom", name: predicate, terms };
  }

  const result = formula();
  return at === tokens.length ? result : malformed();
}
