/** What the learner is asked about for the open properties. It is drawn up anew after each answer, so it can shrink. */
import { literalOf, type Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { Property } from "../../core/property.js";
import type { OpenClaim } from "../../formats/verification.js";
import type { Focus } from "../strategy/focus.js";
import type { Judge, Judgement } from "./judge.js";
import type { OpenAction } from "./knowledge.js";
import { doubtsAlong } from "./open-claims.js";
import { effectsSupposedAway, type ProofPlan, planProof } from "./proof-plan.js";
import { topicsOf } from "./topics.js";

interface Item extends ProofPlan {
  /** Only plans with fewer steps are in question. */
  readonly length: number;
  /** The claims that were added when the planned ones did not suffice. They stay until `length` falls. */
  readonly added: OpenClaim[];
}

export class Agenda {
  private items = new Map<Property, Item>();

  constructor(
    private readonly focus: Focus,
    private readonly problem: Problem,
    properties: readonly Property[],
  ) {
    for (const property of properties) this.trackTopics(property);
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
      const item = { ...(await planProof(judge, property, bounds, length)), length, added };
      this.items.set(property, item);
      this.trackTopics(property);
      // A plan of one step starts in the initial state, whatever else could bring its preconditions about.
      const steps = item.guess?.length ?? length;
      for (const claim of item.claims) this.track(claim, steps > 2 || claim.part === "effect");
      for (const claim of item.guess ? doubtsAlong(item.guess, bounds, problem) : []) this.track(claim, false);
      for (const claim of added) this.track(claim, true);
    }
  }

  /** Adds a claim that may stop the suspected plan. Returns whether more is tracked now. */
  widen(property: Property, { suspicion }: Judgement, judge: Judge, bounds: readonly OpenAction[]): boolean {
    const item = this.items.get(property);
    if (!item) return false;
    const add = (claim: OpenClaim): boolean => this.track(claim, true) && item.added.push(claim) > 0;
    if (suspicion) return suspicion.claims().some(add);
    return [...item.claims, ...effectsSupposedAway(judge, property, bounds)].filter(add).length > 0;
  }

  private track({ capability, literal }: OpenClaim, withTopic: boolean): boolean {
    return this.focus.trackClaim(capability, literalOf(literal), withTopic);
  }

  private trackTopics(property: Property): void {
    for (const topic of topicsOf(property, this.problem.objects)) this.focus.trackTopic(topic);
  }
}
