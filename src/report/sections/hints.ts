/** What an MCP server says of its tools, beside what they were seen to do. */
import type { Atom } from "../../core/atom.js";
import type { StoredHintCheck } from "../../formats/assessment.js";
import { type Badge, type Block, type Panel, paragraph, remark, type Section, type Statement } from "../document.js";
import { changesOf, facts } from "../evidence/contradiction.js";
import { attemptPanel, exhibitsOf, factText } from "../evidence/exhibits.js";
import type { Context } from "../extension.js";
import { counted } from "../words/english.js";

const BADGES: Readonly<Record<string, Badge>> = {
  false: { tone: "contradicted", label: "False" },
  consistent: { tone: "likely", label: "Consistent" },
  untested: { tone: "open", label: "Not tested" },
};

/** For each hint: what `true` and `false` say, what its steps are, and what a witness and the lack of one show. */
const WORDS = {
  readOnlyHint: {
    says: ["changes nothing", "may change something"],
    step: "successful call",
    seen: "A call changed a fact.",
    unseen: "No fact changed",
  },
  destructiveHint: {
    says: ["may destroy something", "only adds"],
    step: "successful call",
    seen: "A call made a fact false.",
    unseen: "No fact was made false",
  },
  idempotentHint: {
    says: ["has no further effect when it is repeated", "may have a further effect when it is repeated"],
    step: "repeated call",
    seen: "A call changed the result of the same call.",
    unseen: "Nothing more changed",
  },
} as const;

export function hintsSection(context: Context): Section[] {
  const hints = context.record.hints?.filter(({ hint }) => Object.hasOwn(WORDS, hint)) ?? [];
  if (hints.length === 0) return [];
  const [wrong, others] = [true, false].map((wanted) => hints.filter(({ status }) => (status === "false") === wanted));
  const outcome = wrong.length === 0 ? "none was seen to be" : `${wrong.length} ${wrong.length === 1 ? "is" : "are"}`;
  const blocks: Block[] = [
    paragraph(
      `The server gives ${counted(hints.length, "hint")} for the tools that were called, and ${outcome} false.`,
    ),
    { kind: "statements", items: [...wrong, ...others].map((check) => statement(context, check)) },
    remark(
      "Only the facts that the adapter observes can show a change, so a consistent hint is not proved. " +
        "Making a fact false counts as destroying something, which is fair only if the fact says that something exists.",
    ),
  ];
  return [{ id: "hints", title: "Tool hints", blocks }];
}

function statement(context: Context, { tool, hint, value, status, steps, evidence }: StoredHintCheck): Statement {
  const { says, step, seen, unseen } = WORDS[hint as keyof typeof WORDS];
  const panels = evidence.flatMap((citation) => panelOf(context, citation));
  return {
    text: [{ code: tool }, ` says that it ${says[value ? 0 : 1]} (`, { code: `${hint}: ${value}` }, ")."],
    note: evidence.length > 0 ? seen : steps > 0 ? `${unseen} in ${counted(steps, step)}.` : `There was no ${step}.`,
    badge: BADGES[status] ?? { tone: "neutral", label: status },
    evidence: panels.length > 0 ? [{ kind: "panels", panels }] : [],
  };
}

function panelOf(context: Context, citation: StoredHintCheck["evidence"][number]): Panel[] {
  return context.record.capabilities.flatMap((capability) =>
    exhibitsOf(context, capability, [citation]).map((exhibit) => {
      const say = (atom: Atom) => factText(context, atom, exhibit.after);
      return attemptPanel(context, capability, exhibit, facts("What it changed:", changesOf(exhibit), say));
    }),
  );
}
