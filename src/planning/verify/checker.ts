/**
 * Each pattern is ground to one _obligation_ for each value of its variables. Cheap proofs discharge what they can.
 * The rest are grouped by the part of the task that is relevant to them, and each group is searched in that part
 * alone: a package's states need no other package. Short searches of all groups come first, so that a near
 * counterexample does not wait for a large proof.
 */
import type { Step } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { numbered, type Slice } from "../grounding/ground.js";
import type { LiteralTask } from "../grounding/operators.js";
import { Reachability } from "../grounding/reachability.js";
import { relevantPart } from "../grounding/relevance.js";
import { LimitReached, type Meter, type Work } from "../meter.js";
import { guided } from "./guided.js";
import { type Inquiry, type Obligation, obligationsOf } from "./obligations.js";
import { Pairs, relaxedReach } from "./pairs.js";
import { mapped, type Shape, testsOf } from "./pattern.js";
import { againstInvariants, outOfReach } from "./proofs.js";
import { shortestPath, WaysBack } from "./searches.js";
import { StateGraph, TooManyStates } from "./state-graph.js";

/** The states of a short search, and of all of them together. */
const SHORT_SEARCH = { each: 20_000, all: 400_000 };
/** A short search stays short even where each state has thousands of successors. */
const STEPS_PER_STATE = 50;
/** For the guided searches of one group, and of all: about a second, and some seconds. */
const GUIDED_EFFORT = { each: 2e7, all: 1e8 };
/** A low limit on states lowers that effort, and the next. */
const EFFORT_PER_STATE = 40;
/** To tell which obligations share a slice takes one pass over the task for each. */
const SLICING_EFFORT = 3e7;

export class Checker {
  /** In the search under way. */
  states = (): number => 0;
  private readonly reached: Reachability;
  private whole!: LiteralTask;

  constructor(
    private readonly domain: Domain,
    private readonly problem: Problem,
    private readonly meter: Meter,
    private readonly stateLimit: number,
    private readonly stepLimit: number,
    private readonly isSure?: (step: Step) => boolean,
  ) {
    this.reached = new Reachability(domain, problem, meter);
  }

  /** Records what it finds in the inquiries as it goes, so that a limit loses none of it. */
  *run(inquiries: readonly Inquiry[]): Work<void> {
    const { meter, stateLimit } = this;
    yield* this.reached.explore();
    this.whole = yield* obligationsOf(inquiries, this.domain, this.problem, this.reached, meter);
    const all = inquiries.flatMap(({ obligations }) => obligations ?? []);
    yield* this.within(all, (slice, open) => this.prove(slice, open));
    const groups = yield* meter.passing(this.grouped(all.filter(isOpen)));
    const share = ({ each, all }: typeof SHORT_SEARCH): number => Math.min(each, all / groups.length);
    const short = Math.min(stateLimit, share(SHORT_SEARCH));
    const effort = Math.min(share(GUIDED_EFFORT), EFFORT_PER_STATE * stateLimit);
    for (const group of groups) yield* this.within(group, (slice, open) => this.search(slice, open, short));
    for (const group of groups) yield* this.within(group, (slice, open) => this.guide(slice, open, effort));
    for (const group of short < stateLimit ? groups : []) {
      // Once one search has met a limit, the property cannot be proved, and its others would take as long.
      const wanted = group.filter(({ inquiry }) => inquiry.limit === undefined);
      yield* this.within(wanted, (slice, open) => this.search(slice, open, stateLimit));
    }
  }

  /** Does some work on the open ones among some obligations, in the part of the task that is relevant to them. */
  private *within(some: readonly Obligation[], work: (slice: Slice, open: Obligation[]) => Work<void>): Work<void> {
    const { reached, whole, meter } = this;
    const open = some.filter(isOpen);
    if (open.length === 0) return;
    const roots = open.flatMap(({ shape }) => testsOf(shape));
    const withHarm = open.some(({ shape }) => shape.lost !== undefined);
    function* sliced(): Work<void> {
      yield* work(yield* numbered(reached, whole, relevantPart(whole, roots, withHarm, meter), meter), open);
    }
    try {
      yield* meter.passing(sliced());
    } catch (error) {
      if (!(error instanceof LimitReached) || error.limit === "time") throw error;
      for (const { inquiry } of open.filter(isOpen)) inquiry.limit = "memory";
    }
  }

  private *prove({ task, factOf }: Slice, open: readonly Obligation[]): Work<void> {
    const shapeOf = ({ shape }: Obligation): Shape<number> => mapped(shape, (gate) => factOf[gate]);
    const relaxed = relaxedReach(task, this.meter);
    for (const one of open) if (outOfReach(shapeOf(one), relaxed)) one.proof = "reachability";
    const pairs = open.some(isOpen) && (yield* Pairs.of(task, this.meter));
    if (!pairs) return;
    for (const one of open.filter(isOpen)) {
      if (againstInvariants(shapeOf(one), task, pairs)) one.proof = "invariants";
      if (this.meter.due()) yield;
    }
  }

