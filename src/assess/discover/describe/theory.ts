/** The capabilities as they stand: the descriptions that the answers support, each with its reduced precondition. */
import type { State } from "../../../lifted/state.js";
import type { Move, Transitions } from "../transitions.js";
import { Describer, type Description } from "./describer.js";
import { ReducedPrecondition } from "./reduced-precondition.js";

export interface Finding extends Description {
  readonly reduced: ReducedPrecondition;
}

export class Theory {
  readonly describer: Describer;
  private expected: readonly State[] = [];
  private reductions = new Map<string, ReducedPrecondition>();
  private latest?: { readonly inquiries: number; readonly findings: Finding[] };

  constructor(
    readonly transitions: Transitions,
    fallible = false,
  ) {
    this.describer = new Describer(transitions, fallible);
  }

  /** The states seen, and then those that the capabilities are only expected to lead to. */
  get states(): State[] {
    return [...this.transitions.seen, ...this.expected.filter((state) => !this.transitions.seen.has(state))];
  }

  get findings(): Finding[] {
    const inquiries = this.transitions.inquiries.length;
    if (this.latest?.inquiries === inquiries) return this.latest.findings;
    const { reductions, states } = this;
    const findings = this.describer.describe().map((description): Finding => {
      const reduced = reductions.get(description.hypothesis.key) ?? new ReducedPrecondition(description.hypothesis);
      return { ...description, reduced: reduced.update(this.transitions.missed.keys(), states) };
    });
    this.reductions = new Map(findings.map(({ hypothesis, reduced }) => [hypothesis.key, reduced]));
    this.latest = { inquiries, findings };
    return findings;
  }

  /** Replaces the states of earlier rollouts, which a mistaken capability may have led to. */
  expect(states: readonly State[]): void {
    if (this.expected.length > 0) this.reductions.clear();
    [this.expected, this.latest] = [states, undefined];
  }
}

export function predicts(findings: readonly Finding[], move: Move): boolean {
  return findings.some(({ reduced }) => reduced.matcher.explain(move));
}
