/**
 * Keeps the learner to the claims that bear on some properties. It is shown a copy of the evidence in which every other
 * precondition counts as proved, so it spends no failure on those. Bounds and verdicts come from the real evidence alone.
 */
import type { Query } from "../../../agents/agent.js";
import { atomKey, EQUALS, type Literal } from "../../../core/atom.js";
import type { Model } from "../../../core/model.js";
import { commonSubtype } from "../../../core/types.js";
import type { ObservationLog } from "../../../evidence/log.js";
import { type Observation, without } from "../../../evidence/observation.js";
import type { Citation } from "../../../evidence/proof.js";
import { Belief, chanceOf } from "../../../evidence/strips/belief.js";
import { boundsOf } from "../../../evidence/strips/bounds.js";
import { actionModel } from "../../../evidence/strips/describe.js";
import { openReAdds, requiredAtoms, usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { likelyModel } from "../../../evidence/strips/likely-model.js";
import { OPEN, PROVED } from "../../../evidence/strips/preconditions.js";
import { type Prior, StructuralPrior } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor } from "../../../lifted/candidates.js";
import type { Focus, OpenAction, Topic } from "../../strategy/focus.js";
import type { Strategies } from "../../strategy/strategy.js";
import { bestGuess } from "../drift/carry.js";
import type { DriftGuide } from "../drift/guide.js";
import { DriftPrior } from "../drift/prior.js";
import { stripsStrategies } from "../strategies.js";

const SUPPOSITION: Citation = { trace: "", step: 0 };
/** Within a topic, a precondition this likely is tested only once a counterexample depends on it. */
const LIKELY = 0.8;

export class StripsFocus implements Focus {
  readonly strategies: Strategies;
  /** By action: the candidates that fall under a tracked topic, and those that a tracked claim names. */
  private readonly topical = new Map<string, Set<number>>();
  private readonly named = new Map<string, Set<number>>();
  narrow = true;
  /** Whether the view leaves open the likely preconditions of the actions that are tracked. */
  private spare = false;
  private known?: {
    readonly of: Evidence;
    readonly revision: number;
    readonly evidence: Evidence;
    readonly prior: Prior;
  };

  /** `guide` has a model to guess from. */
  constructor(
    private readonly log: ObservationLog<Evidence>,
    private readonly guide: DriftGuide | undefined,
    private earlier: readonly Observation[],
  ) {
    for (const { name } of log.vocabulary.actions)
      for (const map of [this.topical, this.named]) map.set(name, new Set());
    const strategies = stripsStrategies(log, { view: () => this.view(), priorFor: () => this.priorFor() });
    this.strategies = {
      ...strategies,
      fromAnyState: (settings) => {
        const strategy = strategies.fromAnyState(settings);
        return { ...strategy, learn: (round) => this.withSpareFailure(() => strategy.learn(round)) };
      },
      fromReachableStates: (settings, visited) => {
        // The way to an experiment may need any action, and a supposed precondition would bar it.
        this.trackAll();
        return strategies.fromReachableStates(settings, visited);
      },
    };
  }

  get inherits(): boolean {
    this.current();
    return this.earlier.length > 0;
  }

  bounds(): OpenAction[] | undefined {
    const { evidence, prior } = this.current();
    if (this.log.doubt || this.log.contradicted.size > 0 || evidence.conflicts.length > 0) return undefined;
    return [...evidence.spaces.values()].map((space) => {
      const { hazards } = new Belief(space, prior.chances(space), []);
      const open = [...hazards.keys()].filter((literal) => space.preconditions.status[literal] === OPEN);
      const doubts = open.map((one) => ({ literal: space.candidates.literal(one), chance: chanceOf(hazards[one]) }));
      return { ...boundsOf(space), doubts };
    });
  }

  likely(natural: boolean): Model {
    const { evidence, prior } = this.current();
    const actions = [...evidence.spaces.values()].map((space) => {
      const old = this.guide?.baseline.of(space);
      return actionModel(
        space,
        old && prior instanceof DriftPrior
          ? bestGuess(space, old, prior)
          : likelyModel(space, prior.chances(space), natural),
      );
    });
    return { ...this.log.vocabulary, actions };
  }

  topicOf(action: string, { atom }: Literal): Topic | undefined {
    if (atom[0] === EQUALS) return undefined;
    return { predicate: atom[0], types: typesOf(this.log.evidence.space(action), atom) };
  }

  trackTopic({ predicate, types }: Topic, exceptActions?: ReadonlySet<string>): boolean {
    let grown = false;
    for (const [name, space] of this.log.evidence.spaces) {
      if (exceptActions?.has(name)) continue;
      const own = this.topical.get(name) as Set<number>;
      for (const [candidate, atom] of space.candidates.atoms.entries()) {
        if (atom[0] !== predicate || own.has(candidate)) continue;
        if (!typesOf(space, atom).every((type, at) => commonSubtype(space.vocabulary.types, [type, types[at]])))
          continue;
        own.add(candidate);
        grown = this.narrow;
      }
    }
    return grown;
  }

  trackClaim(action: string, { atom }: Literal): boolean {
    const space = this.log.evidence.space(action);
    const candidate = space.candidates.atoms.findIndex((one) => atomKey(one) === atomKey(atom));
    const own = this.named.get(action) as Set<number>;
    const grown = this.narrow && !own.has(candidate);
    own.add(candidate);
    return grown;
  }

