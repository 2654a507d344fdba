/**
 * Capability discovery, after iCaML (Verma, Marpally and Srivastava). Demonstrations propose capabilities, and `reach`
 * queries try to break them from both sides: by steps that they allow, and by steps that they just fail to allow.
 * Every trace is one more observation. The run ends when no such query is left, in the states seen or in those that
 * the capabilities lead to, and enough demonstrations in a row have shown nothing new.
 *
 * What is asked depends only on the seed and the answers so far, so a resumed run retraces its steps through the
 * interview's cache.
 */

import type { DiscoveryInterview, DiscoveryRequest, Inquiry, Purpose } from "../../agents/exchange.js";
import { type Random, seeded, shuffled } from "../../core/random.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Ending } from "../../formats/assessment.js";
import { extensions } from "./ask/extensions.js";
import { beyondHabit } from "./ask/implied.js";
import { nearMisses } from "./ask/near-misses.js";
import { predictions } from "./ask/predictions.js";
import { rollouts } from "./ask/rollouts.js";
import { trials } from "./ask/trials.js";
import { predicts, Theory } from "./describe/theory.js";
import { literalKey } from "./schema.js";
import { type Move, Transitions } from "./transitions.js";

export interface DiscovererSettings {
  readonly seed: number;
  /** Demonstrations in a row that must show nothing new. */
  readonly patience: number;
  /** For an agent that may fail by chance: how many times to ask for each capability. */
  readonly trials?: number;
  readonly onProgress?: (phase: "watching" | "asking") => void;
}

const BATCH = 5;
/** Before the first `reach`: a demonstration refutes far more than a query does. */
const OPENING = 15;
/** An agent that keeps showing something new must not keep the run going for ever. */
const MAX_DEMONSTRATIONS_PER_PATIENCE = 10;
const MAX_REACHES = 3000;
const MAX_PASSES = 6;
/** After so many refusals, no more states are tried that the agent has not been seen to reach. */
const MAX_IMPOSSIBLE = 8;
/** One miss says little of an agent that may fail by chance. */
const FALLIBLE_REVERSALS = 10;

class Stop extends Error {
  constructor(readonly ending: Ending) {
    super(ending);
  }
}

export class Discoverer {
  readonly transitions: Transitions;
  readonly theory: Theory;
  /** How many of the last demonstrations showed nothing new. */
  quiet = 0;
  private demonstrations = 0;
  private refusedInARow = 0;
  private readonly random: Random;
  /** The hypotheses for which no query was left in the states at hand. */
  private readonly settled = new Set<string>();
  private readonly reversed = new Set<number>();
  private readonly confirmed = new Set<Move>();
  /** The steps that were asked for because a capability allowed them. */
  private readonly predicted = new Set<Move>();

  constructor(
    vocabulary: Vocabulary,
    private readonly settings: DiscovererSettings,
    private readonly interview: DiscoveryInterview,
  ) {
    this.transitions = new Transitions(vocabulary);
    this.theory = new Theory(this.transitions, settings.trials !== undefined);
    this.random = seeded(settings.seed);
  }

  /** Whatever it ends with, `transitions` then holds every answer of the interview. */
  async run(): Promise<Ending> {
    try {
      const ending = await this.explore();
      if (this.settings.trials) await this.measure(this.settings.trials);
      return ending;
    } catch (error) {
      if (error instanceof Stop) return error.ending;
      throw error;
    } finally {
      const absorbed = new Set(this.transitions.inquiries);
      for (const inquiry of this.interview.exchanges) if (!absorbed.has(inquiry)) this.absorb(inquiry);
    }
  }

