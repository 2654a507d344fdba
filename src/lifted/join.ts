/** Compiles a conjunction to nested loops: the most selective atom first, and each test as soon as its terms are bound. */
import { EQUALITY, type Formula, isLiteral, type LiftedLiteral, literalHolds } from "./formula.js";
import { type Binding, objectOf } from "./problem-instance.js";
import type { State } from "./state.js";

/** Returns true to stop. The binding is reused, and goes on past the variables asked for, so copy what you keep. */
export type Visit = (binding: Binding) => boolean;

/** Writes into `binding`. Returns true if it was stopped or, where nothing is visited, if there is a match. */
export type Join = (state: State, binding: number[], visit: Visit) => boolean;

/** How many more values the loops may try. Once it is negative, they give up and their result means nothing. */
export interface Effort {
  left: number;
}

const FOUND: Join = () => true;
const VISIT: Join = (_, binding, visit) => visit(binding);

export class JoinPlanner {
  constructor(
    private readonly types: readonly string[],
    /** Guides only the order of the loops. */
    private readonly sample: State,
    private readonly effort: Effort,
  ) {}

  /** Visits each way to bind the `open` variables that meets the parts. All their other variables are bound. */
  all(parts: readonly Formula[], open: readonly number[]): Join {
    const [closed, pending] = split(parts, open);
    const rest = open.length === 0 ? VISIT : this.loop(pending, open, (...left) => this.all(...left));
    return both(this.tests(closed), rest);
  }

  /** Tests whether there is one. Parts that share no open variable are searched apart, which saves a cross product. */
  some(parts: readonly Formula[], open: readonly number[]): Join {
    let [closed, pending] = split(parts, open);
    let join = this.tests(closed);
    for (let left = open; left.length > 0; ) {
      const linked = [left[0]];
      for (const variable of linked) {
        for (const { terms } of pending) {
          if (!terms.includes(variable)) continue;
          for (const term of terms) if (left.includes(term) && !linked.includes(term)) linked.push(term);
        }
      }
      const [others, own] = split(pending, linked);
      const search = this.loop(own, linked, (...rest) => this.some(...rest));
      join = both(join, search);
      pending = others;
      left = left.filter((variable) => !linked.includes(variable));
    }
    return join;
  }

  /** Literals first, as they cost least. */
  private tests(parts: readonly Formula[]): Join {
    const literals = parts.filter(isLiteral);
    let join: Join = FOUND;
    if (literals.length > 0) {
      join = (state, binding) => {
        for (let at = 0; at < literals.length; at++) if (!literalHolds(literals[at], state, binding)) return false;
        return true;
      };
    }
    for (const part of parts) {
      if (isLiteral(part)) continue;
      const some = this.some(part.parts, part.variables);
      join = both(join, part.positive ? some : (state, binding, visit) => !some(state, binding, visit));
    }
    return join;
  }

  /** Binds at least one variable: by an equality, from the facts of a positive literal, or to each object of its type. */
  private loop(
    parts: readonly Formula[],
    open: readonly number[],
    rest: (parts: readonly Formula[], open: readonly number[]) => Join,
  ): Join {
    for (const part of parts) {
      if (!isLiteral(part) || !part.positive || part.predicate !== EQUALITY) continue;
      const [variable, term] = open.includes(part.terms[0]) ? part.terms : part.terms.toReversed();
      if (open.includes(term)) continue;
      const next = rest(
        parts.filter((other) => other !== part),
        open.filter((other) => other !== variable),
      );
      return asEqual(variable, this.types[variable], term, next);
    }
    let source: LiftedLiteral | undefined;
    let least = Infinity;
    for (const part of parts) {
      if (!isLiteral(part) || !part.positive || part.predicate === EQUALITY) continue;
      let bound = 0;
      for (const term of part.terms) if (!open.includes(term)) bound++;
      const fanOut =
        (this.sample.factsOf(part.predicate).length + 0.5) / (this.sample.instance.names.length || 1) ** bound;
      if (fanOut < least) [source, least] = [part, fanOut];
    }
    if (!source) return overObjects(open[0], this.types[open[0]], rest(parts, open.slice(1)), this.effort);
    const { terms } = source;
    const next = rest(
      parts.filter((part) => part !== source),
      open.filter((variable) => !terms.includes(variable)),
    );
    const binds = terms.map((term, at) => (open.includes(term) && terms.indexOf(term) === at ? this.types[term] : ""));
    const key = terms.findIndex((term) => !open.includes(term));
    return overFacts(source, binds, key, next, this.effort);
  }
}

/** The parts without any of the variables, and those with one. */
function split(parts: readonly Formula[], variables: readonly number[]): [Formula[], Formula[]] {
  const halves: [Formula[], Formula[]] = [[], []];
  for (const part of parts) halves[Number(part.terms.some((term) => variables.includes(term)))].push(part);
  return halves;
}

function both(first: Join, second: Join): Join {
  if (first === FOUND) return second;
  return (state, binding, visit) => first(state, binding, visit) && second(state, binding, visit);
}

function asEqual(variable: number, type: string, term: number, next: Join): Join {
  return (state, binding, visit) => {
    binding[variable] = objectOf(term, binding);
    return state.instance.ofType(type).flags[binding[variable]] > 0 && next(state, binding, visit);
  };
}

function overObjects(variable: number, type: string, next: Join, effort: Effort): Join {
  return (state, binding, visit) => {
    const { members } = state.instance.ofType(type);
    for (let at = 0; at < members.length && --effort.left >= 0; at++) {
      binding[variable] = members[at];
      if (next(state, binding, visit)) return true;
    }
    return false;
  };
}

/** `binds` has the variable's type at each position that binds one. `key` is a position bound beforehand, or -1. */
function overFacts(
  { predicate, terms }: LiftedLiteral,
  binds: readonly string[],
  key: number,
  next: Join,
  effort: Effort,
): Join {
  return (state, binding, visit) => {
    const { instance } = state;
    let facts = state.factsOf(predicate);
    if (key >= 0 && facts.length > 2) {
      // The instance's index is shared by all its states, so it may be the longer list.
      const indexed = instance.factsWith(predicate, key, objectOf(terms[key], binding));
      if (indexed.length < facts.length) facts = indexed;
    }
    for (let at = 0, count = facts.length; at < count; at++) {
      const { objects } = facts[at];
      if ((key >= 0 && objects[key] !== objectOf(terms[key], binding)) || !state.has(facts[at])) continue;
      if (--effort.left < 0) break;
      let position = 0;
      for (; position < terms.length; position++) {
        const object = objects[position];
        if (binds[position] === "") {
          if (objectOf(terms[position], binding) !== object) break;
        } else if (instance.ofType(binds[position]).flags[object]) binding[terms[position]] = object;
        else break;
      }
      if (position === terms.length && next(state, binding, visit)) return true;
    }
    return false;
  };
}
