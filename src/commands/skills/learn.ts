import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { InputError } from "../../core/errors.js";
import { parseRecord } from "../../core/json.js";
import { checked, type Given } from "../../core/options.js";
import { writeFiles } from "../../folder/write.js";
import { holdsSkills, type Skills } from "../../formats/skills.js";
import { fileError, makeFolder } from "../../io/files.js";
import type { Demonstration } from "../../skills/environment.js";
import { readItems, skillsText } from "../../skills/files.js";
import { learn } from "../../skills/learn/learner.js";
import { withTrainer } from "../../skills/networks/pool.js";
import { demonstrationOf } from "../../skills/shapes.js";
import { type InEnvironment, simulatorOf } from "./inputs.js";
import { learnSkillsOptions } from "./options.js";

/** `assay skills learn --help` describes the other options. Without `out`, nothing is written. */
export interface LearnSkillsOptions extends Given<typeof learnSkillsOptions>, InEnvironment {
  /** Or the path of a JSON Lines file with one a line. */
  readonly demonstrations: readonly Demonstration[] | string;
  /** `trained` is the share of the training that is done. */
  readonly onProgress?: (progress: { readonly trained: number }) => void;
}

/** Learns an operator, a policy and a sampler for each kind of step in the demonstrations. */
export async function learnSkills(given: LearnSkillsOptions): Promise<Skills> {
  const options = checked(learnSkillsOptions, given);
  const { out, onProgress } = options;
  const simulator = await simulatorOf(options.environment);
  const demonstrations = await readItems(options.demonstrations, "demonstration", (value) =>
    demonstrationOf(simulator.signature, value),
  );
  if (out !== undefined) checkWritable(out);
  const source = typeof options.demonstrations === "string" ? options.demonstrations : "demonstrations";
  const learned = await withTrainer({ ...options, onShare: (trained) => onProgress?.({ trained }) }, (train) =>
    learn(simulator, demonstrations, { ...options, source }, train),
  );
  const text = skillsText(learned);
  if (out !== undefined) await writeFiles(dirname(out), { [basename(out)]: text });
  // With the rounding of the file, so that both act alike.
  return JSON.parse(text);
}

/** Before any time goes into training. Only earlier skills may be replaced. */
function checkWritable(out: string): void {
  try {
    makeFolder(dirname(out));
    accessSync(dirname(out), constants.W_OK);
    if (existsSync(out) && !holdsSkills(parseRecord(readFileSync(out, "utf8"))))
      throw new InputError(`${out}: already exists and holds no skills; choose another --out`);
  } catch (error) {
    throw fileError(out, "write this file", error);
  }
}
