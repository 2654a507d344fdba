/** Finds the arguments that meet a conjunction in a state: a join, most selective atom first, over a level's index. */
import { type Fact, objectOf, type State } from "./level.js";
import type { Move } from "./log.js";
import { type Args, alignments, type Condition, EQUALITY, holds, produces, type Schema, UNBOUND } from "./schema.js";

/** Binds the `fresh` parameters to the facts of `source` or, without one, a parameter to each object of its type. */
interface Stage {
  readonly source?: Condition;
  /** A position of `source` that is bound already, or -1. */
  readonly key: number;
  readonly fresh: readonly number[];
  readonly checks: readonly Condition[];
}

/** Returns true to stop. `args` is reused, so copy it to keep it. */
type Visit = (args: Args) => boolean;

export class Matcher {
  /** By the set of parameters that the caller binds. The first stage only checks. */
  private readonly plans = new Map<number, Stage[]>();

  /** It binds the first `schema.core` parameters, and those that the conditions name. */
  constructor(
    readonly schema: Schema,
    readonly conditions: readonly Condition[],
  ) {}

  /** Whether `visit` stopped the search. */
  each(state: State, given: Args, visit: Visit): boolean {
    const { types } = this.schema;
    const args = types.map((_, at) => given[at] ?? UNBOUND);
    let mask = 0;
    for (let at = 0; at < given.length; at++) {
      if (given[at] === UNBOUND) continue;
      if (!state.level.ofType(types[at])[given[at]]) return false;
      mask |= 1 << at;
    }
    const stages = this.plans.get(mask) ?? this.plan(mask, state);
    return this.check(stages, 0, state, args, visit);
  }

  first(state: State, given: Args, accept: Visit = () => true): Args | undefined {
    let found: Args | undefined;
    this.each(state, given, (args) => {
      if (accept(args)) found = [...args];
      return found !== undefined;
    });
    return found;
  }

  /** Arguments that meet the conditions before a move, and with which the effect is that move. */
  explain(move: Move): Args | undefined {
    for (const given of alignments(this.schema, move)) {
      const args = this.first(move.before, given, (full) => produces(this.schema.effect, move, full));
      if (args) return args;
    }
    return undefined;
  }

  private check(stages: readonly Stage[], at: number, state: State, args: number[], visit: Visit): boolean {
    for (const condition of stages[at].checks) if (!holds(condition, state, args)) return false;
    if (at + 1 === stages.length) return visit(args);
    const { source, key, fresh } = stages[at + 1];
    const { level } = state;
    if (!source) {
      const members = level.ofType(this.schema.types[fresh[0]]);
      for (let object = 0; object < members.length; object++) {
        args[fresh[0]] = object;
        if (members[object] && this.check(stages, at + 1, state, args, visit)) return true;
      }
      return false;
    }
    const { predicate, terms } = source;
    const facts = key < 0 ? level.byPredicate[predicate] : level.factsWith(predicate, key, objectOf(terms[key], args));
    for (let next = 0, count = facts.length; next < count; next++) {
      const bound = state.has(facts[next]) && this.bind(terms, fresh, facts[next], state, args);
      if (bound && this.check(stages, at + 1, state, args, visit)) return true;
    }
    return false;
  }

  private bind(terms: readonly number[], fresh: readonly number[], fact: Fact, state: State, args: number[]): boolean {
    for (const parameter of fresh) args[parameter] = fact.objects[terms.indexOf(parameter)];
    for (let at = 0; at < terms.length; at++) if (objectOf(terms[at], args) !== fact.objects[at]) return false;
    for (const parameter of fresh) if (!state.level.ofType(this.schema.types[parameter])[args[parameter]]) return false;
    return true;
  }

  /** `sample` only guides the order. */
  private plan(mask: number, sample: State): Stage[] {
    const { level } = sample;
    const bound = new Set([...this.schema.types.keys()].filter((at) => mask & (1 << at)));
    const free = (term: number): boolean => term >= 0 && !bound.has(term);
    const fanOut = ({ predicate, terms }: Condition): number =>
      (sample.count(predicate) + 0.5) / level.names.length ** terms.filter((term) => !free(term)).length;
    const stages: Stage[] = [];
    let pending = this.conditions;
    const push = (fresh: readonly number[], source?: Condition): void => {
      const key = source?.terms.findIndex((term) => !free(term)) ?? -1;
      for (const parameter of fresh) bound.add(parameter);
      stages.push({ source, key, fresh, checks: pending.filter((one) => one !== source && !one.terms.some(free)) });
      pending = pending.filter(({ terms }) => terms.some(free));
    };
    push([]);
    for (;;) {
      const sources = pending.filter(({ predicate, positive }) => positive && predicate !== EQUALITY);
      const [source] = sources.sort((a, b) => fanOut(a) - fanOut(b));
      const loose = [...Array(this.schema.core).keys(), ...pending.flatMap(({ terms }) => terms)].find(free);
      if (loose === undefined) break;
      push(source ? [...new Set(source.terms.filter(free))] : [loose], source);
    }
    this.plans.set(mask, stages);
    return stages;
  }
}
