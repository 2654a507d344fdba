/**
 * The further parameters that a precondition may need: objects that a step does not change, such as the cell that
 * the player stands in. A role is an atom over the parameters so far and some new ones, true before every move.
 * Roles that exactly one object fills (Golem's determinate literals) are all taken on, since a query can then test
 * them. Those that several could fill are taken on only when they explain a miss.
 */

import { isA, ROOT_TYPE } from "../../../core/types.js";
import type { LiftedLiteral } from "../../../lifted/formula.js";
import { type Binding, objectOf } from "../../../lifted/problem-instance.js";
import { literalKey, SchemaMatcher } from "../schema.js";
import type { Move } from "../transitions.js";
import { agree, type Example, generalise, type Hypothesis, type Reading } from "./generalise.js";
import { candidateCount, type Language } from "./language.js";
import type { Narrowing } from "./narrowing.js";

const MAX_DETERMINATE = 6;
const MAX_NEEDED = 3;
const MAX_FILLERS = 32;
/** No parameter is added past this many candidates. */
const ROOM = 4000;
/** A role is true before every move, so a few of them suggest all the roles. */
const SAMPLES = 3;

interface Role {
  /** Without one, any object of the type will do: the precondition may only say what is false of it. */
  readonly condition?: LiftedLiteral;
  /** Of the new parameters. */
  readonly types: readonly string[];
}

export function withDeterminate(
  language: Language,
  fluent: ReadonlySet<number>,
  start: readonly Example[],
): readonly Example[] {
  const limit = start[0].args.length + MAX_DETERMINATE;
  let examples = start;
  const barren = new Set<string>();
  for (let grown = true; grown; ) {
    const count = examples[0].args.length;
    // What changes is the likelier precondition, and so is what is linked to the step.
    const rank = ({ condition, types }: Required<Role>): number =>
      2 * Number(!fluent.has(condition.predicate)) + Number(types.length === condition.terms.length);
    const roles = rolesOf(language, examples).filter(({ types }) => count + types.length <= limit);
    grown = roles
      .sort((a, b) => rank(a) - rank(b))
      .some((role) => {
        const name = `${role.condition.predicate} ${role.condition.terms.map((term) => (term < count ? term : "*"))} ${role.types}`;
        const readings = barren.has(name) ? undefined : filled(language, examples, role, 1);
        barren.add(name);
        if (readings) examples = agree(language, readings);
        return readings !== undefined;
      });
  }
  return examples;
}

/** The hypothesis with further parameters by which it allows none of the misses, if there are such. */
export function withNeeded(
  language: Language,
  start: Hypothesis,
  misses: readonly Move[],
  narrowing: Narrowing,
): Hypothesis | undefined {
  let best = { hypothesis: start, misses };
  const bare = [...language.vocabulary.types.keys(), ROOT_TYPE].map((type): Role => ({ types: [type] }));
  for (let round = 0; round < MAX_NEEDED; round++) {
    const base = best;
    const { examples } = base.hypothesis;
    const choices = [...rolesOf(language, examples), ...bare].flatMap((role) => {
      const readings = filled(language, examples, role, MAX_FILLERS);
      return readings ? [readings, ...narrowing(readings, examples[0].args.length, language)] : [];
    });
    for (const readings of choices) {
      const hypothesis = generalise(language, start.group, agree(language, readings));
      const allowed = misses.filter((miss) => hypothesis.matcher.explain(miss));
      if (allowed.length === 0) return hypothesis;
      if (allowed.length < best.misses.length) best = { hypothesis, misses: allowed };
    }
    if (best === base) break;
  }
  return undefined;
}

/** The most specific first. */
function rolesOf({ vocabulary }: Language, examples: readonly Example[]): Required<Role>[] {
  const roles = new Map<string, Required<Role>>();
  for (const { state, args } of examples.slice(0, SAMPLES)) {
    const known = (object: number): number | undefined =>
      args.includes(object) ? args.indexOf(object) : object < vocabulary.constants.size ? ~object : undefined;
    // Facts whose objects have the same parts and types suggest the same roles, and a grid has thousands.
    const tags = state.instance.names.map((_, object) => String(known(object) ?? state.instance.typeOf(object)));
    const kinds = [...new Set(tags)];
    const digits = tags.map((tag) => kinds.indexOf(tag));
    const shapes = vocabulary.predicates.map(() => new Set<number>());
    for (const { predicate, objects } of state.facts()) {
      let shape = 0;
      for (const object of objects) shape = shape * kinds.length + digits[object];
      if (shapes[predicate].has(shape)) continue;
      shapes[predicate].add(shape);
      const declared = vocabulary.predicates[predicate].parameters.map(({ type }) => type);
      const own = objects.map((object) => state.instance.typeOf(object));
      if (own.some((type, at) => !isA(vocabulary.types, type, declared[at]))) continue;
      const linked = objects.map(known);
      const noConstants = linked.map((term) => (term !== undefined && term >= 0 ? term : undefined));
      for (const given of [linked, noConstants, linked.map(() => undefined)]) {
        for (const allTypes of own.join() === declared.join() ? [own] : [own, declared]) {
          let next = args.length;
          const condition = { predicate, terms: given.map((term) => term ?? next++), positive: true };
          const types = allTypes.filter((_, at) => given[at] === undefined);
          if (types.length > 0) roles.set(`${literalKey(condition)} ${types}`, { condition, types });
        }
      }
    }
  }
  return [...roles.values()].sort((a, b) => a.types.length - b.types.length);
}

/** Undefined unless each move has from 1 to `most` fillers, which are not just parameters or constants it has. */
function filled(language: Language, examples: readonly Example[], role: Role, most: number): Reading[] | undefined {
  const count = examples[0].args.length;
  const types = [...examples[0].args.map(() => ROOT_TYPE), ...role.types];
  const matcher = new SchemaMatcher({ types, core: types.length, effect: [] }, role.condition ? [role.condition] : []);
  const readings: Reading[] = [];
  for (const { move, state, args } of examples) {
    const options: Binding[] = [];
    if (matcher.each(state, args, (found) => options.push([...found]) > most) || options.length === 0) return undefined;
    readings.push({ move, options });
  }
  const terms = [...Array(count).keys(), ...[...Array(language.vocabulary.constants.size).keys()].map((at) => ~at)];
  const copies = (parameter: number, term: number): boolean =>
    readings.every(({ options }) => options.every((args) => args[parameter] === objectOf(term, args)));
  if (role.types.some((_, at) => terms.some((term) => copies(count + at, term)))) return undefined;
  return candidateCount(language.vocabulary, [...language.typesOf(examples), ...role.types]) <= ROOM
    ? readings
    : undefined;
}
