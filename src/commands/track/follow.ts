/** The loop: an observation, then up to so many questions, until the stream ends. */
import { setImmediate } from "node:timers/promises";
import { failedStep, type Interview } from "../../agents/exchange.js";
import { Questioner } from "../../assess/track/questions/questioner.js";
import { InputError } from "../../core/errors.js";
import { rounded } from "../../core/statistics.js";
import type { Reply, TrackEvent } from "../../formats/belief.js";
import { plain } from "../../report/document.js";
import { changeWords, questionWords } from "../../report/sections/track-words.js";
import type { Subject } from "./inputs.js";
import type { TrackOptions } from "./options.js";
import { Parser } from "./parse.js";
import { marked, NO_STREAM, type Session } from "./session.js";
import { linesOf, nameOf } from "./stream.js";

const APPEND = "Give the same stream from its start or, if it holds only new observations, add --append";

export class Follower {
  private readonly questioner: Questioner;
  private questions: number;

  constructor(
    private readonly session: Session,
    private readonly subject: Subject,
    private readonly interview: Interview,
    private readonly options: TrackOptions,
  ) {
    this.questioner = new Questioner(session.tracker, options.minGain);
    this.questions = options.questions ?? Number(Boolean(options.agent ?? options.expert));
  }

  async run(): Promise<void> {
    const { session, subject, options } = this;
    const [parser, name] = [new Parser(subject.features, subject.problem), nameOf(options.observations)];
    const seen = options.append ? 0 : session.tracker.counts.observations;
    let [skipped, mark] = [0, NO_STREAM];
    // A run may have stopped among the questions after its last observation.
    if (options.append) await this.ask();
    for await (const source of linesOf(options.observations, options.signal)) {
      options.signal?.throwIfAborted();
      const [line, place] = [parser.parse(source), `${name}:${source.origin?.line}`];
      if (line.type === "check") {
        if (skipped === seen)
          options.onCheck?.({ name: place, probability: rounded(session.tracker.validity(line.plan, line.state)) });
        continue;
      }
      if (skipped === seen) await this.take(line);
      else {
        mark = marked(mark, line);
        if (mark.first !== session.stream.first || (++skipped === seen && mark.all !== session.stream.all))
          throw new InputError(`${place}: the stream up to here is not the one that the belief has seen. ${APPEND}`);
      }
      if (skipped === seen) await this.ask();
    }
    if (session.tracker.counts.observations === 0) options.onWarning?.(`${name}: has no observations`);
    // On resuming, an empty stream only asks for the results again.
    if (skipped > 0 && skipped < seen)
      throw new InputError(`${name}: has ${skipped} observations, but the belief has seen ${seen}. ${APPEND}`);
  }

  private async take(event: TrackEvent): Promise<void> {
    const { session, subject, options } = this;
    for (const change of await session.take(event))
      options.onAlert?.({ ...change, text: plain(changeWords(subject.words, subject.features.start, change)) });
    const { observations, questions, queries, changes } = session.tracker.counts;
    options.onProgress?.({ observations, questions: questions + queries, changes });
    // Signals are seen only between turns of the event loop.
    await setImmediate();
  }

  private async ask(): Promise<void> {
    const { counts } = this.session.tracker;
    const { budget = Infinity, signal } = this.options;
    while (counts.observations > 0 && counts.asked < this.questions && counts.questions + counts.queries < budget) {
      signal?.throwIfAborted();
      const reply = await (this.options.expert ? this.askExpert() : this.askAgent());
      if (!reply) return;
      await this.take(reply);
    }
  }

  private async askExpert(): Promise<Reply | undefined> {
    const [{ features, words }, { expert, signal }] = [this.subject, this.options];
    const feature = this.questioner.feature();
    if (feature === undefined) return undefined;
    const name = features.name(feature);
    const text = plain(questionWords(words, features.start, name));
    const probability = this.session.tracker.filter.probability(feature);
    const reply = await expert?.({ ...name, text, probability }, { signal });
    if (reply === "yes" || reply === "no") return { type: "told", feature, holds: reply === "yes" };
    if (reply === "unknown") return { type: "told", feature, holds: null };
    if (reply !== "stop") throw new InputError(`the expert must reply "yes", "no", "unknown" or "stop", not ${reply}`);
    this.questions = 0;
    return undefined;
  }

  private async askAgent(): Promise<Reply | undefined> {
    const probe = this.questioner.probe(this.options.start !== "reachable");
    if (!probe) return undefined;
    const { state, plan } = probe;
    const query = { objects: Object.fromEntries(this.subject.problem.objects), state, plan };
    const [{ answer }] = await this.interview.ask([{ purpose: "learn", query }]);
    const tried = answer && !failedStep(query, answer) ? plan.slice(0, answer.executed) : plan;
    if (answer) return { type: "executed", state, plan: tried, executed: answer.executed, next: answer.state };
    if (this.session.tracker.counts.refusals === 0 && this.options.start !== "reachable")
      this.options.onWarning?.("the agent refused a state, so queries now start only in the problem's initial one");
    return { type: "refused" };
  }
}
