/** Breadth-first searches of a state graph, whose columns the shapes name. Each gives a shortest list of states. */
import type { Meter, Work } from "../meter.js";
import { IntList } from "../storage/lists.js";
import type { Shape } from "./pattern.js";
import type { StateGraph } from "./state-graph.js";

/** A layer this many times as large as all before it is looked through before any of it is expanded. */
const WIDE = 16;

/** Undefined if no plan with fewer than `bound` steps has the shape. */
export function* shortestPath(
  graph: StateGraph,
  { stages, meanwhile }: Shape<number>,
  bound: number,
  meter: Meter,
  /** Whether the plan may end in this state. */
  accepts: (state: number) => boolean = () => true,
): Work<number[] | undefined> {
  const [states, passed, parents] = [new IntList(meter), new IntList(meter), new IntList(meter)];
  /** By state: one more than the most stages passed on a way to it. To come later with no more is of no use. */
  let best = meter.ints(graph.space.size);
  const enqueue = (state: number, stage: number, parent: number): void => {
    best[state] = stage + 1;
    states.push(state);
    passed.push(stage);
    parents.push(parent);
  };
  const endsAt = (entry: number): boolean => {
    const state = states.items[entry];
    let stage = passed.items[entry];
    while (stage < stages.length && graph.holdsIn(state, stages[stage])) stage++;
    return stage === stages.length && accepts(state);
  };
  try {
    enqueue(0, 0, -1);
    for (let entry = 0, depth = -1, layerEnd = 0; entry < states.length && bound > 0; entry++) {
      if (entry === layerEnd) {
        [depth, layerEnd] = [depth + 1, states.length];
        const last = depth + 1 >= bound;
        for (let at = last || layerEnd > WIDE * entry ? entry : layerEnd; at < layerEnd; at++) {
          if (endsAt(at)) return lineage(at, states, parents);
          if (meter.tick()) yield;
        }
        if (last) break;
      }
      const state = states.items[entry];
      graph.open(state);
      let stage = passed.items[entry];
      while (stage < stages.length && graph.holds(stages[stage])) stage++;
      if (stage === stages.length) {
        if (accepts(state)) return lineage(entry, states, parents);
        stage--;
      }
      if (meter.tick()) yield;
      if (meanwhile !== undefined && !graph.holds(meanwhile)) continue;
      if (best.length < graph.space.size) best = meter.grown(best, graph.space.size);
      best[state] = Math.max(best[state], stage + 1);
      for (let at = graph.first, { cells, end } = graph; at < end; at++) {
        const next = cells[at] < 0 ? ~cells[at] : cells[at];
        if (best[next] <= stage) enqueue(next, stage, entry);
      }
    }
    return undefined;
  } finally {
    for (const array of [states.items, passed.items, parents.items, best]) meter.release(array);
  }
}

function lineage(entry: number, states: IntList, parents: IntList): number[] {
  const path: number[] = [];
  for (let at = entry; at >= 0; at = parents.items[at]) path.push(states.items[at]);
  return path.reverse();
}

/** The whole graph with its sure steps turned round, to find the states from which a column can be reached. */
export class WaysBack {
  private constructor(
    private readonly graph: StateGraph,
    private readonly start: Int32Array,
    private readonly sources: Int32Array,
    private readonly meter: Meter,
  ) {}

  static *of(graph: StateGraph, meter: Meter): Work<WaysBack> {
    for (let state = 0; state < graph.space.size; state++) {
      graph.open(state);
      if (meter.tick()) yield;
    }
    const { size } = graph.space;
    function* eachStep(visit: (from: number, to: number) => void): Work<void> {
      for (let state = 0; state < size; state++) {
        graph.open(state);
        for (let at = graph.first, { cells, end } = graph; at < end; at++) if (cells[at] >= 0) visit(state, cells[at]);
        if (meter.tick()) yield;
      }
    }
    const start = meter.ints(size + 1);
    yield* eachStep((_, to) => start[to]++);
    for (let state = 1; state <= size; state++) start[state] += start[state - 1];
    const sources = meter.ints(start[size]);
    yield* eachStep((from, to) => {
      sources[--start[to]] = from;
    });
    return new WaysBack(graph, start, sources, meter);
  }

  /** As `shortestPath`, for a shape that ends where `lost` is out of reach. */
  *deadEnd(shape: Shape<number>, bound: number): Work<number[] | undefined> {
    const { graph, start, sources, meter } = this;
    const { size } = graph.space;
    const [alive, queue] = [meter.ints(size), meter.ints(size)];
    let end = 0;
    for (let state = 0; state < size; state++) {
      graph.open(state);
      if (!graph.holds(shape.lost as number)) continue;
      alive[state] = 1;
      queue[end++] = state;
    }
    for (let next = 0; next < end && end < size; next++) {
      for (let at = start[queue[next]]; at < start[queue[next] + 1]; at++) {
        if (alive[sources[at]] === 1) continue;
        alive[sources[at]] = 1;
        queue[end++] = sources[at];
      }
      if (meter.tick()) yield;
    }
    const path =
      end < size ? yield* shortestPath(graph, shape, bound, meter, (state) => alive[state] === 0) : undefined;
    for (const array of [alive, queue]) meter.release(array);
    return path;
  }
}
