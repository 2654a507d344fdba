/** An action's rules as a person would write them in PDDL. */
import { EQUALS } from "../../../core/atom.js";
import type { Action, Condition, Effect } from "../../../core/domain.js";
import { literalsIn } from "../../../core/formula.js";
import { unitCost } from "../../../core/model.js";
import { EQUALITY } from "../../../lifted/formula.js";
import type { Concept } from "../../rules/concept.js";
import { equality, type Rule, type RuleAtom, rule as ruleOf } from "../../rules/rule.js";
import type { ActionRules } from "../action-rules.js";
import { type Clause, clauseOf, textOf, variablesText } from "./clause.js";
import { factored } from "./factor.js";

export interface WrittenAction {
  /** Its precondition and its effect are conjunctions. */
  readonly action: Action;
  /** The atom of the rules behind each atom of a condition. */
  readonly atoms: ReadonlyMap<Condition, RuleAtom>;
  /** The rules behind each add and delete. */
  readonly effects: ReadonlyMap<Effect, readonly Origin[]>;
}

export interface Origin {
  readonly concept: Concept;
  readonly rule: Rule;
}

export function written(rules: ActionRules): WrittenAction {
  const { vocabulary, action, precondition } = rules;
  const writer = new ConditionWriter();
  const whole = writer.any(
    factored(precondition.rules.map((one) => clauseOf(vocabulary, one, action.parameters).clause)),
  );
  const effects = new Map<Effect, readonly Origin[]>();
  const conjunction: Condition = whole.kind === "and" ? whole : { kind: "and", operands: [whole] };
  const effect: Effect = { kind: "and", operands: effectsOf(rules, writer, effects) };
  const cost = unitCost(vocabulary);
  return { action: { ...action, precondition: conjunction, effect, cost }, atoms: writer.atoms, effects };
}

/** Changes that come about under the same conditions. */
interface Block {
  readonly conditions: Clause[];
  readonly changes: Map<string, { readonly effect: Effect; readonly origins: Origin[] }>;
}

function effectsOf(rules: ActionRules, writer: ConditionWriter, origins: Map<Effect, readonly Origin[]>): Effect[] {
  const depth = ({ conditions: [first] }: Block): number =>
    2 * first.variables.length + Number(first.atoms.length + first.exceptions.length > 0);
  return blocksOf(rules)
    .sort((a, b) => depth(a) - depth(b))
    .flatMap(({ conditions, changes }): Effect[] => {
      for (const change of changes.values()) origins.set(change.effect, change.origins);
      const literals = [...changes.values()].map(({ effect }) => effect);
      const condition = writer.any(factored(conditions.map((clause) => ({ ...clause, variables: [] }))));
      const always = condition.kind === "and" && condition.operands.length === 0;
      const { variables } = conditions[0];
      if (always && variables.length === 0) return literals;
      const all: Effect = literals.length === 1 ? literals[0] : { kind: "and", operands: literals };
      const body: Effect = always ? all : { kind: "when", condition, body: all };
      return [variables.length > 0 ? { kind: "forall", variables, body } : body];
    });
}

/** Rules with the same condition are joined, and then those with the same changes. */
function blocksOf({ vocabulary, action, effects }: ActionRules): Block[] {
  const byCondition = new Map<string, Block>();
  const named = (concept: Concept, one: Rule): ReturnType<typeof clauseOf> =>
    clauseOf(vocabulary, one, action.parameters, concept.types.slice(concept.arity));
  const conditions = new Set(
    effects.flatMap((concept) => concept.rules.map((one) => textOf(named(concept, one).clause))),
  );
  for (const concept of effects.toSorted((a, b) => a.kind.localeCompare(b.kind) || a.predicate - b.predicate)) {
    for (const rule of concept.rules) {
      const plain = concept.kind === "delete" ? sparing(concept, rule, effects) : rule;
      // Only a true atom can be deleted. Saying so may give the condition of another change, which it then joins.
      const own = { predicate: concept.predicate, terms: concept.head };
      const explicit =
        concept.kind === "delete" ? named(concept, { ...plain, atoms: [...plain.atoms, own] }) : undefined;
      const { clause, terms } = explicit && conditions.has(textOf(explicit.clause)) ? explicit : named(concept, plain);
      const atom = [vocabulary.predicates[concept.predicate].name, ...concept.head.map((at) => terms[at].name)];
      const effect: Effect = { kind: concept.kind === "add" ? "add" : "delete", atom };
      const block: Block = byCondition.get(textOf(clause)) ?? { conditions: [clause], changes: new Map() };
      byCondition.set(textOf(clause), block);
      block.changes.set(`${effect.kind} ${atom}`, { effect, origins: [{ concept, rule }] });
    }
  }
  const blocks = new Map<string, Block>();
  for (const block of byCondition.values()) {
    const key = `${variablesText(block.conditions[0])} ${[...block.changes.keys()].sort()}`;
    const same = blocks.get(key);
    if (!same) blocks.set(key, block);
    same?.conditions.push(...block.conditions);
    for (const [change, { origins }] of block.changes) same?.changes.get(change)?.origins.push(...origins);
  }
  return [...blocks.values()];
}

