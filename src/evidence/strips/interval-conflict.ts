import { atomText, type Step } from "../../core/atom.js";
import type { Interval, Sighting } from "../intervals.js";
import type { PartialTraces } from "../partial-traces.js";
import { type Conflict, citationText } from "../proof.js";
import type { Chain } from "./chain.js";

/** For an interval in which no values fit. It blames the steps that could touch the atom or, if none could, all of them. */
export function conflictIn(traces: PartialTraces, interval: Interval, chain: Chain): Conflict {
  const { known, first, last } = chain.refutation();
  const ran = interval.times.filter((time) => !traces.hasFailed(time));
  const stray = ran.length === 0 && known.length === 0;
  const [start, end] = [interval.first?.time ?? 0, interval.last?.time ?? 0];
  const times = stray ? Array.from({ length: end - start }, (_, at) => start + at) : interval.times;
  const suspects = new Map<string, number>();
  for (const time of ran.length > 0 ? ran : times) {
    const [action] = traces.steps[time] as Step;
    if (!suspects.has(action)) suspects.set(action, time);
  }
  const seen = (word: string, { value, time }: Sighting, offset: number): string =>
    `${value === 1} ${word} ${citationText(traces.place(time + offset))}`;
  const ends = [
    first && seen("before", interval.first as Sighting, 0),
    last && seen("after", interval.last as Sighting, -1),
  ].filter(Boolean);
  const fact = `${atomText(traces.table.atom(interval.atom))} was ${ends.join(" and ") || "not seen"}`;
  const steps = [...suspects.values()].map((time) => atomText(traces.steps[time] as Step)).join(", ");
  return {
    part: stray ? "stray" : "effect",
    actions: [...suspects.keys()],
    proof: [[...suspects.values()].map((time) => traces.cite(time)), first ?? [], last ?? [], known],
    account: stray
      ? `${fact}, although no step that worked between the two has all its objects as arguments.`
      : `${fact}, which does not fit what other steps show of ${steps}.`,
  };
}
