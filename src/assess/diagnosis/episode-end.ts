/** Whether a step failed because nothing works any more in its state, as in a game that has been won. */
import { type Exchange, failedStep } from "../../agents/exchange.js";
import { atomKey, atomText, type Step } from "../../core/atom.js";
import { objectsOfType } from "../../core/types.js";
import type { Signature } from "../../core/vocabulary.js";
import type { ObservationLog } from "../../evidence/log.js";
import { isFailure, stepsOf } from "../../evidence/observation.js";
import { citationText } from "../../evidence/proof.js";
import type { Contradiction } from "../../formats/assessment.js";
import { linkClue } from "./other-objects.js";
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
  const tried = async (step: Step): Promise<Probe | undefined> => {
    const known = here.find((one) => atomKey(stepsOf(one)[0]) === atomKey(step));
    return (known && prober.recall(known.source)) ?? prober.ask({ ...failure, step });
  };
  const others: Probe[] = [];
  for (const action of log.vocabulary.actions) {
    if (others.length >= MOST.actions) break;
    const step = action.name !== failure.step[0] && shouldRun(log, prober, action, failure);
    if (!step) continue;
    const probe = await tried(step);
    if (probe?.ran) return undefined;
    if (probe) others.push(probe);
  }
  if (others.length === 0) {
    // The other actions' own conditions may explain their failures here, as "not on the goal" does for a move.
    const step = likeliestOther(log, prober, failure);
    const stuck = step && (await failsAlike(log, prober, failure)) && (await tried(step));
    if (!stuck || stuck.ran) return undefined;
    others.push(stuck);
  }
  const text =
    `${named(failure)} failed where it should work, and in the same state ${others.map(named).join(" and ")} failed too. ` +
    `No step was seen to work there. The likely cause is the end of an episode, or a condition that all its actions share. ${ADVICE}`;
  return contradiction("episode-end", text, failure, ...others);
}

/** The step of another action that, in the state of `failure`, is most like those in which that action worked. */
function likeliestOther(log: ObservationLog, prober: Prober, failure: Probe): Step | undefined {
  const keys = new Set(failure.state.map(atomKey));
  const others = log.vocabulary.actions.filter(
    ({ name }) => name !== failure.step[0] && prober.successes(name).length > 0,
  );
  const scored = others.slice(0, MOST.actions).flatMap((action) => {
    const atoms = new OwnAtoms(log.vocabulary, action.name);
    const worked = prober.successes(action.name).map((success) => atoms.values(success));
    const isNew = (value: boolean, at: number): boolean => worked.every((values) => values[at] !== value);
    return stepsIn(log, action, failure).map((step) => ({
      step,
      novelty: atoms.values({ ...failure, step }, keys).filter(isNew).length,
    }));
  });
  return scored.sort((a, b) => a.novelty - b.novelty).at(0)?.step;
}

/** Whether the failure has nothing to do with the step's arguments, nor with what they are linked to. */
async function failsAlike(log: ObservationLog, prober: Prober, failure: Probe): Promise<boolean> {
  const [name] = failure.step;
  const [atoms, successes] = [new OwnAtoms(log.vocabulary, name), prober.successes(name)];
  const twin = successes.find((success) => atoms.agree(success, failure));
  if (!twin || linkClue(atoms, failure, successes, twin)) return false;
  const action = log.vocabulary.actions.find((one) => one.name === name) as Signature;
  const keys = new Set(failure.state.map(atomKey));
  const worked = new Set(successes.map((success) => `${atoms.values(success)}`));
  const step = stepsIn(log, action, failure).find(
    (one) => atomKey(one) !== atomKey(failure.step) && worked.has(`${atoms.values({ ...failure, step: one }, keys)}`),
  );
  return !step || !(await prober.ask({ ...failure, step }))?.ran;
}

/** An action that was set aside before any other was known could not be compared with one then. */
export async function reviewFailures(log: ObservationLog, prober: Prober): Promise<void> {
  for (const [action, { cause, evidence }] of log.contradicted) {
    const failure = cause === "disjunction" || cause === "other-object" ? prober.recall(evidence[0]) : undefined;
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

function stepsIn(log: ObservationLog, action: Signature, { objects }: Probe): Step[] {
  const typed = new Map(Object.entries(objects));
  return action.parameters.reduce<Step[]>(
    (heads, { type }) =>
      heads
        .flatMap((head) => objectsOfType(log.vocabulary.types, typed, type).map((one): Step => [...head, one]))
        .slice(0, MOST.lists),
    [[action.name]],
  );
}

/** A step of an action that the other answers say must run in the state of `probe`. */
function shouldRun(log: ObservationLog, prober: Prober, action: Signature, probe: Probe): Step | undefined {
  const { state, objects } = probe;
  const steps = stepsIn(log, action, probe);
  const guess = log.lastGuesses.get(action.name);
  const known = steps.find((step) => (guess ?? log.evidence).runs(step, state, objects));
  if (known || !guess) return known;
  // A last guess may blame a condition for the end of the episode, so this goes by the successes alone.
  const [atoms, keys] = [new OwnAtoms(log.vocabulary, action.name), new Set(state.map(atomKey))];
  const successes = prober.successes(action.name).map((success) => atoms.values(success));
  const hasWorked = (value: boolean, at: number): boolean => successes.some((values) => values[at] === value);
  return successes.length > 0 ? steps.find((step) => atoms.values({ state, step }, keys).every(hasWorked)) : undefined;
}
