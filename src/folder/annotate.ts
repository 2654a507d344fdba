/**
 * The two models as PDDL, with comments that say how far each can be trusted. Release 0.1.0 goes by the first words of
 * the English ones, so those words must stay.
 */

import { type Literal, literalText } from "../core/atom.js";
import type { Domain } from "../core/domain.js";
import type { Model } from "../core/model.js";
import { probabilityText } from "../core/statistics.js";
import type { AssessmentRecord, Capability } from "../formats/assessment.js";
import { auditShortfall, IDLE, isIdle } from "../formats/audit.js";
import { headerLine, type ModelHeader } from "../formats/model-header.js";
import { writeDomain, writeModel } from "../pddl/index.js";
import { isEstimate } from "./noise.js";

const STATUS: Record<AssessmentRecord["status"], string> = {
  exact: "exact: every model of the class that fits the answers behaves like this one.",
  tested: "tested: it fits every answer, and then passed its tests. That is no proof.",
  partial: "partial: some claims are not proved. model.safe.pddl promises only what is.",
  contradicted: "contradicted: no model of the class fits some capability.",
};

const ESTIMATED = "partial: estimated from noisy traces, with each literal's probability. Nothing is proved.";

const DISCOVERED = "Discovered from states alone: the names are Assay's, and capabilities may be missing.";

const RISKS = {
  chance: "This agent is unreliable, though, so any step may fail by chance.",
  episode: "This agent ends episodes, though, and one may end before the plan does.",
};

export function modelText(model: Model, record: AssessmentRecord): string {
  const actions = new Map<string, string[]>();
  const literals = new Map<Literal, string>();
  for (const action of model.actions) {
    const capability = record.capabilities.find(({ name }) => name === action.name) as Capability;
    actions.set(action.name, actionNotes(capability));
    const unproved = capability.claims.filter(({ holds, status }) => holds && status !== "proved");
    for (const part of ["precondition", "effect"] as const) {
      for (const literal of action[part]) {
        const claim = unproved.find((one) => one.part === part && one.literal === literalText(literal));
        if (claim)
          literals.set(literal, claim.probability === undefined ? claim.status : probabilityText(claim.probability));
      }
    }
  }
  return writeModel(model, {
    header: [
      machineLine(record.status, record),
      `Learned by Assay. Status ${isEstimate(record) ? ESTIMATED : STATUS[record.status]}`,
      ...caveats(model, record),
    ],
    actions,
    literals,
  });
}

/** The model of a class that has rules in place of claims. */
export function domainText(domain: Domain, record: AssessmentRecord): string {
  const status = record.status === "partial" ? "partial: some rules are not tested." : STATUS[record.status];
  return writeDomain(domain, {
    header: [machineLine(record.status, record), `Learned by Assay. Status ${status}`, ...caveats(domain, record)],
    actions: new Map(record.capabilities.map((capability) => [capability.name, actionNotes(capability)])),
  });
}

export function safeModelText(model: Model, record: AssessmentRecord, reasons: readonly string[] = []): string {
  const promise = "Learned by Assay. Any plan that is valid here runs as predicted on an agent of the model class.";
  const proviso = record.assumptions.includes("parameters-found")
    ? ["That assumes that each capability depends only on the objects that became its parameters."]
    : [];
  const risk = riskOf(record);
  if (risk) proviso.push(RISKS[risk]);
  return writeModel(model, {
    header: [machineLine("safe", record), ...reasons, promise, ...proviso, ...caveats(model, record)],
  });
}

export function machineLine(status: ModelHeader["status"], record: AssessmentRecord): string {
  const { assumptions, modelClass = "strips" } = record;
  const noise = isEstimate(record) ? "noise" : undefined;
  const risk = modelClass === "strips" ? (riskOf(record) ?? noise) : undefined;
  return headerLine({ class: modelClass, status, discovered: assumptions.includes("parameters-found"), risk });
}

function riskOf({ assumptions, capabilities }: AssessmentRecord): keyof typeof RISKS | undefined {
  const chance = capabilities.some(({ contradiction }) => contradiction?.cause === "chance");
  if (chance || assumptions.includes("fails-at-random")) return "chance";
  return assumptions.includes("episode-goes-on") ? "episode" : undefined;
}

function caveats({ actions }: Model | Domain, { capabilities, assumptions }: AssessmentRecord): string[] {
  const missing = capabilities.filter(({ name }) => !actions.some((action) => action.name === name));
  const why = (capability: Capability): string => {
    if ("trials" in capability) return "it may fail by chance";
    const { status, successes } = capability;
    return status !== "partial" ? status.replace("-", " ") : successes > 0 ? "effects unknown" : "never succeeded";
  };
  return [
    ...(assumptions.includes("parameters-found") ? [DISCOVERED] : []),
    ...missing.map((capability) => `Left out: ${capability.name} (${why(capability)}).`),
    ...(actions.some(({ cost }) => cost.length > 0) ? ["Answers do not show costs, so every step costs 1 here."] : []),
  ];
}

function actionNotes(capability: Capability): string[] {
  const { status, successes, claims, contradiction, tests } = capability;
  if (contradiction) return [`Contradicted (${contradiction.cause}), so this is only a guess.`];
  if (successes === 0) {
    const guessed = claims.some(({ holds, status }) => holds && status === "open");
    return [`It never succeeded, so ${guessed ? "this is only a guess" : "nothing is known of what it does"}.`];
  }
  if (tests) return [`Tests passed since these rules last changed: ${tests.successes + tests.failures}.`];
  const open = claims.filter((claim) => claim.status === "open").length + (capability.unlisted?.open ?? 0);
  const caveats = [isIdle(capability) && IDLE, auditShortfall(capability)].filter(Boolean).join("; ");
  return [
    ...(status === "partial" && open > 0
      ? [`Open claims: ${open}. ${capability.unlisted?.open ? "Some" : "They"} are listed in assessment.json.`]
      : []),
    ...(caveats ? [`Note: ${caveats}.`] : []),
  ];
}
