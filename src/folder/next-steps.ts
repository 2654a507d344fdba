/** What to do after a run, as the terminal and the reports both say it. */
import type { AssessmentRecord, Capability } from "../formats/assessment.js";
import { shortOfAudit } from "../formats/audit.js";
import type { DriftRecord } from "../formats/drift.js";
import { commandText, type Flags, HIDDEN, usesOf, withFlags } from "./command-line.js";
import { assessedOf } from "./findings.js";
import { isSettled } from "./folded.js";
import { isEstimate } from "./noise.js";
import { ranOutOfTests } from "./rules.js";

/** These two fit a record as it is written, and as it is read. */
interface Result extends Pick<Capability, "name" | "status" | "successes" | "failures" | "audit" | "tests"> {
  readonly contradiction?: { readonly cause: string };
  readonly claims: readonly Pick<Capability["claims"][number], "status" | "folded">[];
}

interface Outcome extends Pick<AssessmentRecord, "status" | "modelClass" | "cost" | "looksNoisy"> {
  readonly ending: string;
  readonly agent: string;
  readonly noise?: unknown;
  readonly assumptions: readonly string[];
  readonly capabilities: readonly Result[];
}

/** A reason to run the command again, and with which flags. It goes on in the same folder, unless it starts `afresh`. */
export interface Remedy {
  readonly text: string;
  readonly flags?: Flags;
  readonly afresh?: boolean;
}

export interface NextStep {
  readonly text: string;
  readonly command?: string;
}

/** An output folder, and the command line that it keeps. */
export interface Origin {
  readonly directory: string;
  readonly commandLine?: readonly string[];
}

export const YOUR_AGENT = "COMMAND THAT STARTS YOUR AGENT";
const AGENT_FLAGS = ["--agent-pddl", "--agent-cmd", "--agent-url", "--agent-header", "--agent-module"];
/** They say what the agent accepts or may be asked, so they hold for any later command too. */
const TRAIT_FLAGS = [
  ...["--start", "--new-objects", "--no-new-objects", "--confirm", "--timeout"],
  ...["--only", "--skip", "--max-plan-length", "--max-objects"],
];

const CONFIRMATIONS = 5;
const doubled = (spent: number): number => Math.max(2 * spent, spent + 20);

/** One command for all the remedies. */
export function stepOf(remedies: readonly Remedy[], { directory, commandLine }: Origin): NextStep {
  const afresh = remedies.some((remedy) => remedy.afresh);
  const place = afresh ? {} : { "--out": directory, "--resume": true };
  const flags: Flags = Object.assign(place, ...remedies.map((remedy) => remedy.flags));
  const reasons = remedies.map(({ text }) => text).join(" ");
  const reuse = afresh ? "It starts a new folder" : "It keeps all that was learned";
  if (commandLine) return told(`${reasons} Use this command. ${reuse}.`, ["assay", ...withFlags(commandLine, flags)]);
  const dropped = Object.keys(flags).filter((flag) => flags[flag] === false);
  const added = withFlags([], flags);
  const changes = [
    afresh && "with another --out",
    dropped.length > 0 && `without ${dropped.join(" or ")}`,
    added.length > 0 && "with these options",
  ];
  return told(
    `${reasons} Repeat the command or call that made this folder, ${changes.filter(Boolean).join(", ")}.`,
    added,
  );
}

function told(text: string, words: readonly string[]): NextStep {
  const command = commandText(words) || undefined;
  return {
    text: command?.includes(HIDDEN) ? `${text} Give again each value that is marked ${HIDDEN}.` : text,
    command,
  };
}

/** How to compare the agent with this folder's model on a later day. */
export function driftLater(text: string, { directory, commandLine = [] }: Origin): NextStep {
  const agent = usesOf(commandLine, AGENT_FLAGS);
  const named = agent.length > 0 ? agent : ["--agent-cmd", YOUR_AGENT];
  return told(text, ["assay", "drift", directory, ...named, ...usesOf(commandLine, TRAIT_FLAGS)]);
}

/** For a run that ended early. */
export function endingRemedies({ ending, cost }: Outcome, { commandLine = [] }: Origin): Remedy[] {
  const raised = (flag: string, least: number): Flags => {
    const given = Number(usesOf(commandLine, [flag]).at(-1)) || 0;
    return { [flag]: doubled(Math.max(given, least)) };
  };
  switch (ending) {
    case "budget":
      return [
        {
          text: "The budget of queries ran out, so raise it.",
          flags: raised("--budget", cost.queries + cost.auditQueries),
        },
      ];
    case "step-budget":
      return [
        {
          text: "The budget of steps ran out, so raise it.",
          flags: raised("--step-budget", cost.steps + cost.auditSteps),
        },
      ];
    case "explore-limit":
      return [
        {
          text: "No further experiment was found. A longer search, or one more problem file, may settle more.",
          flags: raised("--explore-limit", 10_000),
        },
      ];
    case "refused":
      return [
        {
          text: "The agent refused the queries that would settle more. Read its reasons, and have it accept them or add a problem file that it accepts.",
          afresh: true,
        },
      ];
    case "agent-failed":
      return [{ text: "The agent stopped answering. See that it runs, or allow it a longer --timeout, and go on." }];
    case "interrupted":
      return [{ text: "The run was cut short, and can go on where it stopped." }];
    default:
      return [];
  }
}

