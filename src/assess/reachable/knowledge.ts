import type { Step } from "../../core/atom.js";
import { candidateOf, signOf } from "../../evidence/candidates.js";
import type { Evidence } from "../../evidence/evidence.js";
import type { VersionSpace } from "../../evidence/version-space.js";
import { Belief } from "../learn/belief.js";
import type { Prior } from "../learn/prior.js";
import { Forecast } from "./forecast.js";
import { Binder, Matcher } from "./matcher.js";
import type { World } from "./world.js";

/** What is known of one action, ready to be matched against the states of one world. */
export interface Skill {
  readonly matcher: Matcher;
  readonly forecast: Forecast;
}

export interface Move {
  readonly skill: Skill;
  readonly terms: Int32Array;
}

export function moveOf(skill: Skill): Move {
  return { skill, terms: skill.matcher.binder.terms.slice() };
}

export function stepOf({ skill, terms }: Move): Step {
  const { space, world, domains } = skill.matcher.binder;
  return [space.action.name, ...domains.map((_, slot) => world.names[terms[slot]])];
}

/** A move in the loaded state: its hazard, how many of its effects are unknown, and the known ones. */
export function judge({ skill: { matcher, forecast }, terms }: Move): {
  hazard: number;
  unknown: number;
  changes: number[];
} {
  matcher.binder.terms.set(terms);
  const hazard = matcher.hazard();
  if (hazard === Infinity) return { hazard, unknown: 0, changes: [] };
  return { hazard, unknown: forecast.run(matcher.binder), changes: forecast.changes };
}

const binders = new WeakMap<VersionSpace, Map<World, Binder>>();

export function binderOf(space: VersionSpace, world: World): Binder {
  const known = binders.get(space) ?? new Map<World, Binder>();
  const binder = known.get(world) ?? new Binder(world, space);
  binders.set(space, known.set(world, binder));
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
  private readonly skills = new Map<World, Skill[]>();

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

  skillsIn(world: World): readonly Skill[] {
    const skills =
      this.skills.get(world) ??
      this.actions.map(({ space, hazards, clauses, forecast }) => ({
        matcher: new Matcher(binderOf(space, world), hazards, clauses),
        forecast,
      }));
    this.skills.set(world, skills);
    return skills;
  }
}
