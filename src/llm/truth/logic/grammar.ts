/** Random formulas with a given number of atoms. */
import { pick, type Random, shuffled } from "../../../core/random.js";
import { below, numbered } from "../language.js";
import { isTrue, type Logic } from "../logic-syntax.js";

const STRUCTURES_TRIED = 100;

const negated = (random: Random, share: number, operand: Logic): Logic =>
  random() < share ? { kind: "¬", operand } : operand;

const propositions = (size: number): Logic[] =>
  numbered("p", Math.min(12, 3 + Math.floor(size / 2))).map((name) => ({ kind: "atom", name, terms: [] }));

/** S → (S ∧ S) | (S ∨ S) | ¬S | atom, with runs of one connective joined. */
function tree(random: Random, size: number, atom: () => Logic): Logic {
  if (size === 1) return negated(random, 0.35, atom());
  const kind = pick(random, ["∧", "∨"] as const);
  const left = 1 + below(random, size - 1);
  const parts = [tree(random, left, atom), tree(random, size - left, atom)];
  return negated(random, 0.15, {
    kind,
    operands: parts.flatMap((part) => (part.kind === kind ? part.operands : part)),
  });
}

export function threeCnf(random: Random, size: number): Logic {
  const clause = (): Logic => ({
    kind: "∨",
    operands: shuffled(random, propositions(size))
      .slice(0, 3)
      .map((atom) => negated(random, 0.5, atom)),
  });
  return size === 3 ? clause() : { kind: "∧", operands: Array.from({ length: size / 3 }, clause) };
}

export function propositional(random: Random, size: number): Logic {
  const atoms = propositions(size);
  return tree(random, size, () => pick(random, atoms));
}

/** Every quantifier binds a variable that occurs. Undefined if none does. */
export function prenex(random: Random, size: number): Logic | undefined {
  const predicates = numbered("pred", Math.min(8, 2 + Math.floor(size / 2))).map((name) => ({
    name,
    arity: 1 + below(random, 2),
  }));
  const [variables, constants] = [numbered("x", 1 + below(random, 3)), numbered("c", 3)];
  const used = new Set<string>();
  const matrix = tree(random, size, () => {
    const { name, arity } = pick(random, predicates);
    const terms = Array.from({ length: arity }, () => pick(random, random() < 0.75 ? variables : constants));
    for (const term of terms) used.add(term);
    return { kind: "atom", name, terms };
  });
  const bound = variables.filter((variable) => used.has(variable));
  if (bound.length === 0) return undefined;
  return bound.reduceRight(
    (body: Logic, variable) => ({ kind: pick(random, ["∀", "∃"] as const), variable, body }),
    matrix,
  );
}

/** Whether random structures show the formula both true and false. All tautologies are equivalent, so they test little. */
export function isContingent(random: Random, formula: Logic): boolean {
  const seen = new Set<boolean>();
  for (let trial = 0; trial < STRUCTURES_TRIED && seen.size < 2; trial++) {
    const drawn = new Map<string, number>();
    const draw = (key: string, count: number): number => {
      const value = drawn.get(key) ?? below(random, count);
      drawn.set(key, value);
      return value;
    };
    const size = 1 + below(random, 3);
    seen.add(
      isTrue(formula, {
        size,
        constant: (name) => draw(name, size),
        holds: (name, objects) => draw(`${name} ${objects}`, 2) === 1,
      }),
    );
  }
  return seen.size === 2;
}
