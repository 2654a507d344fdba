/** Chooses the next question by expected information gain. Choosing changes nothing, so a resumed run chooses alike. */
import type { Atom } from "../../../core/atom.js";
import { isWellTyped } from "../../../core/typing.js";
import type { ActionFeatures } from "../features.js";
import type { Tracker } from "../tracker.js";
import { gainOf } from "./gain.js";
import { type Probe, stepProbe, walkProbes } from "./probes.js";
import { relevanceOf } from "./relevance.js";
import { Walker } from "./walk.js";

/** By default a question must be worth this many observations' drift: the fewer, the more its feature matters. */
const [LEAST_PATIENCE, MOST_PATIENCE] = [10, 50];
/** A feature that is wrong with this probability needs only the least patience, whatever it matters. */
const NOTABLE = 0.01;
/** Less doubt than this is rounding, and more is always worth a question. */
const [NEGLIGIBLE, GRAVE] = [1e-7, 0.1];

/** In bits. */
const URGENT = 0.1;

export class Questioner {
  private readonly gain: (chance: number) => number;
  private known?: { readonly accepted: Uint8Array; readonly walker: Walker; relevance?: Float64Array };

  /** `minGain` is in bits. */
  constructor(
    private readonly tracker: Tracker,
    private readonly minGain?: number,
  ) {
    this.gain = gainOf(tracker.settings.noise);
  }

  /** The feature to ask a person about, if any is uncertain enough. None is asked twice after one observation. */
  feature(): number | undefined {
    const { features, filter, drift, restUntil, counts, settings } = this.tracker;
    const open = features.all.filter((feature) => restUntil[feature] <= counts.observations);
    const relevance = settings.proposal === "repair" ? this.relevance() : undefined;
    let [best, most]: [number | undefined, number] = [undefined, 0];
    for (const feature of open) {
      const [probability, weight] = [filter.probability(feature), relevance?.[feature] ?? 1];
      const doubt = Math.min(probability, 1 - probability);
      const patience = doubt > NOTABLE ? LEAST_PATIENCE : Math.min(LEAST_PATIENCE / weight, MOST_PATIENCE);
      if (this.minGain === undefined && doubt < bounded(patience * drift.hazard(feature))) continue;
      const gain = this.gain(doubt);
      if (gain > (this.minGain ?? 0) && gain * weight > most) [best, most] = [feature, gain * weight];
    }
    if (best !== undefined || relevance || this.minGain !== undefined) return best;
    // Marshal's proposals keep no doubt that their particles do not show, so they probe the features in turn.
    for (const feature of open) if (best === undefined || restUntil[feature] < restUntil[best]) best = feature;
    return best;
  }

  /** The query to put to an agent, if any is worth it. After a refusal, every query starts in the initial state. */
  probe(anyState: boolean): Probe | undefined {
    const { features, filter, problem, counts, settings } = this.tracker;
    const [{ walker }, random] = [this.model(), this.tracker.random("probe")];
    const admits = (atom: Atom): boolean =>
      isWellTyped(features.start, atom, (one) => problem.objects.get(one) as string);
    const outlook = { chance: filter.sample(random()), gain: this.gain, init: problem.init, admits, random };
    const probes =
      anyState && counts.refusals === 0
        ? [...features.actions.values()].flatMap((owner, index) =>
            [true, false].flatMap((distinct) => {
              const args = walker.arguments(walker.model.actions[index], distinct, random);
              return args ? [stepProbe(owner, args, outlook, this.daring(owner, index))] : [];
            }),
          )
        : walkProbes(walker, (plan) => this.tracker.validity(plan), outlook);
    // Particles cannot hold every combination of open cases in many actions, so one is closed before another opens.
    const urgent = probes.filter(({ plan, gain }) => gain > URGENT && this.hasOpenCase(plan[0][0]));
    const best = (urgent.length > 0 ? urgent : probes).toSorted((one, other) => other.gain - one.gain).at(0);
    // One query tests about half of what could happen to an action.
    const overdue = bounded((LEAST_PATIENCE * settings.drift) / (2 * features.actions.size));
    if (best && best.gain > (this.minGain ?? this.gain(overdue))) return best;
    const blind = settings.proposal !== "repair" && this.minGain === undefined;
    return blind ? probes[Math.floor(random() * probes.length)] : undefined;
  }

  private hasOpenCase(action: string): boolean {
    const { features, filter } = this.tracker;
    const own = features.actions.get(action)?.features ?? [];
    return own.some((feature) => Math.abs(filter.population.shares[feature] - 0.5) < 0.47);
  }

  /** An action of a bare vocabulary needs a success first, and then small steps: a failure may have many causes. */
  private daring({ action }: ActionFeatures, index: number): number {
    const { features, successes } = this.tracker;
    if (!features.bare || this.hasOpenCase(action.name)) return 0.5;
    return successes[index] > 0 ? 0.25 : 0;
  }

  private model(): NonNullable<Questioner["known"]> {
    const { features, problem, drift } = this.tracker;
    if (!this.known?.accepted.every((bit, feature) => bit === drift.accepted[feature]))
      this.known = { accepted: drift.accepted.slice(), walker: new Walker(features.modelOf(drift.accepted), problem) };
    return this.known;
  }

  private relevance(): Float64Array {
    const { drift, compiler } = this.tracker;
    const known = this.model();
    known.relevance ??= relevanceOf(known.accepted, known.walker, compiler);
    // Walks in a model that is not yet known say nothing of what matters.
    return this.tracker.features.bare
      ? known.relevance.map((weight, at) => (drift.unknown[at] ? 1 : weight))
      : known.relevance;
  }
}

const bounded = (doubt: number): number => Math.max(NEGLIGIBLE, Math.min(GRAVE, doubt));
