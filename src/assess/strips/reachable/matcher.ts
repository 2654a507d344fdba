/**
 * Lists the arguments with which an action is not known to fail in the loaded state. It binds one parameter at a
 * time, adds up the hazards of the literals violated so far, and backs up once they are too high or hold a clause.
 */
import { EQUALS } from "../../../core/atom.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, violatedBy } from "../../../lifted/candidates.js";
import type { Instance, Layout } from "../../../lifted/instance.js";

/** A candidate in one instance: the positions of its terms, and no layout if it is an equality. */
interface Template {
  readonly candidate: number;
  readonly slots: readonly number[];
  readonly layout: Layout | undefined;
}

/** What can be checked once one more parameter is bound. The first level binds none. */
interface Depth {
  readonly slot: number;
  readonly objects: readonly number[];
  readonly templates: readonly Template[];
  readonly clauses: (readonly number[])[];
}

export interface Visitor {
  /** The highest hazard of interest. It may fall during the search. */
  readonly ceiling: number;
  /** Called with the arguments in `terms`. */
  visit(hazard: number, violations: number): void;
}

/** An action in one instance. `terms` holds its arguments, then the constants. */
export class Binder {
  readonly terms: Int32Array;
  readonly templates: readonly Template[];
  readonly domains: readonly (readonly number[])[];

  constructor(
    readonly instance: Instance,
    readonly space: VersionSpace,
  ) {
    const { parameters } = space.action;
    const names = [...parameters.map(({ name }) => name), ...space.vocabulary.constants.keys()];
    this.terms = Int32Array.from(names, (name, at) => (at < parameters.length ? 0 : instance.number(name)));
    this.domains = parameters.map(({ type }) => instance.ofType(type));
    this.templates = space.candidates.atoms.map(([predicate, ...terms], candidate) => ({
      candidate,
      slots: terms.map((term) => names.indexOf(term)),
      layout: predicate === EQUALS ? undefined : instance.layouts.get(predicate),
    }));
  }

  atom({ slots, layout }: Template): number {
    const { offset, strides } = layout as Layout;
    let atom = offset;
    for (let at = 0; at < slots.length; at++) atom += strides[at][this.terms[slots[at]]];
    return atom;
  }

  value(template: Template): Bit {
    if (template.layout) return this.instance.truth[this.atom(template)] as Bit;
    return this.terms[template.slots[0]] === this.terms[template.slots[1]] ? 1 : 0;
  }
}

export class Matcher {
  /** How many partial bindings have been tried: a measure of work that is the same on every machine. */
  work = 0;
  private readonly levels: Depth[] = [];
  private readonly values: Uint8Array;
  private limit = 0;
  private violations = 0;

  constructor(
    readonly binder: Binder,
    private readonly hazards: Float64Array,
    clauses: readonly (readonly number[])[],
  ) {
    this.values = new Uint8Array(binder.templates.length);
    const weight = ({ candidate }: Template): number =>
      Math.min(5, hazards[2 * candidate] + hazards[2 * candidate + 1]);
    let templates = binder.templates.filter((one) => weight(one) > 0).sort((a, b) => weight(b) - weight(a));
    const unbound = new Set(binder.domains.keys());
    const closedBy = (slot: number): Template[] =>
      templates.filter(({ slots }) => slots.every((one) => one === slot || !unbound.has(one)));
    // The most constrained parameter first. An atom with others still to bind counts for less.
    const urgency = (slot: number): number =>
      templates.reduce((sum, one) => {
        const left = one.slots.filter((other) => other !== slot && unbound.has(other)).length;
        return one.slots.includes(slot) ? sum + weight(one) / 8 ** left : sum;
      }, 0.01) / Math.log(1 + binder.domains[slot].length);
    const depths = new Map<number, number>();
    for (let slot: number | undefined = -1; slot !== undefined; ) {
      const closed = closedBy(slot);
      for (const { candidate } of closed) depths.set(candidate, this.levels.length);
      this.levels.push({ slot, objects: binder.domains[slot] ?? [], templates: closed, clauses: [] });
      templates = templates.filter(({ candidate }) => !depths.has(candidate));
      unbound.delete(slot);
      slot = [...unbound].sort((a, b) => urgency(b) - urgency(a)).at(0);
    }
    for (const clause of clauses) {
      const last = clause.reduce((depth, literal) => Math.max(depth, depths.get(candidateOf(literal)) ?? 0), 0);
      this.levels[last].clauses.push(clause);
    }
  }

  /** Returns false if it stopped after `effort`, with arguments left to try. `turn` varies the order of the objects. */
  search(visitor: Visitor, effort: number, turn: number): boolean {
    this.limit = this.work + effort;
    this.violations = 0;
    const hazard = this.check(this.levels[0], 0, visitor.ceiling);
    if (hazard < Infinity) this.extend(1, hazard, visitor, turn);
    return this.work < this.limit;
  }

  /** The hazard of the arguments in `terms`; infinite if they are known to fail. */
  hazard(): number {
    let hazard = 0;
    for (const level of this.levels) if (hazard < Infinity) hazard = this.check(level, hazard, Number.MAX_VALUE);
    return hazard;
  }

  private extend(depth: number, hazard: number, visitor: Visitor, turn: number): void {
    const { violations } = this;
    if (depth === this.levels.length) {
      visitor.visit(hazard, violations);
      return;
    }
    const level = this.levels[depth];
    const { slot, objects } = level;
    const { terms } = this.binder;
    let later: { object: number; hazard: number }[] | undefined;
    let next = (turn * depth) % objects.length;
    for (let at = 0; at < objects.length && this.work < this.limit; at++) {
      const object = objects[next++];
      if (next === objects.length) next = 0;
      terms[slot] = object;
      this.violations = violations;
      this.work++;
      const sum = this.check(level, hazard, visitor.ceiling);
      if (sum === hazard) this.extend(depth + 1, sum, visitor, turn);
      else if (sum < Infinity) {
        later ??= [];
        later.push({ object, hazard: sum });
      }
    }
    if (!later) return;
    for (const { object, hazard: least } of later.sort((a, b) => a.hazard - b.hazard)) {
      if (least > visitor.ceiling || this.work >= this.limit) continue;
      terms[slot] = object;
      this.violations = violations;
      const sum = this.check(level, hazard, visitor.ceiling);
      if (sum < Infinity) this.extend(depth + 1, sum, visitor, turn);
    }
  }

  private check({ templates, clauses }: Depth, before: number, ceiling: number): number {
    const { binder, hazards, values } = this;
    let hazard = before;
    for (let at = 0; at < templates.length; at++) {
      const { candidate } = templates[at];
      values[candidate] = binder.value(templates[at]);
      const added = hazards[violatedBy(candidate, values[candidate])];
      if (added === 0) continue;
      hazard += added;
      this.violations++;
      if (hazard > ceiling) return Infinity;
    }
    if (hazard === before) return hazard;
    for (const clause of clauses) {
      let at = 0;
      while (at < clause.length && values[clause[at] >> 1] !== (clause[at] & 1)) at++;
      if (at === clause.length) return Infinity;
    }
    return hazard;
  }
}
