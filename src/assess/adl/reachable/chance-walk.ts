/**
 * Actions that work by chance have no rules to plan with, but they may still lead to states in which the others can be
 * tried. So this walks toward the nearest of the steps that it has taken least often, by where steps have led before.
 */
import type { Step } from "../../../core/atom.js";
import { pick, type Random, shuffled } from "../../../core/random.js";
import type { Signature } from "../../../core/vocabulary.js";
import type { State } from "../../../lifted/state.js";
import { colouringOf } from "../../strategy/colouring.js";
import type { VisitedState } from "../../strategy/visited-states.js";

const MOST_STEPS = 800;
/** It ends sooner if so many in a row lead to no new kind of object. */
const PATIENCE = 300;
/** A step that went astray has not shown where it mostly leads, so each is taken so often. */
const ROUNDS = 3;
/** For each state and action. */
export const MOST_CHOICES = 3;

interface Edge {
  readonly step: Step;
  taken: number;
  /** For each state that it has led to, the edges there. */
  readonly outcomes: Set<Edge[]>;
}

export class ChanceWalk {
  private steps = 0;
  private lastNews = 0;
  private last?: Edge;
  private readonly colours = new Set<number>();
  private readonly edges = new Map<string, Edge[]>();

  /** `choices` are the steps to take from a state. */
  constructor(private readonly choices: (place: VisitedState, random: Random) => Step[]) {}

  /** Tells it where the agent is after the last query: nowhere, if the episode has ended. */
  arrive(place: VisitedState | undefined, random: Random): void {
    if (this.last && place) this.last.outcomes.add(this.edgesAt(place, random));
    this.last = undefined;
  }

  /** A step from the first of the `starts` that leads on to one that is due. */
  next(starts: readonly VisitedState[], random: Random): [VisitedState, Step] | undefined {
    if (this.steps >= Math.min(MOST_STEPS, this.lastNews + PATIENCE)) return undefined;
    for (let round = 0; round < ROUNDS; round++) {
      for (const start of starts) {
        const edge = toward(this.edgesAt(start, random), round);
        if (!edge) continue;
        this.last = edge;
        edge.taken++;
        this.steps++;
        return [start, edge.step];
      }
    }
    return undefined;
  }

  private edgesAt(place: VisitedState, random: Random): Edge[] {
    const key = `${place.state.instance.names} ${place.state.key()}`;
    const edges = this.edges.get(key) ?? [];
    this.edges.set(key, edges);
    const before = this.colours.size;
    for (const colour of colouringOf(place.state).colours[1]) this.colours.add(colour);
    if (this.colours.size > before) this.lastNews = this.steps;
    // An action whose rules were found since the last visit has steps to add.
    const listed = new Set(edges.map(({ step }) => step[0]));
    const added = shuffled(random, this.choices(place, random)).filter(([name]) => !listed.has(name));
    edges.unshift(...added.map((step) => ({ step, taken: 0, outcomes: new Set<Edge[]>() })));
    return edges;
  }
}

/** The first edge of a shortest way to one that has been taken at most `most` times. */
function toward(start: readonly Edge[], most: number): Edge | undefined {
  const met = new Set([start]);
  const queue = start.map((edge) => [edge, edge]);
  for (const [first, { taken, outcomes }] of queue) {
    if (taken <= most) return first;
    for (const next of outcomes) if (met.size < met.add(next).size) queue.push(...next.map((edge) => [first, edge]));
  }
  return undefined;
}

/** Some different steps of each action. */
export function randomSteps(actions: readonly Signature[], { instance }: State, random: Random): Step[] {
  const steps = actions.flatMap(({ name, parameters }) => {
    const members = parameters.map(({ type }) => instance.ofType(type).members);
    const count = members.every(({ length }) => length > 0) ? MOST_CHOICES : 0;
    return Array.from(
      { length: count },
      (): Step => [name, ...members.map((all) => instance.names[pick(random, all)])],
    );
  });
  return [...new Map(steps.map((step) => [`${step}`, step])).values()];
}
