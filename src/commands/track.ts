import { openInterview } from "../agents/index.js";
import { InputError } from "../core/errors.js";
import { vocabularyOf } from "../core/vocabulary.js";
import { isSimulated } from "./agent.js";
import { NOBODY, Run } from "./run.js";
import { Follower } from "./track/follow.js";
import { readSubject } from "./track/inputs.js";
import { checkedTrack, type TrackOptions } from "./track/options.js";
import { ParticlePool } from "./track/particle-pool.js";
import { results, type Tracking } from "./track/results.js";
import { Session, settingsOf } from "./track/session.js";

export type { Tracking };

/**
 * Keeps a belief over a model that drifts, from a stream of observations and from questions. Rejects with an
 * `InputError` for bad input, and with an `AgentError` if the agent fails. Once the stream has been opened, `out` then
 * holds the belief so far, and `resume` goes on from it.
 */
export async function track(given: TrackOptions): Promise<Tracking> {
  const options = checkedTrack(given);
  const { out, signal, timeout, onWarning } = options;
  const subject = await readSubject(options);
  settingsOf(options, subject);
  const run = new Run(options);
  const { journal } = run;
  const [agent, vocabulary] = [subject.agent ?? NOBODY, vocabularyOf(subject.features.start)];
  const interview = await openInterview({ agent, vocabulary, journal, forget: true, timeout, signal, onWarning });
  const pool = new ParticlePool(options.workers);
  try {
    // A setting that was not given is that of the saved belief, and not the default.
    const session = await Session.open(subject, given, pool);
    await run.begin(subject.inputs);
    // A bad line in the stream ends the run, but what came before it is kept.
    await run.attempt(() => new Follower(session, subject, interview, options).run(), InputError);
    session.save();
    const { queries, observations } = session.tracker.counts;
    const kind =
      options.agent && isSimulated(options.agent) ? "simulated" : options.agent || queries ? "external" : "none";
    if (run.failure && out !== undefined)
      onWarning?.(`the belief after observation ${observations} is kept in ${out}; add --resume to go on`);
    const { record, models } = results(session.tracker, subject, {
      ending: run.failure?.ending ?? "done",
      agent: kind,
    });
    return await run.finish(record, models);
  } finally {
    await Promise.all([interview.close(), pool.close()]);
  }
}
