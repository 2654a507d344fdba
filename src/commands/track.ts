import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Agent, Refusal } from "../agents/agent.js";
import { openInterview } from "../agents/index.js";
import { AgentError, InputError } from "../core/errors.js";
import { vocabularyOf } from "../core/vocabulary.js";
import { FILES } from "../folder/layout.js";
import { checkUnused, writeInputs } from "../folder/write.js";
import type { Ending } from "../formats/assessment.js";
import { ParticlePool } from "../pool/particles.js";
import { isSimulated } from "./agent.js";
import { Follower } from "./track/follow.js";
import { readSubject } from "./track/inputs.js";
import { checkOptions, type TrackOptions } from "./track/options.js";
import { results, type Tracking } from "./track/results.js";
import { Session, settingsOf } from "./track/session.js";

export type { Tracking };

/** A run without an agent opens the journal all the same, which locks the folder. */
const NOBODY: Agent = { execute: () => Promise.reject(new Refusal("there is no agent")) };

/**
 * Keeps a belief over a model that drifts, from a stream of observations and from questions. Rejects with an
 * `InputError` for bad input, and with an `AgentError` if the agent fails. Once the stream has been opened, `out` then
 * holds the belief so far, and `resume` goes on from it.
 */
export async function track(options: TrackOptions): Promise<Tracking> {
  checkOptions(options);
  const { out, resume = false, signal, timeout, onWarning } = options;
  const subject = await readSubject(options);
  settingsOf(options, subject);
  if (out !== undefined) checkUnused(out);
  const journal = out === undefined ? undefined : { path: join(out, FILES.journal), resume };
  const [agent, vocabulary] = [subject.agent ?? NOBODY, vocabularyOf(subject.features.start)];
  const interview = await openInterview({ agent, vocabulary, journal, forget: true, timeout, signal, onWarning });
  const pool = new ParticlePool(options.workers ?? Math.min(8, availableParallelism()));
  try {
    const session = await Session.open(subject, options, pool);
    const folder = out === undefined ? undefined : { out, inputs: await writeInputs(out, subject.inputs) };
    let [ending, failure]: [Ending, unknown] = ["done", undefined];
    try {
      await new Follower(session, subject, interview, options).run();
    } catch (error) {
      if (!(error instanceof AgentError || error instanceof InputError || error === signal?.reason)) throw error;
      [ending, failure] = [error instanceof AgentError ? "agent-failed" : "interrupted", error];
    }
    session.save();
    const { queries, observations } = session.tracker.counts;
    const kind =
      options.agent && isSimulated(options.agent) ? "simulated" : options.agent || queries ? "external" : "none";
    const tracking = await results(session.tracker, subject, { ending, agent: kind }, folder);
    if (ending === "done") return tracking;
    if (out !== undefined)
      onWarning?.(`the belief after observation ${observations} is kept in ${out}; add --resume to go on`);
    throw failure;
  } finally {
    await Promise.all([interview.close(), pool.close()]);
  }
}
