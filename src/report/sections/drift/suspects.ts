import { atomText } from "../../../core/atom.js";
import type { StoredDrift } from "../../../formats/drift.js";
import { type Block, heading, list, paragraph, remark, type Section, type Text } from "../../document.js";
import { placeOf } from "../../evidence/attempt.js";
import type { Context } from "../../extension.js";
import { sentence } from "../../words/english.js";
import { linkTo } from "../capabilities.js";

type Suspect = StoredDrift["suspects"][number];

const MOST_ROWS = 60;
const MOST_LITERALS = 4;

const CAUSES: Record<Suspect["cause"], string> = {
  mismatch: "A step went against the old model, so at least one of these has changed",
  trace: "A trace went against the old model on this fact",
  "shorter-plan": "It is in a plan of the old model that is cheaper than a trace",
  guess: "Today’s best guess differs from the old model",
  "unknown-before": "It is settled now, and the old model only guessed otherwise",
};

export function suspectsSection(context: Context, { suspects, optimal }: StoredDrift): Section {
  const blocks: Block[] = [];
  if (suspects.length > 0) {
    const rows = suspects.slice(0, MOST_ROWS).map((suspect) => row(context, suspect));
    blocks.push(paragraph("These may have changed. None of them is proved to."));
    blocks.push({ kind: "table", head: ["Capability", "Suspect", "Why"], rows });
    if (suspects.length > MOST_ROWS)
      blocks.push(remark([{ code: "assessment.json" }, ` lists ${suspects.length - MOST_ROWS} more.`]));
  }
  const plans = (optimal?.shortcuts ?? [])
    .slice(0, MOST_ROWS)
    .map(
      ({ trace, from, to, plan }): Text => [
        `In place of ${trace} steps ${from + 1} to ${to}: `,
        plan.length > 0 ? { code: plan.map(atomText).join(" ") } : "no step at all",
      ],
    );
  if (plans.length > 0) {
    const why = "The old model has cheaper plans. If the traces are optimal, these no longer work as it says.";
    blocks.push(heading("Cheaper plans"), paragraph(why), list(plans));
  }
  if (optimal?.complete === false) blocks.push(remark("The search for cheaper plans than the traces was cut short."));
  return { id: "suspects", title: "What may have changed", blocks };
}

function row(context: Context, { capability, cause, part, literals, evidence }: Suspect): Text[] {
  const signature = context.vocabulary.actions.find(({ name }) => name === capability);
  const clauses = literals
    .slice(0, MOST_LITERALS)
    .flatMap((literal, at) => [at > 0 ? "; or " : "", ...(signature ? context.words.literal(signature, literal) : [])]);
  const more = literals.length > MOST_LITERALS ? `; or one of ${literals.length - MOST_LITERALS} more` : "";
  const what = part ? [part === "effect" ? "Effect: " : "Condition: ", ...clauses, more] : "Any condition or effect";
  const place = evidence.length > 0 ? ` (${placeOf(evidence[0])})` : "";
  return [[linkTo(context, capability)], sentence(what), sentence(CAUSES[cause] + place)];
}
