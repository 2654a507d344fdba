/** A tracker whose every event is on disk before it is used, and which knows the stream that it has read. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isReply } from "../../assess/track/observation.js";
import type { Runner } from "../../assess/track/particles/job.js";
import { Tracker } from "../../assess/track/tracker.js";
import { InputError } from "../../core/errors.js";
import * as belief from "../../folder/belief.js";
import { FILES } from "../../folder/layout.js";
import type { StreamMark, TrackEvent } from "../../formats/belief.js";
import type { Change, TrackSettings } from "../../formats/track.js";
import type { Subject } from "./inputs.js";
import { DEFAULT_SETTINGS, type TrackOptions } from "./options.js";

const EVENTS_BETWEEN_SNAPSHOTS = 500;
/** Particles times features. The store holds them twice, in 256 MB. */
const MAX_BITS = 2 ** 30;

export const NO_STREAM: StreamMark = { first: "", all: "" };

export function marked({ first, all }: StreamMark, observation: TrackEvent): StreamMark {
  const next = belief.digest([all, observation]);
  return { first: first || next, all: next };
}

export function settingsOf(options: TrackOptions, { features }: Subject, base = DEFAULT_SETTINGS): TrackSettings {
  const { proposal = base.proposal, particles = base.particles, noise = base.noise } = options;
  const most = Math.floor(MAX_BITS / features.width);
  if (particles > most) throw new InputError(`--particles may be at most ${most} for a model of this size`);
  return { proposal, particles, noise, drift: options.drift ?? base.drift, seed: options.seed ?? base.seed };
}

export class Session {
  private constructor(
    readonly tracker: Tracker,
    public stream: StreamMark,
    private readonly subject: Subject,
    private readonly out: string | undefined,
  ) {}

  /** The caller holds the folder's lock. */
  static async open(subject: Subject, options: TrackOptions, runner: Runner): Promise<Session> {
    const { out } = options;
    const saved = out === undefined ? undefined : savedIn(out, subject, options);
    const settings = settingsOf(options, subject, saved?.snapshot.settings);
    const tracker = new Tracker(subject.features, subject.problem, settings, runner);
    if (saved) belief.restore(tracker, saved.snapshot);
    const session = new Session(await tracker.ready(), saved?.snapshot.stream ?? NO_STREAM, subject, out);
    for (const event of saved?.events ?? []) await session.apply(event);
    session.save();
    return session;
  }

  async take(event: TrackEvent): Promise<Change[]> {
    if (this.out !== undefined) belief.appendEvent(this.out, event);
    const changes = await this.apply(event);
    if (this.tracker.counts.events % EVENTS_BETWEEN_SNAPSHOTS === 0) this.save();
    return changes;
  }

  save(): void {
    if (this.out !== undefined) belief.writeSnapshot(this.out, this.tracker, this.subject.digest, this.stream);
  }

  private apply(event: TrackEvent): Promise<Change[]> {
    if (!isReply(event)) this.stream = marked(this.stream, event);
    return this.tracker.take(event);
  }
}

function savedIn(out: string, subject: Subject, options: TrackOptions): belief.SavedBelief | undefined {
  const saved = belief.readBelief(out);
  const path = join(out, belief.BELIEF_FILE);
  if (!saved && existsSync(join(out, FILES.inputs)))
    throw new InputError(`${out}: has no ${belief.BELIEF_FILE}, so track cannot go on in it; choose another --out`);
  if (!saved) return undefined;
  if (!options.resume)
    throw new InputError(`${path}: holds an earlier run; go on with it by --resume, or choose another --out`);
  if (saved.snapshot.subject !== subject.digest)
    throw new InputError(`${path}: began with another model or problem. Resume with those, or choose another --out`);
  for (const [name, value] of Object.entries(saved.snapshot.settings)) {
    if ((options[name as keyof TrackSettings] ?? value) !== value)
      throw new InputError(`${path}: was made with --${name} ${value}, which cannot change on --resume`);
  }
  return saved;
}
