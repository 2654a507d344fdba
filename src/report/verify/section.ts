/** The properties of a folder, each with its verdict, and a counterexample told step by step. */
import { atomText } from "../../core/atom.js";
import type { Property } from "../../core/property.js";
import type { VerifiedFolder } from "../../folder/verification.js";
import type { StoredProperty } from "../../formats/verification.js";
import { readProperties } from "../../pddl/index.js";
import {
  type Badge,
  type Block,
  heading,
  type Inline,
  list,
  paragraph,
  remark,
  type Section,
  SYMBOLS,
  type Text,
  type Verdict,
} from "../document.js";
import { assumptionWords } from "../words/assumptions.js";
import { listed, sentence } from "../words/english.js";
import type { Wording } from "../words/wording.js";
import { breachWords, changeOf, groundsOf, propertyWords, tally } from "./words.js";

const MOST_CHANGES = 8;
const MOST_CLAIMS = 30;

function badgeOf({ status, basis, witness }: Partial<StoredProperty>): Badge {
  if (status === "holds")
    return basis === "tests" ? { tone: "likely", label: "Holds, as tested" } : { tone: "proved", label: "Holds" };
  if (status === "unknown") return { tone: "open", label: "Unknown" };
  return { tone: "contradicted", label: witness?.length ? "Violated, confirmed" : "Violated" };
}

export function propertiesVerdict({ record: { properties } }: VerifiedFolder): Pick<Verdict, "badge" | "text"> {
  const [worst] = ["violated", "unknown", "holds"].flatMap((wanted) =>
    properties.filter(({ status }) => status === wanted),
  );
  return { badge: badgeOf({ status: worst?.status, basis: worst?.basis }), text: tally(properties) };
}

export function propertiesSection(folder: VerifiedFolder, words: Wording): Section {
  const { record, vocabulary, problem, file } = folder;
  const read = (text: string): Property => ({
    name: "",
    constraints: readProperties(
      [{ name: `${file} is damaged: in a formula`, text }],
      vocabulary,
      problem.objects,
    ).flatMap(({ constraints }) => constraints),
  });
  const cards = record.properties.map((property, at): Block & { kind: "card" } => {
    const { name, formula, plan, candidate, breach, openClaims = [] } = property;
    const [broken] = breach ? read(breach.formula).constraints : [];
    const ending = broken ? breachWords(broken, words) : [];
    const claims = openClaims.flatMap(({ capability, part, literal }): Text[] => {
      const action = vocabulary.actions.find((one) => one.name === capability);
      const verb = part === "effect" ? "brings it about" : "needs it to be so";
      return action
        ? [sentence([`whether “${words.title(capability)}” ${verb} that `, ...words.literal(action, literal)])]
        : [];
    });
    const blocks: Block[] = [
      paragraph(propertyWords(read(formula), words)),
      paragraph([groundsOf(property), changeOf(property)].filter(Boolean).join(" ")),
      ...(plan?.length ? [heading("The steps that break it"), told(property, plan, words)] : []),
      ...(plan
        ? [
            paragraph([
              { strong: `${plan.length > 0 ? `Step ${plan.length}` : "The initial state"} breaks it.` },
              " ",
              ...ending,
            ]),
          ]
        : []),
      ...(candidate?.length
        ? [heading("A plan that may break it"), list(candidate.map((step) => sentence(words.step(step))))]
        : []),
      ...(claims.length > 0 ? [heading("What would decide it"), list(claims.slice(0, MOST_CLAIMS))] : []),
      ...(claims.length > MOST_CLAIMS ? [remark(["The rest are in ", { code: "verification.json" }, "."])] : []),
      { kind: "details", summary: "In PDDL", blocks: inPddl(property) },
    ];
    return { kind: "card", id: `property-${at + 1}`, title: name, badge: badgeOf(property), blocks };
  });
  const compared = record.properties.some(({ before }) => before);
  const rows = cards.map(({ id, title, badge }, at) => [
    [{ link: title, to: id }],
    ...(compared ? [badgeOf({ status: record.properties[at].before ?? "unknown" })] : []),
    badge,
  ]);
  const blocks: Block[] = [
    paragraph([
      "A property is a rule that the agent should keep. Each must be true of every plan that it can carry out from the start of problem ",
      { name: record.problem },
      ". From another start the verdicts may differ.",
    ]),
    ...(record.inherited
      ? [remark("They also rest on what the agent answered when its model was learned, which was not asked again.")]
      : []),
    ...(record.assumptions && record.properties.some(({ basis }) => basis === "class" || basis === "tests")
      ? [
          remark([
            "A verdict that rests on the model assumes this.",
            ...record.assumptions.flatMap((one) => [" ", assumptionWords(one)].flat()),
          ]),
        ]
      : []),
    { kind: "table", head: ["Property", ...(compared ? ["In the old model", "Today"] : ["Verdict"])], rows },
    ...cards,
  ];
  return { id: "properties", title: "Properties", blocks };
}

function told({ changes }: StoredProperty, plan: readonly (readonly string[])[], words: Wording): Block {
  const rows = plan.map((step, at) => {
    const change = changes?.[at];
    const facts: Inline[][] = change
      ? [...change.added.map((atom) => words.fact(atom)), ...change.deleted.map((atom) => words.fact(atom, false))]
      : [];
    const lead = change?.predicted ? "the model says that then " : "then ";
    const result = change
      ? sentence([lead, ...(facts.length > 0 ? listed(facts, MOST_CHANGES) : ["nothing has changed"])])
      : [];
    const last = at === plan.length - 1;
    // Two columns are all that a phone has room for.
    return [
      last ? [{ strong: `${at + 1}\u00a0${SYMBOLS.contradicted}` }] : `${at + 1}`,
      [...sentence(words.step(step)), " ", ...result, ...(last ? [" ", { strong: "This breaks it." }] : [])],
    ];
  });
  return { kind: "table", head: ["Step", "What the agent does"], rows };
}

function inPddl({ formula, plan }: StoredProperty): Block[] {
  const steps: Block[] = plan?.length
    ? [{ kind: "code", title: "counterexample", text: plan.map(atomText).join("\n") }]
    : [];
  return [{ kind: "code", title: "property", text: formula }, ...steps];
}
