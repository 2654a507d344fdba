/** How far the list of capabilities can be trusted to be whole. */
import { type Block, paragraph, type Section } from "../../document.js";
import type { Context } from "../../extension.js";
import { drawStrip, type Square } from "../../pictures/strip.js";
import { counted, listed } from "../../words/english.js";
import { linkTo } from "../capabilities.js";
import type { Findings } from "./findings.js";

/** Past this, the table alone is shown. */
const MOST_SQUARES = 300;

export function quietSentence({ discovery: { quietDemonstrations: count } }: Findings): string {
  if (count === 0) return "The last demonstration still showed something new.";
  return `The last ${count === 1 ? "demonstration" : `${count} demonstrations in a row`} showed nothing new.`;
}

export function saturationSection(context: Context, findings: Findings): Section {
  const section = { id: "saturation", title: "Is that all?" };
  const { quietDemonstrations, undescribed } = findings.discovery;
  const ids = [...findings.exchanges.values()].filter(({ method }) => method === "demonstrate").map(({ id }) => id);
  if (ids.length === 0) return { ...section, blocks: [] };
  const firsts = findings.capabilities.map(({ firstSeen, example }) => ids.indexOf(firstSeen ?? example.query));
  const news = ids.map((_, at) => context.record.capabilities.filter((_, index) => firsts[index] === at));
  const unshown = context.record.capabilities.filter((_, index) => firsts[index] < 0);
  const squares = news.map(
    ({ length }, at): Square =>
      length > 0
        ? { ink: "proved", label: `${length}` }
        : { ink: at < ids.length - quietDemonstrations ? "neutral" : "band" },
  );
  const links = (found: typeof unshown): ReturnType<typeof listed> =>
    listed(found.map(({ name }) => [linkTo(context, name)]));
  const rows = news.flatMap((found, at) => (found.length > 0 ? [[`${at + 1}`, links(found)]] : []));
  const table: Block[] =
    rows.length > 0 ? [{ kind: "table", head: ["Demonstration", "Capabilities first seen"], rows }] : [];
  const caption =
    "One square for each demonstration, with the number of capabilities first seen in it. The pale squares at the end added nothing, not even a variation on a known capability.";
  const caveat =
    "That does not prove the list complete: a capability that the agent never uses in its own tasks may be missing from it.";
  const lost = `No capability here describes ${counted(undescribed, "step")} that the agent took: too much changed at once, or in too many different ways.`;
  const blocks: Block[] = [
    paragraph(`${quietSentence(findings)} ${caveat}`),
    ...(unshown.length > 0
      ? [
          paragraph([
            "First seen when the agent was set a target, and not in a demonstration: ",
            ...links(unshown),
            ".",
          ]),
        ]
      : []),
    ...(undescribed > 0 ? [paragraph([{ strong: lost }])] : []),
    ...(ids.length > MOST_SQUARES
      ? table
      : [{ kind: "figure", caption, drawing: drawStrip(squares), instead: table } as const]),
  ];
  return { ...section, blocks };
}
