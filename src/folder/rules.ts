/** What the report and the terminal both say of a model of rules. No finite evidence settles one, so nothing is "proved". */
import { counted } from "../core/text.js";
import type { AssessmentRecord, Capability, RuleRecord } from "../formats/assessment.js";

/** These two fit a record as it is written, and as it is read. */
type Outcome = Pick<
  Capability,
  "name" | "status" | "successes" | "failures" | "rules" | "tests" | "unexplained" | "unrepeated"
>;

interface Findings extends Pick<AssessmentRecord, "status"> {
  readonly start?: string;
  readonly capabilities: readonly Outcome[];
}

/** A rule that fewer steps than this show at work may be a coincidence. */
export const ENOUGH_EXAMPLES = 3;

export const testsPassed = ({ tests, status }: Outcome): number =>
  tests && status !== "contradicted" ? tests.successes + tests.failures : 0;

/** Every step that was worth trying had gone into its rules, so they only predicted steps that were asked again. */
export const ranOutOfTests = (capability: Outcome): boolean =>
  capability.status === "tested" && testsPassed(capability) === 0;

export const allTestsPassed = ({ capabilities }: Findings): number =>
  capabilities.reduce((sum, capability) => sum + testsPassed(capability), 0);

/** Where states can be set up, one controlled experiment for each literal is worth more than many examples. */
export function restsOnFew({ start }: Findings, { status }: Outcome, rule: RuleRecord): boolean {
  const controlled = start === "any" && rule.examples > 0 && rule.literals.every(({ witness }) => witness.length > 0);
  return status !== "contradicted" && !controlled && rule.examples < ENOUGH_EXAMPLES;
}

export function rulesVerdict(record: Findings): string {
  const { status, capabilities } = record;
  const count = (wanted: Outcome["status"]): number => capabilities.filter((one) => one.status === wanted).length;
  const all = `the agent’s ${counted(capabilities.length, "capability", "capabilities")}`;
  if (status === "contradicted") return `No rules were found that fit the answers for ${count(status)} of ${all}.`;
  if (status === "tested") {
    const tests = counted(allTestsPassed(record), "fresh test");
    const spent = capabilities.filter(ranOutOfTests).length;
    const caveat = spent > 0 ? ` For ${spent} of ${all}, no fresh test was left.` : "";
    return `The rules fit every answer, and then passed ${tests}.${caveat} They may still miss a case that never came up.`;
  }
  const [tested, left] = [count("tested"), count("not-assessed")];
  if (left > 0) {
    const assessed = counted(capabilities.length - left, "capability", "capabilities");
    return `Of the ${assessed} that it was asked about, ${tested || "none"} ${tested > 1 ? "are" : "is"} fully tested. The description leaves out ${left} more.`;
  }
  return `${tested ? `Only ${tested}` : "None"} of ${all} ${tested > 1 ? "are" : "is"} fully tested, so this description is incomplete.`;
}

/** "1 condition, 3 effects, 120 fresh tests passed", for a capability that has worked. */
export function tally(capability: Outcome): string {
  const { rules = [], unexplained = [], unrepeated = [] } = capability;
  const count = (part: RuleRecord["part"]): number => rules.filter((rule) => rule.part === part).length;
  return [
    counted(count("precondition"), "condition"),
    counted(count("effect"), "effect"),
    `${counted(testsPassed(capability), "fresh test")} passed`,
    ...(unexplained.length > 0 ? [`${counted(unexplained.length, "step")} unexplained`] : []),
    ...(unrepeated.length > 0 ? [`${counted(unrepeated.length, "step")} may be chance`] : []),
  ].join(", ");
}

/** What it means that a capability has no failure: a trace holds mostly steps that worked, and `--confirm` drops some. */
export function noFailure({ agent, assumptions }: { agent: string; assumptions: readonly string[] }): string {
  if (agent === "none") return "failed in no trace";
  return assumptions.includes("fails-at-random") ? "never failed but by chance" : "never failed";
}

/** The capabilities of which one side was never seen. */
export function oneSided({ capabilities }: Findings): Record<"neverRan" | "neverFailed", string[]> {
  const names = (wanted: (capability: Outcome) => boolean): string[] =>
    capabilities.filter((one) => ["tested", "partial"].includes(one.status) && wanted(one)).map(({ name }) => name);
  return {
    neverRan: names(({ successes }) => successes === 0),
    neverFailed: names(({ successes, failures }) => successes > 0 && failures === 0),
  };
}
