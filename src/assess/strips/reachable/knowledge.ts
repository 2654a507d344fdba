import type { Step } from "../../../core/atom.js";
import { Belief } from "../../../evidence/strips/belief.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { type Prior, StructuralPrior } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, signOf } from "../../../lifted/candidates.js";
import { type LiftedLiteral, Scope } from "../../../lifted/formula.js";
import type { Binding, ProblemInstance } from "../../../lifted/problem-instance.js";
import { type Clues, cluesFrom, FirstSuccess } from "./first-success.js";
import { Forecast } from "./forecast.js";
import { HazardSearch } from "./hazard-search.js";

/** What is known of one action, ready to be matched against the states of one instance. */
export interface CompiledSchema {
  readonly space: VersionSpace;
  readonly instance: ProblemInstance;
  readonly search: HazardSearch;
  readonly forecast: Forecast;
}

export interface Move {
  readonly schema: CompiledSchema;
  readonly args: Binding;
}

export function stepOf({ schema: { space, instance }, args }: Move): Step {
  return [space.action.name, ...args.map((object) => instance.names[object])];
}

const compiled = new WeakMap<VersionSpace, readonly LiftedLiteral[]>();

/** Each candidate, as a positive literal. */
export function atomsOf(space: VersionSpace): readonly LiftedLiteral[] {
  const known = compiled.get(space);
  if (known) return known;
  const scope = new Scope(space.vocabulary).declare(space.action.parameters);
  const atoms = space.candidates.atoms.map((atom) => scope.literal(atom, true));
  compiled.set(space, atoms);
  return atoms;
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
  readonly first?: FirstSuccess;
}

/** The evidence and the prior as they stand in one round. */
export class Knowledge {
  private readonly actions: Expectation[];
  private readonly schemas = new Map<ProblemInstance, CompiledSchema[]>();

  constructor(evidence: Evidence, prior: Prior, { searchLimit, hopeful }: Outlook) {
    prior.update();
    let clues: Clues | undefined;
    this.actions = [...evidence.spaces.values()]
      .filter(({ successes, failures }) => successes > 0 || failures < searchLimit)
      .flatMap((space) => {
        const counts = (literal: number): boolean =>
          !hopeful || space.successes > 0 || signOf(literal) === 1 || candidateOf(literal) >= space.candidates.count;
        const clauses = space.preconditions.clauses.map(({ suspects }) => suspects.filter(counts));
        if (clauses.some(({ length }) => length === 0)) return [];
        const chances = prior.chances(space).map((chance, literal) => (counts(literal) || chance === 1 ? chance : 0));
        const forecast = new Forecast(space, atomsOf(space));
        // A prior from an old model or from traces knows better than any clue.
        if (space.successes > 0 || !(prior instanceof StructuralPrior))
          return [{ space, hazards: new Belief(space, chances, []).hazards, clauses, forecast }];
        clues ??= cluesFrom(evidence.spaces.values());
        const first = new FirstSuccess(space, chances, clauses, clues);
        return [{ space, hazards: first.hazards, clauses, forecast, first }];
      });
  }

  /** Undefined if its action is left out. */
  moveOf(step: Step, instance: ProblemInstance): Move | undefined {
    const schema = this.schemasIn(instance).find(({ space }) => space.action.name === step[0]);
    return schema && { schema, args: instance.argumentsOf(step) };
  }

  schemasIn(instance: ProblemInstance): readonly CompiledSchema[] {
    const schemas =
      this.schemas.get(instance) ??
      this.actions.map(({ space, hazards, clauses, forecast, first }) => ({
        space,
        instance,
        search: new HazardSearch(atomsOf(space), space.action.parameters, instance, hazards, clauses, first),
        forecast,
      }));
    this.schemas.set(instance, schemas);
    return schemas;
  }
}
