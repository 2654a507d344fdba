/** Reads and checks everything that `track` is given but the stream. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { AgentSource } from "../../agents/index.js";
import { Features } from "../../assess/track/features.js";
import { atomKey, type Step } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import { modelOf } from "../../core/model.js";
import { digest } from "../../folder/belief.js";
import { FILES } from "../../folder/layout.js";
import type { Inputs } from "../../folder/write.js";
import { loadPddl, loadSource, readDomain, readPlan, readProblem, writeVocabulary } from "../../pddl/index.js";
import { checkGlossary } from "../../report/words/glossary.js";
import { Wording } from "../../report/words/wording.js";
import { agentSource } from "../agent.js";
import { bundled } from "../bundled.js";
import { modelSource } from "../model-file.js";
import type { TrackOptions } from "./options.js";
import { checkReadable } from "./stream.js";

export interface Subject {
  readonly features: Features;
  readonly problem: Problem;
  /** Of all that gives a saved belief its meaning. */
  readonly digest: string;
  readonly words: Wording;
  readonly agent?: AgentSource;
  readonly plans: readonly { readonly name: string; readonly plan: readonly Step[] }[];
  readonly inputs: Inputs;
}

export async function readSubject(options: TrackOptions): Promise<Subject> {
  const source = await modelSource(options.model, options.onWarning);
  const domain = readDomain(source);
  const features = new Features(modelOf(domain, source.name));
  if (features.all.length === 0)
    throw new InputError(
      `${source.name}: no action can have a precondition or an effect, so there is nothing to track`,
    );
  const problemText = await loadPddl(problemPath(options.problem), options.onWarning);
  const problem = readProblem(problemText, domain);
  const glossaryPath = options.glossary ?? bundled(options.model)?.glossary;
  const glossary = glossaryPath === undefined ? undefined : await loadSource(glossaryPath);
  const plans: Subject["plans"][number][] = [];
  for (const name of options.plans ?? [])
    plans.push({ name, plan: readPlan(await loadPddl(name, options.onWarning), domain, problem.objects) });
  checkReadable(options.observations);
  const named = features.all.map((feature) => [features.name(feature), features.given[feature]]);
  return {
    features,
    problem,
    digest: digest([named, [...problem.objects], problem.init.map(atomKey).sort()]),
    words: new Wording(domain, glossary && checkGlossary(glossary, domain)),
    agent: options.agent && (await agentSource(options.agent, domain, options.onWarning)),
    plans,
    inputs: { vocabulary: writeVocabulary(domain), problems: [problemText.text], glossary: glossary?.text, traces: [] },
  };
}

/** As for `loadProblem`, but the folder needs the text too. */
function problemPath(name: string): string {
  const stored = join(name, FILES.inputs, "problem.pddl");
  return existsSync(stored) ? stored : (bundled(name)?.problem ?? name);
}
