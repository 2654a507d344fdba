import { readFileSync } from "node:fs";
import { Features } from "../../../src/assess/track/features.js";
import { Tracker } from "../../../src/assess/track/tracker.js";
import { DEFAULT_SETTINGS } from "../../../src/commands/track/options.js";
import { modelOf } from "../../../src/core/model.js";
import type { TrackSettings } from "../../../src/formats/track.js";
import { readDomain, readProblem } from "../../../src/pddl/index.js";

export function taskOf(domainText: string, problemText: string) {
  const domain = readDomain({ name: "domain", text: domainText });
  const problem = readProblem({ name: "problem", text: problemText }, domain);
  return { features: new Features(modelOf(domain, "domain")), problem };
}

export function bundledTask(name: string) {
  const text = (file: string) =>
    readFileSync(new URL(`../../../domains/${name}/${file}.pddl`, import.meta.url), "utf8");
  return taskOf(text("domain"), text("problem"));
}

export const trackerOf = (
  { features, problem }: ReturnType<typeof taskOf>,
  settings: Partial<TrackSettings> = {},
  runner?,
) => new Tracker(features, problem, { ...DEFAULT_SETTINGS, particles: 128, ...settings }, runner).ready();

/** From "grab precondition (empty ?hand)". */
export function featureOf(features: Features, text: string): number {
  const feature = features.all.find((one) => Object.values(features.name(one)).join(" ") === text);
  if (feature === undefined) throw new Error(`no feature ${text}`);
  return feature;
}

export const steps = (...texts: string[]) => texts.map((text) => text.split(" "));
