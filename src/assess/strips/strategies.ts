import type { ObservationLog } from "../../evidence/log.js";
import type { Evidence } from "../../evidence/strips/evidence.js";
import { type Prior, StructuralPrior } from "../../evidence/strips/prior.js";
import type { Strategies } from "../strategy/strategy.js";
import { proposeFromAnyState } from "./any-state/any-state.js";
import { Auditor } from "./audit/audit.js";
import { ReachableAuditor } from "./audit/reachable/auditor.js";
import { varied } from "./audit/varied.js";
import { ResemblancePrior } from "./ground/prior.js";
import { hasManySharedAtoms, proposeForGroundActions } from "./ground/proposer.js";
import { Explorer, type Knowing } from "./reachable/explorer.js";

/** What is expected of the agent. It steers the choice of experiments, and never enters the log's evidence. */
export interface Guide {
  priorFor(evidence: Evidence): Prior;
  /** The evidence as if the claims that need no experiment were proved. */
  view(): Evidence;
}

export function stripsStrategies(log: ObservationLog<Evidence>, guide?: Guide): Strategies {
  const priors = new WeakMap<Evidence, Prior>();
  const focus = (): Evidence => guide?.view() ?? log.evidence;
  const knowing = (): Knowing => {
    const evidence = focus();
    const prior = priors.get(evidence) ?? guide?.priorFor(evidence) ?? new StructuralPrior(evidence);
    priors.set(evidence, prior);
    return { evidence, prior };
  };
  return {
    focus,
    fromAnyState(settings) {
      const auditor = new Auditor(log, settings);
      const groundPriors = new WeakMap<Evidence, ResemblancePrior>();
      return {
        learn({ allowance, random }) {
          if (!guide && hasManySharedAtoms(log.evidence)) {
            const { evidence } = log;
            const prior = groundPriors.get(evidence) ?? new ResemblancePrior(evidence);
            groundPriors.set(evidence, prior);
            return proposeForGroundActions(evidence, prior, settings, allowance, random);
          }
          const { evidence, prior } = knowing();
          const queries = proposeFromAnyState(evidence, prior, settings, allowance, random);
          return settings.audit === 0 ? queries : queries.map((query) => varied(query, log.evidence, random));
        },
        audit: (round) => auditor.audit(round),
        unaudited: (exchanges) => auditor.unaudited(exchanges),
      };
    },
    fromReachableStates: (settings, visited) =>
      new Explorer(settings, visited, knowing, new ReachableAuditor(log, settings, visited)),
  };
}
