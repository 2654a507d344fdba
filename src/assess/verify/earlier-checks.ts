/** What the checks between a learner's rounds keep, since most answers change little that a property depends on. */
import type { Property } from "../../core/property.js";
import type { Counterexample, Finding } from "../../planning/verify/index.js";
import type { OpenAction } from "./knowledge.js";

const MOST_FINDINGS = 256;
/** After a search of all the models met a limit, the proved preconditions must grow by this factor before the next. */
const GROWTH = 1.25;

const provedIn = (bounds: readonly OpenAction[]): number =>
  bounds.reduce((sum, { required }) => sum + required.length, 0);

/** It serves only while the bounds narrow, and the limits stay the same. */
export class EarlierChecks {
  /** By property: a plan that some model allowed. While one still does, no shorter one can appear. */
  readonly suspected = new Map<Property, Counterexample & Finding>();
  private readonly findings = new Map<string, Finding[]>();
  private readonly limited = new Map<Property, { readonly finding: Finding; readonly proved: number }>();
  private passedOver = false;

  async found(question: unknown, search: () => Promise<Finding[]>): Promise<Finding[]> {
    const key = JSON.stringify(question);
    const findings = this.findings.get(key) ?? (await search());
    this.findings.delete(key);
    this.findings.set(key, findings);
    for (const old of [...this.findings.keys()].slice(0, -MOST_FINDINGS)) this.findings.delete(old);
    return findings;
  }

  /** The last finding, if it was a limit that would most likely be met again. */
  limitFor(property: Property, bounds: readonly OpenAction[]): Finding | undefined {
    const last = this.limited.get(property);
    if (!last || provedIn(bounds) >= GROWTH * last.proved + 1) return undefined;
    this.passedOver = true;
    return last.finding;
  }

  noteLimit(property: Property, bounds: readonly OpenAction[], finding: Finding): void {
    this.limited.set(property, { finding, proved: provedIn(bounds) });
  }

  /** Lets the next check search in any case. Returns whether one was passed over since the last call. */
  forgetLimits(): boolean {
    const { passedOver } = this;
    this.limited.clear();
    this.passedOver = false;
    return passedOver;
  }
}
