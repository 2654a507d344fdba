import type { Step } from "../../../core/atom.js";
import { Belief } from "../../../evidence/strips/belief.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Prior } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, signOf } from "../../../lifted/candidates.js";
import type { Instance } from "../../../lifted/instance.js";
import { Forecast } from "./forecast.js";
import { Binder, Matcher } from "./matcher.js";

/** What is known of one action, ready to be matched against the states of one instance. */
export interface CompiledSchema {
  readonly matcher: Matcher;
  readonly forecast: Forecast;
}

export interface Move {
  readonly schema: CompiledSchema;
  readonly terms: Int32Array;
}

export function moveOf(schema: CompiledSchema): Move {
  return { schema, terms: schema.matcher.binder.terms.slice() };
}

export function stepOf({ schema, terms }: Move): Step {
  const { space, instance, domains } = schema.matcher.binder;
  return [space.action.name, ...domains.map((_, slot) => instance.names[terms[slot]])];
}

/** A move in the loaded state: its hazard, how many of its effects are unknown, and the known ones. */
export function judge({ schema: { matcher, forecast }, terms }: Move): {
  hazard: number;
  unknown: number;
  changes: number[];
} {
  matcher.binder.terms.set(terms);
  const hazard = matcher.hazard();
  if (hazard === Infinity) return { hazard, unknown: 0, changes: [] };
  return { hazard, unknown: forecast.run(matcher.binder), changes: forecast.changes };
}

const binders = new WeakMap<VersionSpace, Map<Instance, Binder>>();

export function binderOf(space: VersionSpace, instance: Instance): Binder {
  const known = binders.get(space) ?? new Map<Instance, Binder>();
  const binder = known.get(instance) ?? new Binder(instance, space);
  binders.set(space, known.set(instance, binder));
  return binder;
}

export interface Outlook {
  /** An action that has failed this often and never succeeded is left out. */
  readonly searchLimit: number;
  /** Look for first successes as if no precondition were negative: one failure then rules out many states. */
  readonly hopeful?: boolean;
}

interface Expectation {
  readonly space: VersionSpace;
  readonly hazards: Float64Array;
  readonly clauses: readonly (readonly number[])[];
  readonly forecast: Forecast;
}

/** The evidence and the prior as they stand in one round. */
export class Knowledge {
  private readonly actions: Expectation[];
  private readonly schemas = new Map<Instance, CompiledSchema[]>();

  constructor(evidence: Evidence, prior: Prior, { searchLimit, hopeful }: Outlook) {
    prior.update();
    this.actions = [...evidence.spaces.values()]
      .filter(({ successes, failures }) => successes > 0 || failures < searchLimit)
      .flatMap((space) => {
        const counts = (literal: number): boolean =>
          !hopeful || space.successes > 0 || signOf(literal) === 1 || candidateOf(literal) >= space.candidates.count;
        const clauses = space.preconditions.clauses.map(({ suspects }) => suspects.filter(counts));
        if (clauses.some(({ length }) => length === 0)) return [];
        const chances = prior.chances(space).map((chance, literal) => (counts(literal) || chance === 1 ? chance : 0));
        return [{ space, hazards: new Belief(space, chances, []).hazards, clauses, forecast: new Forecast() }];
      });
  }

  schemasIn(instance: Instance): readonly CompiledSchema[] {
    const schemas =
      this.schemas.get(instance) ??
      this.actions.map(({ space, hazards, clauses, forecast }) => ({
        matcher: new Matcher(binderOf(space, instance), hazards, clauses),
        forecast,
      }));
    this.schemas.set(instance, schemas);
    return schemas;
  }
}
