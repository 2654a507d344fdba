// The `(:derived ...)` sections of a domain.
import { atomKey } from "../core/atom.js";
import { stratify, UnstratifiableError } from "../core/axioms.js";
import type { Axiom, Domain } from "../core/domain.js";
import type { Predicate, Vocabulary } from "../core/vocabulary.js";
import { bodyOf } from "./definition.js";
import { expectList, operandsOf } from "./expect.js";
import { readCondition } from "./formula.js";
import { fail } from "./place.js";
import { type Scope, scopeOf, signatureOf, withVariables } from "./scope.js";
import type { List } from "./sexpr.js";
import { readVariables } from "./typed-list.js";

/** Without a body, or with its own head as the body, a section only marks the predicate as derived. */
function readSection(section: List, scope: Scope): { name: string; axiom?: Axiom } {
  const isMark = section.items.length === 2;
  const [first, second] = operandsOf(section, isMark ? 1 : 2, "(:derived (PREDICATE VARIABLES) CONDITION)");
  const head = expectList(first, "a predicate with its variables, such as (above ?x ?y)");
  const parameters = readVariables(bodyOf(head), scope.types, isMark);
  const terms = parameters.map((parameter) => parameter.name);
  const untyped = [...head.items.slice(0, 1), ...terms.map((word) => ({ source: head.source, at: head.at, word }))];
  const { name } = signatureOf({ ...head, items: untyped }, "predicate", scope);
  if (isMark) return { name };
  const body = readCondition(second, withVariables(scope, parameters));
  const circular = body.kind === "atom" && atomKey(body.atom) === atomKey([name, ...terms]);
  return circular ? { name } : { name, axiom: { name, parameters, body } };
}

/** The vocabulary's predicates with the derived ones marked, and the rules for them. */
export function readDerived(sections: readonly List[], vocabulary: Vocabulary): Pick<Domain, "predicates" | "axioms"> {
  const scope = scopeOf(vocabulary, vocabulary.constants);
  const read = sections.map((section) => readSection(section, scope));
  const names = new Set(read.map(({ name }) => name));
  const predicates = vocabulary.predicates.map(
    (predicate): Predicate => (names.has(predicate.name) ? { ...predicate, derived: true } : predicate),
  );
  const axioms = read.flatMap(({ axiom }) => axiom ?? []);
  try {
    stratify(axioms);
  } catch (error) {
    if (!(error instanceof UnstratifiableError)) throw error;
    fail(sections[read.findIndex(({ axiom }) => axiom === error.axiom)], error.message);
  }
  return axioms.length > 0 ? { predicates, axioms } : { predicates };
}
