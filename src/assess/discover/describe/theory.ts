/** The capabilities as they stand: the descriptions that the log supports, each with its lean precondition. */
import type { State } from "../world/level.js";
import type { Log, Move } from "../world/log.js";
import { Describer, type Description } from "./describer.js";
import { Lean } from "./lean.js";

export interface Finding extends Description {
  readonly lean: Lean;
}

export class Theory {
  readonly describer: Describer;
  private imagined: readonly State[] = [];
  private leans = new Map<string, Lean>();
  private latest?: { readonly inquiries: number; readonly findings: Finding[] };

  constructor(readonly log: Log) {
    this.describer = new Describer(log);
  }

  /** The states seen, and then those that the capabilities are only expected to lead to. */
  get states(): State[] {
    return [...this.log.seen, ...this.imagined.filter((state) => !this.log.seen.has(state))];
  }

  get findings(): Finding[] {
    const inquiries = this.log.inquiries.length;
    if (this.latest?.inquiries === inquiries) return this.latest.findings;
    const { leans, states } = this;
    const findings = this.describer.describe().map((description): Finding => {
      const lean = leans.get(description.hypothesis.key) ?? new Lean(description.hypothesis);
      return { ...description, lean: lean.update(this.log.missed.keys(), states) };
    });
    this.leans = new Map(findings.map(({ hypothesis, lean }) => [hypothesis.key, lean]));
    this.latest = { inquiries, findings };
    return findings;
  }

  /** Replaces the states imagined earlier, which a mistaken capability may have led to. */
  imagine(states: readonly State[]): void {
    if (this.imagined.length > 0) this.leans.clear();
    [this.imagined, this.latest] = [states, undefined];
  }
}

export function predicts(findings: readonly Finding[], move: Move): boolean {
  return findings.some(({ lean }) => lean.matcher.explain(move));
}
