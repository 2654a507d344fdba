/**
 * Looks for a state and a step on which two domains differ. For ADL that is undecidable in general, so the search is
 * bounded: it asks a SAT solver about all states with no objects besides the constants and the step's arguments, then
 * about all with one more of each type, and so on. Within that bound it misses nothing.
 */
import type { Domain } from "../../core/domain.js";
import type { Signature } from "../../core/vocabulary.js";
import { type AskOptions, ask } from "./ask.js";
import { type Counterexample, counterexampleOf, type Fault } from "./counterexample.js";
import { actionQuestions, type Question, ruleQuestions } from "./questions.js";
import { withSharedRules } from "./shared-rules.js";
import { Side } from "./side.js";

export type { Counterexample, StepOutcome } from "./counterexample.js";

export interface CompareOptions extends AskOptions {
  /** The bound on further objects of each type. By default 3, or more if quantifiers nest more deeply than that. */
  readonly objects?: number;
}

/** The states in which a capability, or a derived predicate, is known to be the same in both models. */
export interface Coverage {
  readonly kind: "capability" | "predicate";
  readonly name: string;
  /**
   * All states with up to this many objects of each type, besides the constants and the arguments.
   * `any`: all states whatever. `none`: the search gave up on the smallest.
   */
  readonly objects: number | "any" | "none";
}

export interface Comparison {
  /** At most one of each fault for a capability or predicate. No atom or object can be left out of one. */
  readonly counterexamples: readonly Counterexample[];
  /** For each that has no counterexample. */
  readonly coverage: readonly Coverage[];
}

const DEFAULT_OBJECTS = 3;

interface Subject extends Pick<Coverage, "kind" | "name"> {
  readonly arity: number;
  readonly questions: readonly Question[];
}

function compare(
  sides: readonly Side[],
  domains: readonly Domain[],
  subject: Subject,
  options: CompareOptions,
): Comparison {
  const { kind, name, arity, questions } = subject;
  const found = new Map<Fault, Counterexample>();
  const bound = options.objects ?? Math.max(DEFAULT_OBJECTS, ...questions.map(({ depth }) => depth));
  const open = new Set(questions);
  let covered = Infinity;
  for (let spare = 0; spare <= bound; spare++) {
    for (const question of open) {
      if (found.has(question.fault)) continue;
      const answer = ask(sides, question, spare, options);
      if (answer === "not here") continue;
      open.delete(question);
      if (answer === "gave up") covered = Math.min(covered, spare - 1);
      else if (answer !== "nowhere") {
        const candidate = { ...answer, subject: [name, ...answer.unknowns.slice(0, arity)] };
        found.set(question.fault, counterexampleOf(domains, question.fault, candidate));
      }
    }
  }
  if (found.size > 0) return { counterexamples: [...found.values()], coverage: [] };
  if (open.size > 0) covered = Math.min(covered, bound);
  const objects = covered === Infinity ? "any" : covered < 0 ? "none" : covered;
  return { counterexamples: [], coverage: [{ kind, name, objects }] };
}

/**
 * Compares the actions that both domains have with equally many parameters, on arguments that fit both, and the rules
 * of the derived predicates that both define. Costs are ignored. The same input always gives the same result.
 */
export function compareDomains(before: Domain, after: Domain, options: CompareOptions = {}): Comparison {
  const given = Side.pair(before, after);
  const bound = options.objects ?? DEFAULT_OBJECTS;
  const { sides, bounded } = withSharedRules(given, bound, options);
  const counterpart = <T extends Signature>(
    among: readonly T[] | undefined,
    { name, parameters }: Signature,
  ): T | undefined => among?.find((other) => other.name === name && other.parameters.length === parameters.length);
  const subjects: Subject[] = [];
  for (const action of after.actions) {
    const [old, name, arity] = [counterpart(before.actions, action), action.name, action.parameters.length];
    if (old) subjects.push({ kind: "capability", name, arity, questions: actionQuestions(sides, [old, action]) });
  }
  for (const predicate of after.predicates) {
    if (!counterpart(before.axioms, predicate) || !counterpart(after.axioms, predicate)) continue;
    const [name, arity] = [predicate.name, predicate.parameters.length];
    subjects.push({ kind: "predicate", name, arity, questions: ruleQuestions(sides, name, arity) });
  }
  const domains = given.map(({ domain }) => domain);
  const results = subjects.map((subject) =>
    compare(sides, domains, subject, bounded ? { ...options, objects: bound } : options),
  );
  return {
    counterexamples: results.flatMap(({ counterexamples }) => counterexamples),
    coverage: results
      .flatMap(({ coverage }) => coverage)
      .map((one) => (bounded && one.objects === "any" ? { ...one, objects: bound } : one)),
  };
}
