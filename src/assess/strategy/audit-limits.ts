import type { Exchange } from "../../agents/exchange.js";
import type { Vocabulary } from "../../core/vocabulary.js";

const MOST = { perAction: 80, perPrecondition: 10 };

export function auditsAmong(exchanges: readonly Exchange[]): Exchange[] {
  return exchanges.filter(({ purpose }) => purpose === "audit");
}

/** Without `--audit`, an audit ends once it has covered the model. This bounds one that cannot, and then says so. */
export function mostAudits({ actions }: Vocabulary, preconditions: number): number {
  return MOST.perAction * actions.length + MOST.perPrecondition * preconditions;
}

/** An unreliable agent seldom gets to the end of a long plan. This is a length that it mostly does. */
export function reliableLength(audits: readonly Exchange[]): number {
  const steps = audits.reduce((sum, { answer }) => sum + (answer?.executed ?? 0), 0);
  const broken = audits.filter(({ query, answer }) => answer && answer.executed < query.plan.length - 1).length;
  // One plan may break for each capability that turns out to be outside the class.
  return broken < 4 ? Infinity : 2 + Math.floor(steps / broken / 2);
}
