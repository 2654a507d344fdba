import { type Atom, atomKey, atomText, EQUALS } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { type Names, namesOf } from "../core/names.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { bodyOf, readDefinition } from "./definition.js";
import { expectList, expectName, expectWord, numberOf, operandsOf, unsupported } from "./expect.js";
import { costHint, readCondition, readCostValue } from "./formula.js";
import { fail } from "./place.js";
import { readBasicAtom, readFunctionTerm, readTerm, type Scope, scopeOf, TOTAL_COST } from "./scope.js";
import { type Expression, headOf, isList, type List, wordOf } from "./sexpr.js";
import type { Source } from "./source.js";
import { readObjects } from "./typed-list.js";

const SECTIONS = [":init", ":objects", ":goal", ":metric", ":domain", ":requirements", ":length", ":constraints"];

/** A vocabulary may leave costs out altogether and still serve for problems that have them. */
function readValueTerm(found: Expression, scope: Scope): Atom {
  if (scope.function.size > 1 || !isList(found)) return readFunctionTerm(found, scope);
  const name = expectName(found.items[0] ?? found, "a function's name");
  return [name, ...bodyOf(found).map((term) => readTerm(term, scope))];
}

function readInit(items: readonly Expression[], scope: Scope): Pick<Problem, "init" | "values"> {
  const facts = new Map<string, Atom>();
  const denied = new Map<string, List>();
  const values = new Map<string, number>();
  const read = (item: Expression): void => {
    const list = expectList(item, "a fact in brackets");
    const head = headOf(list);
    if (head === "and") {
      bodyOf(list).forEach(read);
    } else if (head === "not") {
      denied.set(atomKey(readBasicAtom(operandsOf(list, 1, "(not ATOM)")[0], scope, ":init")), list);
    } else if (head === EQUALS) {
      const [target, amount] = operandsOf(list, 2, "(= (FUNCTION ...) NUMBER)");
      const [term, value] = [readValueTerm(target, scope), readCostValue(amount)];
      const earlier = values.get(atomKey(term)) ?? value;
      if (earlier !== value) fail(list, `${atomText(term)} already has the value ${earlier}`);
      values.set(atomKey(term), value);
    } else if (head === "at" && numberOf(list.items[1]) !== undefined && list.items.some(isList)) {
      unsupported(list, "timed initial literals");
    } else if (head === "or") {
      unsupported(list, "uncertain initial states (or)");
    } else {
      const atom = readBasicAtom(list, scope, ":init");
      facts.set(atomKey(atom), atom);
    }
  };
  items.forEach(read);
  for (const [key, place] of denied) if (facts.has(key)) fail(place, `(${key}) is given as both true and false`);
  return { init: [...facts.values()], values };
}

/** Whether it minimises `total-cost`. Without durations, `total-time` is the number of steps. */
function readMetric(section: List): boolean {
  const [direction, measure] = operandsOf(section, 2, "(:metric minimize (total-cost))");
  const name = wordOf(isList(measure) && measure.items.length === 1 ? measure.items[0] : measure);
  if (wordOf(direction) === "minimize" && (name === TOTAL_COST || name === "total-time")) return name === TOTAL_COST;
  return unsupported(section, "metrics other than minimize (total-cost)", costHint(name));
}

/** The comment by which `withInit` marks what it adds. */
export const RESET_MARK = "; The state that the system's reset leads to.";

export function lacksInit(source: Source): boolean {
  return readDefinition(source, "problem", SECTIONS).all(":init").length === 0;
}

/** The text of a problem that lacks `:init`, with that section before its goal, or else at its end. */
export function withInit(source: Source, atoms: readonly Atom[]): string {
  const { text } = source;
  const goal = readDefinition(source, "problem", SECTIONS).single(":goal");
  const at = goal?.at ?? text.replace(/;.*/g, (comment) => " ".repeat(comment.length)).lastIndexOf(")");
  const facts = atoms.map((atom) => `\n    ${atomText(atom)}`).join("");
  return `${text.slice(0, at).replace(/ +$/, "").replace(/\n?$/, "\n")}  ${RESET_MARK}\n  (:init${facts})\n  ${text.slice(at)}`;
}

/** What a broken preference costs is no part of a plan's cost here. */
function weighsPreferences(found: Expression): boolean {
  return isList(found) && (headOf(found) === "is-violated" || found.items.some(weighsPreferences));
}

/** PDDL3 allows them in a goal under `and` and `forall`. A predicate of that name would have no list among its arguments. */
function preferencesIn(found: Expression): List[] {
  if (!isList(found)) return [];
  const head = headOf(found);
  if (head === "preference") return found.items.some(isList) ? [found] : [];
  return head === ":goal" || head === "and" || head === "forall" ? bodyOf(found).flatMap(preferencesIn) : [];
}

/** A plan need not meet a goal's preferences, so each counts as true. */
function withoutPreferences(goal: List): List {
  const soft = new Set<Expression>(preferencesIn(goal));
  const hard = (list: List): List => ({
    ...list,
    items: soft.has(list) ? [] : list.items.map((item) => (isList(item) ? hard(item) : item)),
  });
  return soft.size > 0 ? hard(goal) : goal;
}

export function constraintSections(source: Source, names?: Names): List[] {
  return readDefinition(source, "problem", SECTIONS, names).all(":constraints");
}

/** `readProblem` passes over a problem's constraints and preferences, which a command that gives or judges plans must not. */
export function refuseConstraints(source: Source): void {
  const [section] = /:constraints/i.test(source.text) ? constraintSections(source) : [];
  if (section) unsupported(section, "only assay verify reads these; in a plan, trajectory constraints (:constraints)");
  const goals = /preference/i.test(source.text) ? readDefinition(source, "problem", SECTIONS).all(":goal") : [];
  const [soft] = goals.flatMap(preferencesIn);
  if (soft) unsupported(soft, "preferences in a goal");
}

/** The name in `:domain` is not compared with the vocabulary's, since real files often differ in it. */
export function readProblem(source: Source, vocabulary: Vocabulary): Problem {
  const { name, all, single } = readDefinition(source, "problem", SECTIONS, namesOf(vocabulary));
  // A section that a misplaced bracket put in one of these would otherwise vanish.
  for (const item of [...all(":domain"), ...all(":requirements")].flatMap(bodyOf)) expectWord(item, "a name");
  const objects = readObjects(all(":objects"), vocabulary.types, vocabulary.constants);
  const scope = scopeOf(vocabulary, objects);
  const [goal, metric] = [single(":goal"), single(":metric")];
  return {
    name,
    objects,
    ...readInit(all(":init").flatMap(bodyOf), scope),
    goal:
      goal && goal.items.length > 1
        ? readCondition(
            operandsOf(withoutPreferences(goal), 1, "(:goal CONDITION), with several inside (and ...)")[0],
            scope,
          )
        : { kind: "and", operands: [] },
    minimizesCost: metric !== undefined && !weighsPreferences(metric) && readMetric(metric),
  };
}
