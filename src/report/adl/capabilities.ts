/** A card for each capability of a model of rules. */
import type { Condition } from "../../core/domain.js";
import { formulaOf } from "../../folder/read.js";
import { noFailure, ranOutOfTests, restsOnFew, testsPassed } from "../../folder/rules.js";
import type { StoredCapability, StoredRule } from "../../formats/assessment.js";
import { type Badge, type Block, heading, list, paragraph, remark, type Section, type Statement } from "../document.js";
import { placeOf } from "../evidence/attempt.js";
import { outcomePanels } from "../evidence/contradiction.js";
import type { Context } from "../extension.js";
import { cardsOf, evidenceNote, failureRateBlocks, wordingNote } from "../sections/capabilities.js";
import { counted, listed, sentence } from "../words/english.js";
import { ruleEvidence } from "./evidence.js";
import { complaintsAbout, distinct, quotations } from "./messages.js";

const MOST_CITED = 6;
/** Of the refusals that one condition explains, so many stand beside it. */
const MOST_BESIDE = 2;

const LEGEND =
  "Open any rule to see its evidence. A condition speaks of the situation before the step; " +
  "“then”, “no longer” and “afterwards” mark what the step does. If it both makes a fact true and false, it ends up true.";

export function capabilitiesSection(context: Context): Section {
  const cards = cardsOf(context, (capability) => card(context, capability));
  return {
    id: "capabilities",
    title: "What it can do",
    blocks: [paragraph(LEGEND), ...evidenceNote(context), ...wordingNote(context), ...cards],
  };
}

function card(context: Context, capability: StoredCapability): Block[] {
  const { name, status, successes, failures, rules = [] } = capability;
  if (successes === 0 && rules.length === 0) {
    const said = quotations("The agent said:", distinct(context.witness.complaints?.(name) ?? []));
    return [...said, ...unexplained(context, capability)];
  }
  const part = (which: StoredRule["part"], none: string): Block => {
    const items = statementsOf(context, capability, which);
    return items.length > 0 ? { kind: "statements", items } : paragraph(none);
  };
  return [
    heading(status === "tested" ? "The agent can do this when:" : "A guess at what it needs:"),
    part(
      "precondition",
      failures > 0 ? "No condition is known." : `It ${noFailure(context.record)}, so no condition is known.`,
    ),
    heading("What it does:"),
    part("effect", "No effect is known."),
    ...unexplained(context, capability),
    ...unrepeated(capability),
    ...failureRateBlocks(capability),
    ...(status === "contradicted" ? [] : tests(context, capability)),
    remark(`Based on ${counted(successes, "attempt")} that worked and ${failures.toLocaleString("en")} that failed.`),
  ];
}

function statementsOf(context: Context, capability: StoredCapability, part: StoredRule["part"]): Statement[] {
  const rules = (capability.rules ?? []).filter((rule) => rule.part === part);
  const formulas = rules.map((rule) => formulaOf(context, capability, rule));
  const complaints = part === "precondition" ? complaintsAbout(context, capability, formulas as Condition[]) : [];
  return rules.map((rule, at) => {
    const [formula, said] = [formulas[at], complaints[at] ?? []];
    const refusals = said.slice(0, MOST_BESIDE).map(({ message }) => `“${message}”`);
    return {
      text: sentence(context.words.formula(capability, part, formula)),
      note: said.length > 0 ? `Otherwise the agent said: ${refusals.join(" or ")}` : undefined,
      badge: badgeOf(context, capability, rule),
      evidence: [
        ...ruleEvidence({ context, capability, rule, formula }),
        ...quotations("When only this condition was not met, the agent said:", said.length > 1 ? said : []),
      ],
    };
  });
}

function badgeOf({ record }: Context, capability: StoredCapability, rule: StoredRule): Badge {
  if (capability.status === "contradicted") return { tone: "open", label: "Guess" };
  if (restsOnFew(record, capability, rule)) return { tone: "open", label: "Few examples" };
  return capability.status === "tested" && !ranOutOfTests(capability)
    ? { tone: "likely", label: "Tested" }
    : { tone: "open", label: "Not fully tested" };
}

function unexplained(context: Context, capability: StoredCapability): Block[] {
  const { unexplained: steps = [] } = capability;
  if (steps.length === 0) return [];
  const places = listed(steps.map(placeOf), MOST_CITED);
  return [
    heading("Unexplained:"),
    paragraph([
      "The rules do not predict what the agent did at or after ",
      ...places,
      ". The run stopped before that was mended.",
    ]),
    ...outcomePanels(context, capability, steps),
  ];
}

function unrepeated({ unrepeated: steps = [] }: StoredCapability): Block[] {
  if (steps.length === 0) return [];
  return [
    heading("This may be chance:"),
    paragraph([
      "The rules had to be changed for ",
      ...listed(steps.map(placeOf), MOST_CITED),
      ", and the agent could not be brought back there to try it again. Another of its capabilities works by chance, so this one may too.",
    ]),
  ];
}

function tests({ vocabulary }: Context, capability: StoredCapability): Block[] {
  const { tests } = capability;
  if (!tests || testsPassed(capability) === 0)
    return [heading("Tests:"), paragraph("These rules have passed no fresh test since they last changed.")];
  const number = (count: number): string => (count === 0 ? "None" : count.toLocaleString("en"));
  const passed = `Since they last changed, these rules passed ${counted(testsPassed(capability), "fresh test")}`;
  const kinds = `${counted(tests.successes, "step")} that worked and ${number(tests.failures).toLowerCase()} that failed`;
  return [
    heading("Tests:"),
    paragraph(`${passed}: ${kinds}. A test may have several aims.`),
    list([
      `${number(tests.justMet)} tried a situation in which a rule only just applied.`,
      `${number(tests.justMissed)} tried one in which a rule only just did not apply.`,
      ...(capability.parameters.length > (vocabulary.constants.size > 0 ? 0 : 1)
        ? [`${number(tests.equalArguments)} gave it the same object twice, or one of the objects that always exist.`]
        : []),
    ]),
  ];
}