  /** The groups with the fewest actions first. */
  private *grouped(open: readonly Obligation[]): Work<Obligation[][]> {
    const { whole, meter } = this;
    const byProperty =
      open.length * (whole.needs.items.length + whole.literals) >
      Math.min(SLICING_EFFORT, EFFORT_PER_STATE * this.stateLimit);
    const groups = new Map<string, { members: Obligation[]; size: number }>();
    const keys = new Map<Inquiry | Obligation, { key: string; size: number }>();
    for (const one of open) {
      const unit = byProperty ? one.inquiry : one;
      if (!keys.has(unit)) {
        const shapes = (byProperty ? open.filter(({ inquiry }) => inquiry === unit) : [one]).map(({ shape }) => shape);
        const withHarm = shapes.some(({ lost }) => lost !== undefined);
        const { operators, literals } = relevantPart(whole, shapes.flatMap(testsOf), withHarm, meter);
        const actions = operators.subarray(0, whole.firstRule);
        // Two slices that share a key by chance are searched together, which is only slower.
        const hash = actions.reduce((sum, kept) => (Math.imul(sum, 0x9e3779b1) + kept) | 0, 1);
        const size = actions.reduce((sum, kept) => sum + kept, 0);
        keys.set(unit, { key: `${size} ${hash}`, size });
        for (const array of [operators, literals]) meter.release(array);
        if (meter.due()) yield;
      }
      const { key, size } = keys.get(unit) as { key: string; size: number };
      if (!groups.has(key)) groups.set(key, { members: [], size });
      groups.get(key)?.members.push(one);
    }
    return [...groups.values()].sort((a, b) => a.size - b.size).map(({ members }) => members);
  }

  private *search({ task, factOf, stepOf }: Slice, open: readonly Obligation[], mostStates: number): Work<void> {
    const { meter, isSure } = this;
    const columns: number[][] = [];
    const column = (gates: readonly number[]): number => columns.push(gates.map((gate) => factOf[gate])) - 1;
    const searches = batches(open).map((members) => ({
      members,
      shape:
        members.length > 1
          ? { stages: [column(members.map(({ shape }) => shape.stages[0]))] }
          : mapped(members[0].shape, (gate) => column([gate])),
    }));
    const unsure = meter.ints(task.actions).map((_, action) => Number(isSure?.(stepOf(action)) === false));
    const remember = searches.length > 1 || searches[0].shape.lost !== undefined || searches[0].shape.stages.length > 1;
    const mostSteps = Math.min(this.stepLimit, mostStates < this.stateLimit ? STEPS_PER_STATE * mostStates : Infinity);
    const graph = new StateGraph(task, columns, meter, { mostStates, mostSteps, remember, unsure });
    this.states = () => graph.space.size;
    let waysBack: WaysBack | undefined;
    for (const { members, shape } of searches) {
      const [{ inquiry }] = members;
      if (!members.some(isOpen)) continue;
      const bound = inquiry.plan?.length ?? inquiry.bound;
      try {
        if (shape.lost !== undefined) waysBack ??= yield* WaysBack.of(graph, meter);
        const path = yield* waysBack && shape.lost !== undefined
          ? waysBack.deadEnd(shape, bound)
          : shortestPath(graph, shape, bound, meter);
        if (path) [inquiry.plan, inquiry.broken] = [graph.actionsAlong(path).map(stepOf), members[0]];
        for (const member of members) member.proof = "search";
      } catch (error) {
        if (!(error instanceof TooManyStates)) throw error;
        if (mostStates === this.stateLimit) inquiry.limit = "states";
      } finally {
        inquiry.states = Math.max(inquiry.states, graph.space.size);
      }
    }
    this.states = () => 0;
  }

  private *guide({ task, factOf, stepOf }: Slice, open: readonly Obligation[], effort: number): Work<void> {
    const { meter } = this;
    let left = effort;
    function* invariantMeanwhile(shape: Shape<number>): Work<boolean> {
      const pairs = yield* Pairs.of(task, meter, shape.meanwhile);
      return pairs !== undefined && againstInvariants(shape, task, pairs);
    }
    for (const one of open) {
      if (!isOpen(one)) continue;
      const { inquiry } = one;
      const shape = mapped(one.shape, (gate) => factOf[gate]);
      if (shape.meanwhile !== undefined && (yield* meter.passing(invariantMeanwhile(shape)))) one.proof = "invariants";
      if (one.proof || left < task.operators) continue;
      const ration = { left: open.length > 1 ? left / 2 : left, mostStates: this.stateLimit };
      left -= ration.left;
      const lead = yield* meter.passing(guided(task, shape, inquiry.plan?.length ?? inquiry.bound, ration, meter));
      left += ration.left - task.operators;
      if (lead.actions) [inquiry.plan, inquiry.broken] = [lead.actions.map(stepOf), one];
      if (lead.complete) one.proof = "search";
    }
  }
}

/** Whether it could still give its property a counterexample, or a shorter one. */
export function isOpen({ proof, inquiry }: Obligation): boolean {
  return proof === undefined && inquiry.plan?.length !== 0;
}

/** One search serves all the obligations of a property that ask only for a state. */
function batches(open: readonly Obligation[]): Obligation[][] {
  const found = new Map<Inquiry | Obligation, Obligation[]>();
  for (const one of open) {
    const key = testsOf(one.shape).length === 1 ? one.inquiry : one;
    if (!found.has(key)) found.set(key, []);
    found.get(key)?.push(one);
  }
  return [...found.values()];
}
