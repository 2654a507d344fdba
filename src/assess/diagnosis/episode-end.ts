/** Whether a step failed because nothing works any more in its state, as in a game that has been won. */
import { type Exchange, failedStep } from "../../agents/exchange.js";
import { atomKey, atomText, type Step } from "../../core/atom.js";
import { objectsOfType } from "../../core/types.js";
import type { Signature } from "../../core/vocabulary.js";
import type { ObservationLog } from "../../evidence/log.js";
import { isFailure, stepsOf } from "../../evidence/observation.js";
import { citationText } from "../../evidence/proof.js";
import type { Contradiction } from "../../formats/assessment.js";
import { OwnAtoms } from "./own-atoms.js";
import { difference, type Probe, type Prober } from "./prober.js";
import { contradiction } from "./wording.js";

/** So many other actions are tried, each with one of at most so many lists of arguments. */
const MOST = { actions: 3, lists: 500 };

const ADVICE = 'Once an episode is over, have the agent answer "ended": true, or add a predicate that says so.';

const named = ({ step, citation }: Probe): string => `${atomText(step)} (${citationText(citation)})`;

export async function episodeEnd(
  log: ObservationLog,
  prober: Prober,
  failure: Probe,
): Promise<Contradiction | undefined> {
  const here = log.observations.filter(
    (one) => difference(isFailure(one) ? one.state : one.before, failure.state).length === 0,
  );
  if (!here.every(isFailure)) return undefined;
  const said = saidToEnd(log, failure);
  if (said) {
    const text = `${named(failure)} failed in a state in which the agent said that the episode was over (query ${said.id}). The likely cause is the end of an episode.`;
    return contradiction("episode-end", text, failure);
  }
  const others: Probe[] = [];
  for (const action of log.vocabulary.actions) {
    if (others.length >= MOST.actions) break;
    const step = action.name !== failure.step[0] && shouldRun(log, prober, action, failure);
    if (!step) continue;
    const known = here.find((one) => atomKey(stepsOf(one)[0]) === atomKey(step));
    const probe = (known && prober.recall(known.source)) ?? (await prober.ask({ ...failure, step }));
    if (probe?.ran) return undefined;
    if (probe) others.push(probe);
  }
  if (others.length === 0) return undefined;
  const text =
    `${named(failure)} failed where it should work, and in the same state so did ${others.map(named).join(" and ")}. ` +
    `No step was seen to work there. The likely cause is the end of an episode, or a condition that all its actions share. ${ADVICE}`;
  return contradiction("episode-end", text, failure, ...others);
}

/** An action that was set aside before any other was known could not be compared with one then. */
export async function reviewDisjunctions(log: ObservationLog, prober: Prober): Promise<void> {
  for (const [action, { cause, evidence }] of log.contradicted) {
    const failure = cause === "disjunction" ? prober.recall(evidence[0]) : undefined;
    const found = failure && !failure.ran && (await episodeEnd(log, prober, failure));
    if (found) log.contradicted.set(action, found);
  }
}

/** If every failure ends the agent's episode, the end is no cause of one. */
function saidToEnd({ exchanges }: ObservationLog, { state }: Probe): Exchange | undefined {
  const fails = ({ query, answer }: Exchange): boolean => !!answer && !!failedStep(query, answer);
  const all = [...exchanges.values()];
  const forgiving = all.some((one) => fails(one) && !one.answer?.ended);
  return all.find((one) => {
    const { answer } = one;
    const ended = answer?.ended && !answer.truncated && (forgiving || !fails(one));
    return ended && difference(answer.state, state).length === 0;
  });
}

/** A step of an action that the other answers say must run in the state of `probe`. */
function shouldRun(
  log: ObservationLog,
  prober: Prober,
  action: Signature,
  { state, objects }: Probe,
): Step | undefined {
  const typed = new Map(Object.entries(objects));
  const steps = action.parameters.reduce<Step[]>(
    (heads, { type }) =>
      heads
        .flatMap((head) => objectsOfType(log.vocabulary.types, typed, type).map((one): Step => [...head, one]))
        .slice(0, MOST.lists),
    [[action.name]],
  );
  const guess = log.lastGuesses.get(action.name);
  const known = steps.find((step) => (guess ?? log.evidence).runs(step, state, objects));
  if (known || !guess) return known;
  // A last guess may blame a condition for the end of the episode, so this goes by the successes alone.
  const [atoms, keys] = [new OwnAtoms(log.vocabulary, action.name), new Set(state.map(atomKey))];
  const successes = prober.successes(action.name).map((success) => atoms.values(success));
  const hasWorked = (value: boolean, at: number): boolean => successes.some((values) => values[at] === value);
  return successes.length > 0 ? steps.find((step) => atoms.values({ state, step }, keys).every(hasWorked)) : undefined;
}
