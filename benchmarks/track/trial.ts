/** One tracker on one stream. It sees the plans and the answers, never the true model. */

import { Questioner } from "../../src/assess/track/questions/questioner.js";
import { Tracker } from "../../src/assess/track/tracker.js";
import { DEFAULT_SETTINGS } from "../../src/commands/track/options.js";
import { seeded } from "../../src/core/random.js";
import type { Explanation, TrackSettings } from "../../src/formats/track.js";
import type { Round, Task } from "./stream.js";

export interface Setup extends Partial<TrackSettings> {
  readonly questions: number;
  /** The share of answers that are wrong. */
  readonly wrong?: number;
}

export interface Outcome {
  /** The mean of |p - truth| over the test plans, for each round. */
  readonly errors: number[];
  readonly asked: number;
  readonly alerts: number;
  /** Those for a value that the feature did not have at the time. */
  readonly falseAlerts: number;
}

export async function trial({ features, problem }: Task, stream: readonly Round[], setup: Setup): Promise<Outcome> {
  const { questions, wrong = 0, ...settings } = setup;
  const tracker = await new Tracker(features, problem, { ...DEFAULT_SETTINGS, ...settings }).ready();
  const [questioner, random] = [new Questioner(tracker), seeded(`expert ${setup.seed}`)];
  const numbers = new Map(features.all.map((feature) => [Object.values(features.name(feature)).join(), feature]));
  const errors: number[] = [];
  let falseAlerts = 0;
  for (const { truth, plans, tests } of stream) {
    const isSo = ({ capability, part, literal, change }: Explanation): boolean =>
      truth[numbers.get([capability, part, literal].join()) as number] === Number(change === "added");
    for (const plan of plans) {
      const alerts = await tracker.take({ type: "plan", plan, valid: true });
      for (let asked = 0; asked < questions; asked++) {
        const feature = questioner.feature();
        if (feature === undefined) break;
        const holds = (truth[feature] === 1) !== random() < wrong;
        alerts.push(...(await tracker.take({ type: "told", feature, holds })));
      }
      for (const alert of alerts) falseAlerts += Number(![alert, ...(alert.rivals ?? [])].some(isSo));
    }
    const total = tests.reduce((sum, { plan, valid }) => sum + Math.abs(tracker.validity(plan) - Number(valid)), 0);
    errors.push(total / tests.length);
  }
  return { errors, asked: tracker.counts.questions, alerts: tracker.counts.changes, falseAlerts };
}