/** For the cause of a contradiction that is best ruled out first: wrong logs and chance can look like any other. */
export function causeRemedies(outcome: Outcome): Remedy[] {
  const { capabilities, assumptions, modelClass, agent } = outcome;
  const has = (cause: string): boolean => capabilities.some(({ contradiction }) => contradiction?.cause === cause);
  const stuck =
    has("disjunction") ||
    has("unknown") ||
    capabilities.some(({ successes, failures }) => successes === 0 && failures > 0);
  if (outcome.looksNoisy) {
    const text = "The traces contradict each other as they would if some facts were logged wrongly, so allow for that.";
    return [{ text, flags: { "--no-noisy": false, "--noisy": true } }];
  }
  if (has("chance") && agent !== "none" && !assumptions.includes("fails-at-random"))
    return [
      {
        text: "If the agent sometimes fails for no reason, have each failure repeated before it counts.",
        flags: { "--confirm": CONFIRMATIONS },
      },
    ];
  if (stuck && assumptions.includes("positive-preconditions"))
    return [
      {
        text: "A capability may need a fact to be false, so try without --positive-preconditions.",
        flags: { "--positive-preconditions": false },
      },
    ];
  if (outcome.status !== "contradicted") return [];
  // A condition that all actions share looks like the end of an episode, so any need for richer rules comes first.
  const outgrown = modelClass !== "adl" && ["conditional-effect", "disjunction", "other-object"].some(has);
  if (has("episode-end") && !outgrown)
    return [
      {
        text: 'Have the agent answer "ended": true once an episode is over, or add a kind of fact (a predicate) that says so.',
        afresh: true,
      },
    ];
  if (has("chance") || modelClass === "adl")
    return [
      {
        text: "The result depends on chance, or on something that Assay was not told about. If you know what, add it to the vocabulary as a kind of fact (a predicate).",
        afresh: true,
      },
    ];
  const slip =
    has("other-object") && agent === "external"
      ? "Check that the agent’s answers list every true fact, the unchanged ones too. If they do, allow"
      : "Allow";
  const text = `${slip} richer rules: effects that depend on the situation, either-or conditions, and rules about other objects.`;
  // Only plain rules can be weighed against noisy traces.
  const untraced = outcome.noise ? { "--noisy": false, "--trace": false } : undefined;
  return [{ text, flags: { "--class": "adl", ...untraced }, afresh: untraced && true }];
}

/** For what a run left unsettled though it came to its end. */
function gapRemedies(outcome: Outcome): Remedy[] {
  const { agent, capabilities, status, cost } = outcome;
  const complete = status === "exact" || status === "tested";
  // The answers of an earlier run may have left nothing to ask.
  if (agent === "none" && !(complete && cost.auditQueries > 0 && shortOfAudit(capabilities).length === 0)) {
    const more = complete
      ? ""
      : `More traces may ${isEstimate(outcome) ? "sharpen the probabilities" : "settle more"}. `;
    return [
      {
        text: `${more}To be sure, let Assay question the agent itself, and name a problem file with its objects if you have not.`,
        flags: { "--agent-cmd": YOUR_AGENT },
      },
    ];
  }
  const assessed = assessedOf(capabilities);
  const remedies: (Remedy | false)[] = [
    assessed.some(({ successes }) => successes === 0)
      ? {
          text: "For a capability that never worked, add a problem file in which it can, or a --trace that shows it working.",
        }
      : assessed.some((one) => !isSettled(one) || ranOutOfTests(one)) && {
          text: "The situations at hand cannot show more, so add a problem file with more objects or another start.",
        },
    assessed.length < capabilities.length && {
      text: "If it is safe for the agent to try them, assess the capabilities that were left out.",
      flags: { "--only": false, "--skip": false },
    },
  ];
  return remedies.filter((remedy) => remedy !== false);
}

function auditRemedies({ capabilities, cost }: Outcome): Remedy[] {
  if (shortOfAudit(capabilities).length === 0) return [];
  const [state, audit] = cost.auditQueries > 0 ? ["was cut short", doubled(cost.auditQueries)] : ["was not run", false];
  const text = `The audit, which tests the assumptions, ${state}: a rule that applies only now and then may have gone unseen.`;
  return [{ text, flags: { "--audit": audit, "--budget": false, "--step-budget": false } }];
}

/** Empty if the description is as complete as questions can make it. */
export function remediesOf(outcome: Outcome, origin: Origin): Remedy[] {
  const faults = [...endingRemedies(outcome, origin), ...causeRemedies(outcome)];
  return faults.length > 0 ? faults : [...gapRemedies(outcome), ...auditRemedies(outcome)];
}

/** Empty if the comparison is as complete as was asked for. */
export function driftRemedies(
  outcome: Outcome,
  { drift, scope }: Pick<DriftRecord, "drift" | "scope">,
  origin: Origin,
): Remedy[] {
  if (scope === "replay") return endingRemedies(outcome, origin);
  const found = remediesOf(outcome, origin);
  if (found.length > 0 || drift !== "unknown") return found;
  return [
    {
      text: "The old model leaves too much unsettled to compare with, so compare the old answers themselves.",
      flags: { "--scope": "replay" },
      afresh: true,
    },
  ];
}
