import { discover } from "../../src/commands/discover.js";
import { scratch } from "./support.js";

const VOCABULARY = "(define (domain lamps) (:types lamp) (:predicates (lit ?l - lamp) (wired ?l - lamp)))";
const objects = { a: "lamp", b: "lamp" };
const has = (state, atom): boolean => state.some((one) => String(one) === String(atom));

/** It lights wired lamps. A fickle one does so only in its demonstrations. */
export function lamps({ draw = undefined, fickle = false } = {}) {
  return {
    demonstrate({ seed }) {
      const lamp = seed % 2 ? "a" : "b";
      return {
        objects,
        trace: [
          [["wired", lamp]],
          [
            ["wired", lamp],
            ["lit", lamp],
          ],
        ],
      };
    },
    reach({ from, to }) {
      const [[predicate, lamp] = [], ...more] = to.filter((atom) => !has(from, atom));
      const possible = predicate === "lit" && more.length === 0 && to.length === from.length + 1;
      const reached = possible && has(from, ["wired", lamp]) && !fickle;
      return { reached, trace: reached ? [from, to] : [from] };
    },
    draw,
  };
}

/** The output folder of a discovery on the lamps. */
export async function discovered(agent, options = {}): Promise<string> {
  const out = scratch("out");
  await discover({ vocabulary: scratch("lamps.pddl", VOCABULARY), agent, patience: 3, out, ...options });
  return out;
}