  private async explore(): Promise<Ending> {
    const { patience } = this.settings;
    const { theory, transitions } = this;
    const most = Math.max(OPENING, MAX_DEMONSTRATIONS_PER_PATIENCE * patience);
    while (this.quiet < patience && this.demonstrations < most) {
      await this.watch(Math.min(BATCH, patience - this.quiet));
      if (this.demonstrations >= OPENING && this.quiet < BATCH) await this.settle();
    }
    await this.settle();
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      theory.expect(rollouts(theory.findings, transitions, this.random));
      const shape = (): string => theory.findings.map(({ hypothesis }) => hypothesis.group.id).join();
      const [before, surprises] = [shape(), theory.describer.surprises.length];
      this.settled.clear();
      await this.settle();
      if (pass === 0) await this.breakHabits();
      // A new capability leads to new states, and a mistaken one led to states that may not exist.
      if (shape() === before && theory.describer.surprises.length === surprises)
        return this.quiet < patience ? "explore-limit" : "done";
    }
    return "explore-limit";
  }

  /** A refused step is replaced, and a failure may show a new capability, so this takes several passes. */
  private async measure(wanted: number): Promise<void> {
    const { theory, transitions, random } = this;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const moves = theory.findings.flatMap((finding) => trials(finding, wanted, transitions, random));
      if (moves.length === 0) return;
      await this.ask(
        [...new Set(moves)].map((move) => this.reach(move, "learn")),
        "asking",
      );
    }
  }

  private async breakHabits(): Promise<void> {
    const { theory, transitions } = this;
    let refusals = 0;
    for (const moves of beyondHabit(theory.findings, transitions, this.random)) {
      for (const move of moves) {
        if (refusals === MAX_IMPOSSIBLE) break;
        await this.ask([this.reach(move, "learn")], "asking");
        if (transitions.seen.has(move.before)) break;
        refusals++;
      }
    }
    await this.settle();
  }

  private async watch(count: number): Promise<void> {
    const requests = Array.from({ length: count }, (): DiscoveryRequest => {
      // Small enough for any language's generator, and with no demonstration in common between nearby seeds.
      const seed = (Math.abs(this.settings.seed) * 10_007 + this.demonstrations++) % 2 ** 31;
      return { purpose: "learn", method: "demonstrate", query: { seed } };
    });
    await this.ask(requests, "watching");
    if (this.refusedInARow >= Math.max(BATCH, this.settings.patience)) throw new Stop("refused");
  }

  private async settle(): Promise<void> {
    for (let requests = this.experiments(); requests.length > 0; requests = this.experiments()) {
      if (this.transitions.attempts.length >= MAX_REACHES) throw new Stop("explore-limit");
      await this.ask(requests, "asking");
    }
  }

  private experiments(): DiscoveryRequest[] {
    const { theory, transitions, random } = this;
    const { findings, describer } = theory;
    // A miss that splits a capability may be chance, which asking again can show.
    const doubted = describer.surprises.filter((move) => !this.confirmed.has(move));
    for (const move of doubted) this.confirmed.add(move);
    if (doubted.length > 0) return doubted.map((move) => this.reach(move, "confirm"));
    const states = shuffled(random, theory.states);
    const mistakes = describer.fallible ? 0 : [...this.predicted].filter((move) => transitions.missed.has(move)).length;
    // An agent that has never surprised is taken to change only the predicates that it was seen to change.
    const mayChange = (predicate: number): boolean => mistakes > 0 || describer.groups.fluent.has(predicate);
    const moves = findings.flatMap((finding): Move[] => {
      const { group, examples } = finding.hypothesis;
      // A new state can make an implied literal one that must be tested.
      const key = `${finding.hypothesis.key} / ${finding.reduced.matcher.conditions.map(literalKey)}`;
      if (finding.clash || this.settled.has(key)) return [];
      const allowed = predictions(finding, describer.language, transitions, states, mistakes, random);
      for (const move of allowed) this.predicted.add(move);
      const tests = allowed.length > 0 ? allowed : nearMisses(finding, findings, describer, transitions, states);
      if (tests.length > 0) return tests;
      const larger = extensions(finding, findings, transitions, states, mayChange);
      if (larger.length > 0) return larger;
      this.settled.add(key);
      if (this.reversed.has(group.id)) return [];
      // Demonstrations make progress, so they may never show how a step is undone.
      this.reversed.add(group.id);
      return examples
        .slice(0, describer.fallible ? FALLIBLE_REVERSALS : 1)
        .map(({ move }) => transitions.move(move.after, move.before))
        .filter((back) => !predicts(findings, back) && !transitions.missed.has(back));
    });
    return [...new Set(moves)].map((move) => this.reach(move, "learn"));
  }

  /** Asks as many as the budget allows. */
  private async ask(requests: readonly DiscoveryRequest[], phase: "watching" | "asking"): Promise<void> {
    const { interview } = this;
    let spare = interview.remaining.queries;
    const end = requests.findIndex((request) => !interview.knows(request) && spare-- === 0);
    for (const inquiry of await interview.ask(end < 0 ? requests : requests.slice(0, end))) this.absorb(inquiry);
    this.settings.onProgress?.(phase);
    if (end >= 0) throw new Stop("budget");
  }

  private absorb(inquiry: Inquiry): void {
    const before = inquiry.method === "demonstrate" ? this.theory.findings : undefined;
    const steps = this.transitions.absorb(inquiry);
    if (!before) return;
    this.refusedInARow = inquiry.answer ? 0 : this.refusedInARow + 1;
    if (inquiry.answer) this.quiet = steps.every((move) => predicts(before, move)) ? this.quiet + 1 : 0;
  }

  private reach({ before, after }: Move, purpose: Purpose): DiscoveryRequest {
    const objects = this.transitions.objectsOf(before);
    return { purpose, method: "reach", query: { objects, from: before.atoms(), to: after.atoms() } };
  }
}