  trackNothing(): void {
    for (const own of [...this.topical.values(), ...this.named.values()]) own.clear();
  }

  trackAll(): boolean {
    const { narrow } = this;
    this.narrow = false;
    return narrow;
  }

  /** A query can end in one failure at no cost. If nothing tracked needs that, it proves what may be needed later. */
  private withSpareFailure(propose: () => Query[]): Query[] {
    const queries = propose();
    if (queries.length === 0 || !this.narrow) return queries;
    const { prior } = this.current();
    const expectsFailure = [...this.view().spaces.values()].some((space) => {
      const chances = prior.chances(this.current().evidence.space(space.action.name));
      return space.successes > 0 && chances.some((one, at) => one >= LIKELY && space.preconditions.status[at] === OPEN);
    });
    if (expectsFailure) return queries;
    this.spare = true;
    const longer = propose();
    this.spare = false;
    return longer.length > 0 ? longer : queries;
  }

  /** Today's evidence together with the earlier, and the prior over that. */
  private current(): { evidence: Evidence; prior: Prior } {
    const { log, known } = this;
    const revision = log.evidence.revision + log.observations.length;
    if (known?.of === log.evidence && known.revision === revision) return known;
    let evidence = this.earlier.length > 0 ? log.supposing("earlier", (copy) => this.recall(copy)) : log.evidence;
    if (evidence.conflicts.length > 0 || log.contradicted.size > 0) [evidence, this.earlier] = [log.evidence, []];
    const prior =
      known?.evidence === evidence ? known.prior : (this.guide?.priorFor(evidence) ?? new StructuralPrior(evidence));
    prior.update();
    this.known = { of: log.evidence, revision, evidence, prior };
    return this.known;
  }

  private recall(copy: Evidence): void {
    for (const observation of this.earlier) {
      const usable = without(observation, (action) => !copy.covers(action));
      if (usable) copy.record(usable);
    }
  }

  private view(): Evidence {
    const { evidence, prior } = this.current();
    if (!this.narrow) return evidence;
    const spaces = [...evidence.spaces.values()];
    const supposed = spaces.map((space) => this.untracked(space, prior.chances(space)));
    const idle = spaces.map(({ action: { name } }) => !this.topical.get(name)?.size && !this.named.get(name)?.size);
    return this.log.supposing(`${this.earlier.length} ${idle} ${supposed.join(" ")}`, (copy) => {
      this.recall(copy);
      for (const [at, space] of [...copy.spaces.values()].entries()) {
        for (const literal of supposed[at]) space.preconditions.fail(Int32Array.of(literal), SUPPOSITION);
        space.propagate();
        // An action that cannot touch what is tracked counts as given up, so no first success is sought for it.
        if (idle[at]) space.failures = Infinity;
      }
    });
  }

  /** None until the action has succeeded, since the search for that must be free. */
  private untracked(space: VersionSpace, chances: Float64Array): number[] {
    if (space.successes === 0) return [];
    const [topical, named] = [this.topical, this.named].map((map) => map.get(space.action.name) as Set<number>);
    const literals = [...space.candidates.atoms.keys()].flatMap((one) => [literalFor(one, 0), literalFor(one, 1)]);
    // Whether a required atom is added back shows only with equal arguments, which a supposed inequality would forbid.
    const reAdds = openReAdds(
      space,
      usualAliasing(space),
      requiredAtoms(space).filter((one) => named.has(one)),
    );
    const merged = new Set(reAdds.flatMap(({ aliasing }) => [...space.candidates.pattern(aliasing.args).violated]));
    return literals.filter((literal) => {
      const candidate = candidateOf(literal);
      // An equality would merge candidates, and so take more for granted than itself.
      if (
        space.preconditions.status[literal] !== OPEN ||
        space.isEquality(literal) ||
        named.has(candidate) ||
        merged.has(literal)
      )
        return false;
      // Under equal arguments, a success may leave both of a candidate's literals open.
      if (space.mayRequire(literal ^ 1) && candidate < space.candidates.count) return false;
      if (this.spare && chances[literal] >= LIKELY && topical.size + named.size > 0) return false;
      // What a step does to an atom that all steps share decides how many of them fit in a query.
      const wanted = topical.has(candidate) || space.candidates.shared.includes(candidate);
      return !wanted || chances[literal] >= LIKELY;
    });
  }

  /** The chances of the real evidence, since a prior that learned from the suppositions would expect everything. */
  private priorFor(): Prior {
    const real = ({ action }: VersionSpace): VersionSpace => this.current().evidence.space(action.name);
    return {
      update() {},
      chances: (space) => {
        const chances = this.current().prior.chances(real(space));
        return chances.map((chance, literal) => (space.preconditions.status[literal] === PROVED ? 1 : chance));
      },
      predictions: (space) => this.current().prior.predictions?.(real(space)) ?? [],
    };
  }
}

function typesOf({ action, vocabulary }: VersionSpace, [, ...terms]: Literal["atom"]): string[] {
  return terms.map(
    (term) => action.parameters.find(({ name }) => name === term)?.type ?? (vocabulary.constants.get(term) as string),
  );
}
