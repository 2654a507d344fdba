/** The first screen of a report on properties. */
import {
  causeRemedies,
  endingRemedies,
  type NextStep,
  type Origin,
  type Remedy,
  stepOf,
  YOUR_AGENT,
} from "../../folder/next-steps.js";
import type { Folder } from "../../folder/read.js";
import { readVerification, type VerifiedFolder } from "../../folder/verification.js";
import type { StoredProperty } from "../../formats/verification.js";
import type { Text, Verdict } from "../document.js";
import type { Contribution } from "../extension.js";
import { propertiesVerdict } from "../verify/section.js";
import { counted } from "../words/english.js";
import { auditedOf, basisOf, foremost, SIMPLE } from "./verdict.js";

const WORST_FIRST = ["violated", "unknown", "holds"];

const LIMITS = new Map([
  ["states", "--state-limit"],
  ["time", "--time-limit"],
  ["memory", "--memory-limit"],
]);

/** From the surest basis to the least sure. */
const GROUNDS = new Map([
  ["agent", "is certain: the agent itself was seen to do it"],
  ["start", "is certain: it is so at the very start"],
  ["model", "is certain of the model that was given, and true of an agent only if that model is"],
  ["class", `is proved, assuming ${SIMPLE}`],
  ["tests", "is not proved: it rests on a model that passed its tests, but may miss a case"],
]);

/** The verdicts stand at the top. The sections after them say what was learned on the way. */
export default async function verifyReport(folder: Folder): Promise<Contribution> {
  const verified = await readVerification(folder.directory);
  return { listsEveryCapability: true, verdict: verified && (() => verdictOn(verified, folder.directory, folder)) };
}

/** A line for each property, the worst first. */
export function propertyFindings({ record: { properties } }: VerifiedFolder, statuses = WORST_FIRST): Text[] {
  const line = (property: (typeof properties)[number]): Text => {
    const { name, status, text, plan = [] } = property;
    const broken = plan.length > 0 ? `can be broken in ${counted(plan.length, "step")}` : "is broken from the start";
    const outcome = { violated: broken, unknown: "could not be decided", holds: "holds" }[status];
    return [
      { link: name, to: `property-${properties.indexOf(property) + 1}` },
      `, the rule “${text.replace(/\.$/, "")}”, ${outcome}.`,
    ];
  };
  return foremost(
    statuses.flatMap((wanted) => properties.filter(({ status }) => status === wanted)).map(line),
    "properties",
  );
}

/** `folder` is the run with an agent, if there was one. */
export function verdictOn(verified: VerifiedFolder, directory: string, folder?: Folder): Verdict {
  const { properties, inputs, inherited } = verified.record;
  const strength = ({ basis = "" }: StoredProperty): number => [...GROUNDS.keys()].indexOf(basis);
  const weakestFirst = properties.toSorted((a, b) => strength(b) - strength(a));
  const [violated, unknown, holding] = WORST_FIRST.map((wanted) =>
    weakestFirst.find(({ status }) => status === wanted),
  );
  const sure = (what: string, property?: StoredProperty): string | undefined =>
    property && `That a rule ${what} ${GROUNDS.get(property.basis ?? "") ?? "is explained below"}.`;
  const grounds = [
    sure("can be broken", violated),
    unknown && "What is undecided may hold, or may not.",
    sure("holds", holding),
    folder && holding?.basis === "class" && auditedOf(folder.record),
    folder ? basisOf(folder.record) : "No agent was questioned in this check.",
    inherited && "It also rests on the answers from which the model was learned.",
  ];
  const { badge, text } = propertiesVerdict(verified);
  const origin = { directory, commandLine: (folder?.record.inputs ?? inputs).commandLine };
  return {
    badge,
    text,
    findings: propertyFindings(verified),
    grounds: grounds.filter(Boolean).join(" "),
    next: nextStep(violated ?? unknown, origin, folder),
  };
}

function nextStep(worst: StoredProperty | undefined, origin: Origin, folder?: Folder): NextStep {
  const ask: Remedy = {
    text: "To be sure of the agent itself, let Assay question it.",
    flags: { "--agent-cmd": YOUR_AGENT },
    afresh: true,
  };
  if (worst?.status === "violated")
    return stepOf(
      [
        {
          text: "Read the steps that break it, below. Change the agent or the property, and check again.",
          afresh: true,
        },
      ],
      origin,
    );
  if (worst?.status !== "unknown") {
    const later = "Nothing more needs asking. When the agent is updated, check again.";
    return stepOf([folder ? { text: later, afresh: true } : ask], origin);
  }
  const limit = LIMITS.get(worst.cause ?? "");
  if (limit)
    return stepOf(
      [{ text: `The search met its limit, so raise ${limit}, or check a smaller problem.`, afresh: !folder }],
      origin,
    );
  if (!folder) return stepOf([ask], origin);
  const remedies = [...endingRemedies(folder.record, origin), ...causeRemedies(folder.record)];
  const stuck = {
    text: "See below what it depends on. A problem in which the agent can show that may decide it.",
    afresh: true,
  };
  return stepOf(remedies.length > 0 ? remedies : [stuck], origin);
}