/** "Delete every value, and add this one" works because the add wins. A person would write "every other value". */
function sparing({ predicate, head, arity }: Concept, one: Rule, effects: readonly Concept[]): Rule {
  const text = (part: RuleAtom | Rule): string => JSON.stringify(part);
  const stated = new Set([...one.atoms, ...one.exceptions].map(text));
  const adds = effects.find((other) => other.kind === "add" && other.predicate === predicate)?.rules ?? [];
  for (const add of adds.filter(({ first, end }) => first === end && one.first === one.end)) {
    const [anchor, ...rest] = [...add.atoms, ...add.exceptions].filter((part) => !stated.has(text(part)));
    if (!anchor || rest.length > 0 || !("predicate" in anchor) || anchor.predicate !== EQUALITY) continue;
    const [variable, term] = anchor.terms;
    const isFree = !one.atoms.some((atom) => atom.predicate === EQUALITY && atom.terms.includes(variable));
    if (head.includes(variable) && term < arity && isFree)
      return { ...one, exceptions: [...one.exceptions, ruleOf(one.end, one.end, [equality(variable, term)])] };
  }
  return one;
}

class ConditionWriter {
  readonly atoms = new Map<Condition, RuleAtom>();

  any(union: readonly Clause[]): Condition {
    return joined(
      "or",
      union.map((clause) => this.holds(clause)),
    );
  }

  private holds(clause: Clause): Condition {
    const { variables } = clause;
    const conjuncts = this.conjuncts(clause);
    if (variables.length === 0) return joined("and", conjuncts);
    const isAbout = (part: Condition): boolean =>
      literalsIn(part).some(({ atom }) => variables.some(({ name }) => atom.includes(name)));
    const body = joined("and", conjuncts.filter(isAbout));
    return joined("and", [...conjuncts.filter((part) => !isAbout(part)), { kind: "exists", variables, body }]);
  }

  private conjuncts({ atoms, exceptions }: Clause): Condition[] {
    const positive = atoms.map(({ atom, source }) => {
      const condition: Condition = { kind: "atom", atom };
      if (source) this.atoms.set(condition, source);
      return condition;
    });
    const sorted = exceptions.toSorted((a, b) => textOf(a).length - textOf(b).length);
    return [...positive, ...sorted.map((exception) => this.fails(exception))];
  }

  /** "None with these atoms, unless an exception holds" reads best as `forall` and `imply`. */
  private fails(clause: Clause): Condition {
    const { variables, atoms, exceptions } = clause;
    const isPremise = (one: Clause): boolean =>
      one.variables.length === 0 && one.atoms.every(({ atom }) => atom[0] === EQUALS);
    const rescues = atoms.length === 0 ? exceptions : exceptions.filter((one) => !isPremise(one));
    if (rescues.length === 0) return { kind: "not", operand: this.holds(clause) };
    const premises = this.conjuncts({ ...clause, exceptions: exceptions.filter((one) => !rescues.includes(one)) });
    const conclusion = this.any(rescues);
    const body: Condition =
      premises.length > 0 ? { kind: "imply", premise: joined("and", premises), conclusion } : conclusion;
    return variables.length > 0 ? { kind: "forall", variables, body } : body;
  }
}

function joined(kind: "and" | "or", parts: readonly Condition[]): Condition {
  const operands = parts.flatMap((part) => (part.kind === kind ? part.operands : [part]));
  return operands.length === 1 ? operands[0] : { kind, operands };
}
