/** Goes through the objects or atoms of a step in order, and finds each next one that cannot be taken away. */
import type { Concept } from "../../../evidence/rules/concept.js";
import type { Point } from "../../../evidence/rules/point.js";
import { State } from "../../../lifted/state.js";
import type { Aim } from "./edits.js";
import type { Experiment, Experimenter } from "./experimenter.js";
import { type Pack, stepsOf } from "./pack.js";

const MOST_SCENES = 32;
/** With fewer, single steps find out as much, and cannot mislead. */
const FEWEST_SCENES = 4;

export class Bisection<T> {
  constructor(
    private readonly experimenter: Experimenter,
    private readonly concept: Concept,
    /** The answer that is to stay. */
    private readonly value: boolean,
    private readonly units: readonly T[],
    private readonly without: (some: readonly T[]) => Point,
  ) {}

  /** One step a query. The stride follows the share of units that have mattered (Hwang, 1972). */
  *singly(stays: (point: Point) => Experiment<boolean>): Experiment {
    const removed: T[] = [];
    let [rest, stride, kept] = [this.units, this.units.length, 0];
    while (rest.length > 0) {
      let [low, high] = [0, Math.min(stride, rest.length)];
      if (yield* stays(this.without([...removed, ...rest.slice(0, high)]))) [low, stride] = [high, 2 * stride];
      else {
        while (high - low > 1) {
          const middle = (low + high) >> 1;
          if (yield* stays(this.without([...removed, ...rest.slice(0, middle)]))) low = middle;
          else high = middle;
        }
        kept++;
        stride =
          rest.length === this.units.length ? rest.length - high : Math.ceil((0.5 * (removed.length + low + 1)) / kept);
      }
      removed.push(...rest.slice(0, low));
      rest = rest.slice(high);
    }
  }

  /**
   * Many scenes a query, each with fewer units than the last. Scenes may disturb each other, so the units that it
   * returns are a guess at those that can go. Undefined if there is no room for several scenes.
   */
  *packed(isCandidate: Aim): Experiment<T[] | undefined> {
    const { experimenter } = this;
    const removed: T[] = [];
    // The unit that matters is among the first `within`, if that is known.
    for (let [rest, within] = [this.units, Infinity]; rest.length > 0; ) {
      const span = Math.min(within - 1, rest.length);
      const room = span === 0 ? 0 : this.roomFor(this.without(removed));
      if (span > 0 && (room < FEWEST_SCENES || experimenter.derives)) return undefined;
      const count = Math.min(room, span);
      const cuts = Array.from({ length: count }, (_, at) => Math.ceil(((at + 1) * span) / count));
      const scenes = cuts.map((cut) => this.without([...removed, ...rest.slice(0, cut)]));
      const usable = [...scenes, undefined].findIndex((scene) => !scene || !isCandidate(scene));
      const staying = usable === 0 ? 0 : yield* this.staying(scenes.slice(0, usable));
      if (staying === undefined) return undefined;
      const gone = cuts[staying - 1] ?? 0;
      removed.push(...rest.slice(0, gone));
      within = (cuts[staying] ?? within) - gone;
      rest = rest.slice(within === 1 ? gone + 1 : gone);
      if (within === 1) within = Infinity;
    }
    return removed;
  }

  private roomFor(scene: Point): number {
    const { maxSteps } = this.experimenter;
    const { binding, state } = scene;
    const ownSteps = binding
      .slice(0, this.concept.arity)
      .some((object) => object >= state.instance.vocabulary.constants.size);
    if (!ownSteps && this.concept.kind === "precondition") return 1;
    let [pack, room]: [Pack | undefined, number] = [this.experimenter.emptyPack(scene), 0];
    for (const most = Math.min(MOST_SCENES, ownSteps ? maxSteps() : Infinity); room < most; room++) {
      pack = pack.with(scene, room === 0);
      if (!pack) break;
    }
    return room;
  }

  /** How many of the scenes, from the first on, keep the answer. */
  private *staying(scenes: readonly Point[]): Experiment<number | undefined> {
    const { experimenter, concept, value } = this;
    // A plan ends at its first failure, so the scenes that should run come first.
    const reversed = concept.kind === "precondition" && !value;
    const pack = (reversed ? scenes.toReversed() : scenes).reduce<Pack | undefined>(
      (some, scene) => some?.with(scene, some.size === 0),
      experimenter.emptyPack(),
    );
    if (!pack) return undefined;
    const { state, points } = pack.layout;
    const { steps, stepOf } = stepsOf(points, concept.arity);
    const { answer } = yield { purpose: "learn", query: experimenter.query(state, steps) };
    if (!answer || answer.ended) return undefined;
    if (concept.kind === "precondition") return reversed ? scenes.length - answer.executed : answer.executed;
    const after = State.of(state.instance, answer.state);
    const stays = ({ binding }: Point, at: number): boolean =>
      stepOf[at] < answer.executed &&
      after.has(state.instance.find(concept.predicate, concept.head, binding)) === (value === (concept.kind === "add"));
    return [...points.map(stays), false].indexOf(false);
  }
}
