/** The changes that the agent does not make, in words. `reach.ts` decides between "never" and "not observed". */
import { literalOf } from "../../core/atom.js";
import type { Signature } from "../../core/vocabulary.js";
import type { StoredCapability, StoredClaim } from "../../folder/read.js";
import {
  type Block,
  heading,
  type Inline,
  type Panel,
  paragraph,
  plain,
  remark,
  type Section,
  type Statement,
  type Text,
  type Tone,
} from "../document.js";
import { attemptPanel, type Exhibit, exhibitsOf, successWhere } from "../evidence/exhibits.js";
import type { Context } from "../extension.js";
import { effectClaims, type Reach, reachOf } from "../reach.js";
import { counted, listed, sentence } from "../words/english.js";
import { linkTo } from "./capabilities.js";

const MOST_NAMED = 6;

export function limitsSection(context: Context): Section {
  const [fixed, oneWay]: Statement[][] = [[], []];
  for (const predicate of context.vocabulary.predicates) {
    const [up, down] = [true, false].map((value) => reachOf(context, predicate.name, value));
    const fact = (value: boolean): Inline[] => context.words.anyFact(predicate, value);
    const say = (text: Text, reaches: readonly Reach[], values: readonly boolean[]): Statement => ({
      text: sentence(text),
      ...(reaches[0].kind === "never"
        ? { badge: { tone: "proved", label: "Proved" }, evidence: proof(context, predicate, values) }
        : { badge: { tone: "open", label: "Not observed" }, evidence: doubt(context, reaches) }),
    });
    const verb = ({ kind }: Reach, word: string): string =>
      kind === "never" ? `never ${word}s` : `was not observed to ${word}`;
    if (up.kind === down.kind) {
      if (up.kind !== "does")
        fixed.push(say([`the agent ${verb(up, "change")} whether `, ...fact(true)], [up, down], [true, false]));
      continue;
    }
    const reversible = up.kind === "does" || down.kind === "does";
    for (const [value, reach] of [[true, up] as const, [false, down] as const]) {
      if (reach.kind === "does") continue;
      const text = [
        reversible ? "once " : "if ",
        ...fact(!value),
        `, the agent ${verb(reach, reversible ? "reverse" : "change")} that`,
      ];
      (reversible ? oneWay : fixed).push(say(text, [reach], [value]));
    }
  }
  const group = (title: string, note: string, all: Statement[], tone: Tone): Block[] => {
    const items = all.filter(({ badge }) => badge.tone === tone);
    return items.length > 0 ? [heading(title), remark(note), { kind: "statements", items }] : [];
  };
  const proved = "Proved for every capability, under the assumptions above.";
  const unproved = "No answer showed these changes, but they are not ruled out: the agent may be able to make them.";
  const blocks = [
    ...group("What it cannot undo", proved, oneWay, "proved"),
    ...group("What it cannot change", proved, fixed, "proved"),
    ...group("What was not observed", unproved, [...oneWay, ...fixed], "open"),
  ];
  if (blocks.length === 0)
    blocks.push(paragraph("No kind of fact was found that the agent cannot change and change back."));
  return { id: "limits", title: "What it cannot do", blocks };
}

function proof(context: Context, { name }: Signature, values: readonly boolean[]): Block[] {
  const refuted = context.record.capabilities
    .map((capability) => ({
      capability,
      claims: values
        .flatMap((value) => effectClaims(capability, name, value))
        .filter(({ holds, evidence }) => !holds && evidence.length > 0),
    }))
    .filter(({ claims }) => claims.length > 0);
  const panels = refuted
    .slice(0, MOST_NAMED)
    .flatMap(({ capability, claims }) => leftAlone(context, capability, claims));
  const links = listed(
    refuted.map(({ capability }) => [linkTo(context, capability.name)]),
    MOST_NAMED,
  );
  const shown: Block[] = [
    ...(refuted.length > 0 ? [paragraph(["The answers rule it out for ", ...links, "."])] : []),
    ...(panels.length > 0 ? [{ kind: "panels", panels } as const] : []),
  ];
  const rest = context.record.capabilities.length - refuted.length;
  const abridged = context.record.capabilities.some(({ unlisted }) => unlisted);
  const why = `${abridged ? "the answers rule it out, " : ""}the objects involved are not of the right types, or the conditions leave nothing to change`;
  const others = `For ${refuted.length > 0 ? counted(rest, "other capability", "other capabilities") : "each capability"}, ${why}.`;
  return [...shown, ...(rest > 0 ? [remark(others)] : [])];
}

/** A step that could have made one of these changes, and did not. */
function leftAlone(context: Context, capability: StoredCapability, claims: readonly StoredClaim[]): Panel[] {
  for (const { literal, evidence } of claims) {
    const { atom, positive } = literalOf(literal);
    const stays = ({ before, after, ground }: Exhibit): boolean =>
      [before, after].every((side) => side(ground(atom)) === !positive);
    const exhibit = successWhere(context, capability, exhibitsOf(context, capability, evidence), stays);
    if (!exhibit) continue;
    const fact = sentence(["before and after, ", ...context.words.fact(exhibit.ground(atom), !positive)]);
    const panel = attemptPanel(context, capability, exhibit, [paragraph([{ strong: plain(fact) }])]);
    return [{ ...panel, title: `${context.words.title(capability.name)}: ${exhibit.place}` }];
  }
  return [];
}

function doubt(context: Context, reaches: readonly Reach[]): Block[] {
  const names = new Set(reaches.flatMap((reach) => (reach.kind === "unobserved" ? reach.doubts : [])));
  const links = listed(
    [...names].map((name, at) => (at <= MOST_NAMED ? [linkTo(context, name)] : [])),
    MOST_NAMED,
  );
  if (names.size > 0) return [paragraph(["It is not ruled out for ", ...links, "."])];
  return [
    paragraph("It is ruled out for the capabilities listed here, but they may not be all that the agent can do."),
  ];
}
