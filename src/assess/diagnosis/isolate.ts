/**
 * Finds the capability behind a conflict. In a packed query any step may be at fault, so the steps involved are
 * asked again one by one, until single steps of one action contradict each other.
 */
import type { Exchange } from "../../agents/exchange.js";
import { stepsAttempted } from "../../agents/exchange.js";
import { atomText } from "../../core/atom.js";
import type { ObservationLog } from "../../evidence/log.js";
import { type Citation, type Conflict, citationsOf, citationText } from "../../evidence/proof.js";
import { diagnose } from "./diagnose.js";
import { reviewFailures } from "./episode-end.js";
import { setAsidePartial } from "./partial-states.js";
import { difference, type Probe, type Prober } from "./prober.js";

/** Sets capabilities aside until the evidence on the others fits a model again. */
export async function resolveConflicts(log: ObservationLog, prober: Prober): Promise<void> {
  for (log.reconsider(); log.evidence.conflicts.length > 0; log.reconsider()) {
    const [first] = log.evidence.conflicts;
    if (first.contradiction) {
      log.setAside(first.actions[0], first.contradiction);
      continue;
    }
    if (log.direct.conflicts.length === 0) await isolate(log, prober, first);
    const [conflict] = log.direct.conflicts;
    if (!conflict) continue;
    if (log.restsOnPartial(conflict.proof)) {
      setAsidePartial(log, log.direct.conflicts);
      continue;
    }
    const found = await diagnose(conflict, log, prober);
    log.setAside(conflict.actions[0], found);
    if (found.cause === "episode-end") await reviewFailures(log, prober);
  }
}

async function isolate(log: ObservationLog, prober: Prober, conflict: Conflict): Promise<void> {
  const found = (): boolean => log.direct.conflicts.length > 0;
  const packed = citationsOf(conflict.proof).flatMap((citation) => {
    const exchange = "query" in citation && !prober.recall(citation) && log.exchanges.get(citation.query);
    return exchange ? [{ exchange, step: citation.step }] : [];
  });
  // A step's predicted state usually shows the fault at once. A stray change gives no hint of its step.
  for (const { exchange, step } of conflict.part === "stray" ? [] : packed) {
    const { objects, state, plan } = exchange.query;
    if (!conflict.actions.includes(plan[step][0])) continue;
    await prober.ask({ objects, state: log.evidence.successor(state, plan.slice(0, step), objects), step: plan[step] });
    if (found()) return;
  }
  const newest = packed.map(({ exchange }) => exchange).sort((a, b) => b.id - a.id)[0];
  const probes = newest ? await unroll(newest, prober, found) : undefined;
  if (found()) return;
  if (!probes && log.restsOnPartial(conflict.proof)) return setAsidePartial(log, log.evidence.conflicts);
  if (!probes) {
    const others = conflict.actions.length > 1 ? ` The fault lies with one of ${conflict.actions.join(", ")}.` : "";
    const explanation = `No model fits these answers, and no further query could be asked to find the cause.${others}`;
    for (const action of conflict.actions) {
      log.setAside(action, { cause: "unknown", explanation, evidence: citationsOf(conflict.proof) });
    }
    return;
  }
  compare(log, newest, probes);
}

/** Asks a query again, one step at a time. Undefined if that could not be finished. */
async function unroll(exchange: Exchange, prober: Prober, found: () => boolean): Promise<Probe[] | undefined> {
  const { objects, state, plan } = exchange.query;
  const probes: Probe[] = [];
  for (const step of plan.slice(0, stepsAttempted(exchange))) {
    const probe = await prober.ask({ objects, state: probes.at(-1)?.after ?? state, step });
    if (!probe || found()) return undefined;
    probes.push(probe);
    if (!probe.ran) break;
  }
  return probes;
}

/** If the single steps did what the packed query did, they take its place. Otherwise the agent is not repeatable. */
function compare(log: ObservationLog, { id, answer }: Exchange, probes: readonly Probe[]): void {
  const last = probes[probes.length - 1];
  const sameSteps = probes.filter(({ ran }) => ran).length === answer?.executed;
  const [odd] = sameSteps ? difference(answer.state, last.after) : [];
  if (sameSteps && !odd) {
    log.replace(id);
    return;
  }
  const blames = (probe: Probe): boolean => difference(probe.state, probe.after).some((atom) => `${atom}` === `${odd}`);
  const mentions = ({ step }: Probe): boolean => odd.slice(1).every((object) => step.includes(object));
  const culprit = (odd && (probes.findLast(blames) ?? probes.findLast(mentions))) ?? last;
  const packed: Citation = { query: id, step: probes.indexOf(culprit) };
  log.replace(id);
  if (log.contradicted.has(culprit.step[0])) return;
  log.setAside(culprit.step[0], {
    cause: "chance",
    explanation:
      `${atomText(culprit.step)} seems to behave differently in a plan (${citationText(packed)}) and alone ` +
      `(${citationText(culprit.citation)}). The likely cause is chance, or a memory that no fact shows.`,
    evidence: [packed, culprit.citation],
  });
}
