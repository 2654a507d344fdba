/**
 * Lists the arguments with which an action is not known to fail in a state. It binds one parameter at a time,
 * adds up the hazards of the literals violated so far, and backs up once they are too high or hold a clause.
 */
import type { Parameter } from "../../../core/vocabulary.js";
import { candidateOf, signOf, violatedBy } from "../../../lifted/candidates.js";
import { type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { Binding, ProblemInstance } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { FirstSuccess } from "./first-success.js";
import { bitAt, Valuation, wordsFor } from "./valuation.js";

interface Template {
  readonly candidate: number;
  readonly atom: LiftedLiteral;
}

/** What can be checked once one more parameter is bound. The first binds none. */
interface Stage {
  readonly slot: number;
  readonly objects: readonly number[];
  readonly templates: readonly Template[];
  readonly valuation: Valuation;
  /** The first of its words in `values`. */
  readonly start: number;
  /** Each is a list of triples: a word of `values`, a mask, and the bits under it that violate the clause. */
  readonly clauses: (readonly number[])[];
}

export interface Visitor {
  /** The highest hazard of interest. It may fall during the search. */
  readonly ceiling: number;
  /** `args` is reused, so copy it to keep it. */
  visit(args: Binding, hazard: number, violations: number): void;
}

export class HazardSearch {
  /** How many partial bindings have been tried: a measure of work that is the same on every machine. */
  work = 0;
  /** How many atoms those had to look up, at most. */
  lookups = 0;
  private readonly stages: Stage[] = [];
  /** The values of the templates, stage after stage. The first word is for the other candidates, and stays 0. */
  private readonly values: Int32Array;
  /** Each candidate's place in `values`. */
  private readonly places: number[];
  /** For each word of `values`, the places that add to the hazard if false, and those that do if true. */
  private readonly hazardous: number[] = [0, 0];
  private readonly holds = (candidate: number): boolean => bitAt(this.values, this.places[candidate]) === 1;
  private readonly args: number[];
  private limit = 0;
  private violations = 0;

  constructor(
    /** Each candidate, as a positive literal. */
    atoms: readonly LiftedLiteral[],
    parameters: readonly Parameter[],
    instance: ProblemInstance,
    private readonly hazards: Float64Array,
    clauses: readonly (readonly number[])[],
    /** For an action that has never succeeded. */
    private readonly first?: FirstSuccess,
  ) {
    const domains = parameters.map(({ type }) => instance.ofType(type).members);
    this.args = domains.map(() => 0);
    this.places = atoms.map(() => 0);
    const weight = ({ candidate }: Template): number =>
      Math.min(5, hazards[2 * candidate] + hazards[2 * candidate + 1]);
    let templates = atoms
      .map((atom, candidate) => ({ candidate, atom }))
      .filter((one) => weight(one) > 0)
      .sort((a, b) => weight(b) - weight(a));
    const unbound = new Set(domains.keys());
    const closedBy = (slot: number): Template[] =>
      templates.filter(({ atom }) => atom.terms.every((one) => one === slot || !unbound.has(one)));
    // The most constrained parameter first. An atom with others still to bind counts for less.
    const urgency = (slot: number): number =>
      templates.reduce((sum, one) => {
        const left = one.atom.terms.filter((other) => other !== slot && unbound.has(other)).length;
        return one.atom.terms.includes(slot) ? sum + weight(one) / 8 ** left : sum;
      }, 0.01) / Math.log(1 + domains[slot].length);
    const depths = new Map<number, number>();
    for (let slot: number | undefined = -1; slot !== undefined; ) {
      const closed = closedBy(slot);
      for (const { candidate } of closed) depths.set(candidate, this.stages.length);
      this.addStage(slot, domains[slot] ?? [], closed, instance);
      templates = templates.filter(({ candidate }) => !depths.has(candidate));
      unbound.delete(slot);
      slot = [...unbound].sort((a, b) => urgency(b) - urgency(a)).at(0);
    }
    this.values = new Int32Array(this.hazardous.length / 2);
    for (const clause of clauses) {
      const last = clause.reduce((depth, literal) => Math.max(depth, depths.get(candidateOf(literal)) ?? 0), 0);
      this.stages[last].clauses.push(this.masksOf(clause));
    }
  }

  /** Returns false if it stopped after `effort`, with arguments left to try. `turn` varies the order of the objects. */
  run(state: State, visitor: Visitor, effort: number, turn: number): boolean {
    this.limit = this.work + effort;
    this.violations = 0;
    const hazard = this.check(state, this.stages[0], this.first?.base ?? 0, visitor.ceiling);
    if (hazard < Infinity) this.extend(state, 1, hazard, visitor, turn);
    return this.work < this.limit;
  }

  /** The hazard of one step; infinite if it is known to fail. */
  hazard(state: State, args: Binding): number {
    for (let at = 0; at < args.length; at++) this.args[at] = args[at];
    let hazard = this.first?.base ?? 0;
    for (const stage of this.stages) if (hazard < Infinity) hazard = this.check(state, stage, hazard, Number.MAX_VALUE);
    return this.whole(hazard);
  }

  private addStage(slot: number, objects: readonly number[], templates: Template[], instance: ProblemInstance): void {
    const { hazardous, hazards } = this;
    const start = hazardous.length / 2;
    for (let word = 0; word < wordsFor(templates.length); word++) hazardous.push(0, 0);
    templates.forEach(({ candidate }, at) => {
      this.places[candidate] = 32 * start + at;
      for (let value = 0; value < 2; value++)
        if (hazards[violatedBy(candidate, value)] !== 0) hazardous[2 * (start + (at >> 5)) + value] |= 1 << at;
    });
    const valuation = new Valuation(
      templates.map(({ atom }) => atom),
      instance,
    );
    this.stages.push({ slot, objects, templates, valuation, start, clauses: [] });
  }

  private masksOf(clause: readonly number[]): number[] {
    const triples: number[] = [];
    for (const literal of clause) {
      const place = this.places[candidateOf(literal)];
      let at = 0;
      while (at < triples.length && triples[at] !== place >> 5) at += 3;
      if (at === triples.length) triples.push(place >> 5, 0, 0);
      triples[at + 1] |= 1 << place;
      if (signOf(literal) === 0) triples[at + 2] |= 1 << place;
    }
    return triples;
  }

  private whole(hazard: number): number {
    return this.first && hazard < Infinity ? this.first.hazard(hazard, this.holds) : hazard;
  }

  private extend(state: State, depth: number, hazard: number, visitor: Visitor, turn: number): void {
    const { violations } = this;
    if (depth === this.stages.length) {
      visitor.visit(this.args, this.whole(hazard), violations);
      return;
    }
    const stage = this.stages[depth];
    const { slot, objects } = stage;
    const { args } = this;
    let later: { object: number; hazard: number }[] | undefined;
    let next = (turn * depth) % objects.length;
    for (let at = 0; at < objects.length && this.work < this.limit; at++) {
      const object = objects[next++];
      if (next === objects.length) next = 0;
      args[slot] = object;
      this.violations = violations;
      this.work++;
      this.lookups += stage.templates.length;
      const sum = this.check(state, stage, hazard, visitor.ceiling);
      if (sum === hazard) this.extend(state, depth + 1, sum, visitor, turn);
      else if (sum < Infinity) {
        later ??= [];
        later.push({ object, hazard: sum });
      }
    }
    if (!later) return;
    for (const { object, hazard: least } of later.sort((a, b) => a.hazard - b.hazard)) {
      if (least > visitor.ceiling || this.work >= this.limit) continue;
      args[slot] = object;
      this.violations = violations;
      const sum = this.check(state, stage, hazard, visitor.ceiling);
      if (sum < Infinity) this.extend(state, depth + 1, sum, visitor, turn);
    }
  }

  private check(
    state: State,
    { templates, valuation, start, clauses }: Stage,
    before: number,
    ceiling: number,
  ): number {
    if (templates.length === 0) return before;
    const { args, hazards, values, hazardous } = this;
    // The weightiest atom alone rules out most objects.
    const { candidate, atom } = templates[0];
    const most = hazards[violatedBy(candidate, literalHolds(atom, state, args) ? 1 : 0)];
    if (most !== 0 && before + most > ceiling) return Infinity;
    valuation.read(state, args, values, start);
    let hazard = before;
    for (let word = 0; word < valuation.words; word++) {
      const bits = values[start + word];
      let violated = (~bits & hazardous[2 * (start + word)]) | (bits & hazardous[2 * (start + word) + 1]);
      for (; violated !== 0; violated &= violated - 1) {
        const at = 31 - Math.clz32(violated & -violated);
        hazard += hazards[violatedBy(templates[32 * word + at].candidate, (bits >>> at) & 1)];
        this.violations++;
        if (hazard > ceiling) return Infinity;
      }
    }
    if (hazard === before) return hazard;
    for (const clause of clauses) {
      let at = 0;
      while (at < clause.length && (values[clause[at]] & clause[at + 1]) === clause[at + 2]) at += 3;
      if (at === clause.length) return Infinity;
    }
    return hazard;
  }
}
