/** The open claims that make no difference in a reachable state, and the invariants that this rests on. */
import type { StoredCapability } from "../../folder/read.js";
import { type Block, type Inline, list, paragraph, remark, type Section, type Text } from "../document.js";
import type { Context } from "../extension.js";
import { counted, listed, sentence } from "../words/english.js";

const ID = "invariants";

/** The one line that stands for the folded claims of some capabilities. */
export function foldedLine(capabilities: readonly StoredCapability[]): Block[] {
  const { length } = capabilities.flatMap(({ claims }) => claims.filter(({ folded }) => folded));
  const lead = `${counted(length, "claim is", "claims are")} not proved, but of no consequence in any situation that the agent can get into. That rests on `;
  return length > 0 ? [paragraph([lead, { link: "what always holds", to: ID }, "."])] : [];
}

export function invariantsSection({ record, vocabulary, words }: Context): Section[] {
  const { invariants } = record;
  if (!invariants) return [];
  const statics = vocabulary.predicates.filter(({ name }) => invariants.static.includes(name));
  const items: Text[] = [
    ...statics.map((predicate) => ["no step changes whether ", ...words.anyFact(predicate)]),
    ...invariants.rules.map(({ variables, premises, conclusion }): Inline[] => {
      const say = (literal: string): Inline[] => words.literal({ name: ID, parameters: variables }, literal);
      if (premises.length === 0) return ["in every situation, ", ...say(conclusion)];
      return ["if ", ...listed(premises.map(say)), ", then ", ...say(conclusion)];
    }),
  ];
  const blocks = [
    paragraph(
      "These statements, called invariants, are true in every situation that the agent can get into. They were inferred: they held " +
        "in the situations seen, and under the assumptions above no step can break them. From another start they may " +
        "not hold, and the unproved claims that rest on them may then matter.",
    ),
    list(items.map(sentence)),
    remark([
      { code: "assessment.json" },
      " marks those claims as ",
      { code: "folded" },
      ". The cautious version of the model does not rely on them.",
    ]),
  ];
  return [{ id: ID, title: "What always holds", blocks }];
}
