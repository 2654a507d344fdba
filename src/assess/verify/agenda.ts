/** What the learner is asked about for the open properties. It is drawn up anew after each answer, so it can shrink. */
import { literalOf, type Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { Property } from "../../core/property.js";
import type { OpenClaim } from "../../formats/verification.js";
import type { Focus, Topic } from "../strategy/focus.js";
import type { Judge, Judgement } from "./judge.js";
import type { OpenAction } from "./knowledge.js";
import { doubtsAlong } from "./open-claims.js";
import { effectsSupposedAway, type ProofPlan, planProof } from "./proof-plan.js";
import { topicsOf } from "./topics.js";

/** A plan whose searches met this many states is kept for one more answer, so that large problems are not planned for each. */
const EFFORT_PER_ANSWER = 2000;

interface Item extends ProofPlan {
  /** Only plans with fewer steps are in question. */
  readonly length: number;
  /** The claims that were added when the planned ones did not suffice. They stay until `length` falls. */
  readonly added: OpenClaim[];
  /** The revisions that the plan has outlived. */
  age: number;
}

export class Agenda {
  private items = new Map<Property, Item>();

  constructor(
    private readonly focus: Focus,
    private readonly problem: Problem,
    properties: readonly Property[],
  ) {
    for (const topic of properties.flatMap((one) => topicsOf(one, problem.objects))) focus.trackTopic(topic);
  }

  guessFor(property: Property): readonly Step[] | undefined {
    return this.items.get(property)?.guess;
  }

  /** `open` has the length of each property's confirmed counterexample, or infinity. */
  async revise(open: ReadonlyMap<Property, number>, judge: Judge, bounds: readonly OpenAction[]): Promise<void> {
    const { focus, problem, items: earlier } = this;
    this.items = new Map();
    if (!focus.narrow) return;
    focus.trackNothing();
    for (const [property, length] of open) {
      const before = earlier.get(property);
      const added = before?.length === length ? before.added : [];
      const topics = topicsOf(property, problem.objects);
      const predicates = topics.map(({ predicate }) => predicate);
      const item =
        before?.length === length && ++before.age * EFFORT_PER_ANSWER < before.effort
          ? before
          : { ...(await planProof(judge, property, predicates, bounds, length)), length, added, age: 0 };
      const { claims, guess, harmless } = item;
      this.items.set(property, item);
      // A plan of one step starts in the initial state, whatever else could bring its preconditions about.
      const deep = (guess?.length ?? length) > 2;
      for (const claim of claims) {
        const topic = this.track(claim);
        if (topic && (deep || claim.part === "effect")) topics.push(topic);
      }
      for (const topic of topics) focus.trackTopic(topic, harmless);
      for (const claim of guess ? doubtsAlong(guess, bounds, problem) : []) this.track(claim);
      for (const claim of added) this.trackWithTopic(claim);
    }
  }

  /** Has an old plan drawn up again, or else adds a claim that may stop the suspected plan. Returns whether it did either. */
  widen(property: Property, { suspicion }: Judgement, judge: Judge, bounds: readonly OpenAction[]): boolean {
    const item = this.items.get(property);
    if (!item) return false;
    if (item.age > 0) {
      item.age = Infinity;
      return true;
    }
    const add = (claim: OpenClaim): boolean => this.trackWithTopic(claim) && item.added.push(claim) > 0;
    if (suspicion) return suspicion.claims().some(add);
    return [...item.claims, ...effectsSupposedAway(judge, property, bounds)].filter(add).length > 0;
  }

  /** Returns the claim's topic. */
  private track({ capability, literal }: OpenClaim): Topic | undefined {
    this.focus.trackClaim(capability, literalOf(literal));
    return this.focus.topicOf(capability, literalOf(literal));
  }

  private trackWithTopic({ capability, literal }: OpenClaim): boolean {
    const { focus } = this;
    const topic = focus.topicOf(capability, literalOf(literal));
    const grown = topic !== undefined && focus.trackTopic(topic);
    return focus.trackClaim(capability, literalOf(literal)) || grown;
  }
}
