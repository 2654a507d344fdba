/** The steps that did not go as the old model says or, in a replay, as they did before. */
import { literalOf } from "../../../core/atom.js";
import type { StoredDrift } from "../../../formats/drift.js";
import { paragraph, remark, type Section, type Text } from "../../document.js";
import { placeOf } from "../../evidence/attempt.js";
import type { Context } from "../../extension.js";
import { counted, listed, sentence } from "../../words/english.js";

type Mismatch = NonNullable<StoredDrift["mismatches"]>[number];

const MOST_ROWS = 40;
const MOST_FACTS = 6;

const RESULTS = { runs: "It works.", fails: "It fails.", ends: "It ends the episode.", refused: "It is refused." };

export function mismatchesSection(context: Context, { mismatches = [], scope }: StoredDrift): Section {
  const replay = scope === "replay" || mismatches.every(({ oldQuery }) => oldQuery !== undefined);
  const section = { id: "mismatches", title: replay ? "Answers that differ" : "Steps that show it" };
  if (mismatches.length === 0) return { ...section, blocks: [] };
  const rows = mismatches.slice(0, MOST_ROWS).map((one) => row(context, one));
  const more = mismatches.length - rows.length;
  return {
    ...section,
    blocks: [
      paragraph(
        replay
          ? "These queries of the old folder were answered differently today."
          : "The old model is wrong about these steps. Either the agent has changed, or that model never fitted it there.",
      ),
      { kind: "table", head: ["Step", "Where", replay ? "Before" : "The old model", "Now"], rows },
      ...(more > 0 ? [remark([{ code: "assessment.json" }, ` lists ${more} more.`])] : []),
    ],
  };
}

function row({ words }: Context, { steps, before, now, gained, lost, evidence, oldQuery }: Mismatch): Text[] {
  const what: Text = steps.length === 1 ? sentence(words.step(steps[0])) : `One of ${counted(steps.length, "step")}`;
  const place = evidence.map(placeOf).join() + (oldQuery === undefined ? "" : ` (before: query ${oldQuery})`);
  if (before !== now) return [what, sentence(place), RESULTS[before], RESULTS[now]];
  const afterwards = (today: boolean): Text => {
    const facts = [...gained, ...lost].map((text, at) =>
      words.fact(literalOf(text).atom, at < gained.length === today),
    );
    return sentence(["afterwards ", ...listed(facts, MOST_FACTS)]);
  };
  return [what, sentence(place), afterwards(false), afterwards(true)];
}
