import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Query } from "../../agents/agent.js";
import type { Exchange } from "../../agents/exchange.js";
import { fingerprint } from "../../agents/fingerprint.js";
import { readJournal } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import { attemptKey } from "../../evidence/observation.js";
import { FILES } from "../../folder/layout.js";
import type { Start } from "../../formats/assessment.js";
import { isDiscovered } from "../../formats/model-header.js";
import type { LearningTask } from "../learn/inputs.js";
import { actsByChance, type Earlier } from "./old-model.js";

/** The exchanges that `--scope replay` asks again. */
export async function oldJournal(
  { folder, origin }: Earlier,
  warn?: (message: string) => void,
): Promise<readonly Exchange[]> {
  if (!folder)
    throw new InputError(`${origin.source.name}: --scope replay needs an output folder, whose queries it asks again`);
  const { directory, record, vocabulary } = folder;
  const refuse = (why: string): InputError => new InputError(`${directory}: cannot be replayed, since ${why}`);
  if (isDiscovered(origin.source)) throw refuse("its agent names no actions; use --scope all");
  if (record.command === "track") throw refuse("its answers are of an agent that kept changing; use --scope all");
  const journal = await readJournal(join(directory, FILES.journal));
  if (!journal.exchanges.some(({ answer }) => answer))
    throw refuse("no query was answered in its run; use --scope all");
  if (journal.vocabulary !== fingerprint(vocabulary))
    throw refuse(`${FILES.journal} was made with another vocabulary than ${record.inputs.vocabulary}`);
  if (record.traceSteps) warn?.(`${directory}: rests on traces too, whose steps a replay does not ask for`);
  if (actsByChance(record))
    warn?.(`${directory}: its agent seemed to act by chance, so an answer may differ although nothing has changed`);
  return journal.exchanges;
}

/** The old exchanges, if the folder still has them and they mean the same today. A model alone needs none. */
export async function comparableJournal(
  { folder, origin }: Earlier,
  today: LearningTask,
  warn?: (message: string) => void,
): Promise<readonly Exchange[]> {
  if (!folder || folder.record.command === "track" || isDiscovered(origin.source)) return [];
  const path = join(folder.directory, FILES.journal);
  if (!existsSync(path)) return [];
  try {
    const journal = await readJournal(path);
    return journal.vocabulary === fingerprint(today.vocabulary) ? journal.exchanges : [];
  } catch (error) {
    // Today's answers are paid for by now, and give a verdict without it.
    if (!(error instanceof InputError)) throw error;
    warn?.(`the old answers are not compared with today's: ${error.message}`);
    return [];
  }
}

/** Whether an old query keeps to what today's agent is said to accept. */
export function acceptedBy(
  { pools, problems, vocabulary }: LearningTask,
  start: Start | undefined,
  maxPlanLength: number,
): (query: Query) => boolean {
  const keyOf = (objects: Iterable<[string, string]>, state: Query["state"]): string =>
    attemptKey([...objects].sort().flat(), start === "any" ? [] : state);
  const own = new Set([keyOf(vocabulary.constants, []), ...problems.map(({ objects, init }) => keyOf(objects, init))]);
  const invented = (start === "any" && pools[0]?.maxObjects) || 0;
  return ({ objects, state, plan, continue: continues }) => {
    const entries = Object.entries(objects);
    return plan.length <= maxPlanLength && (continues || entries.length <= invented || own.has(keyOf(entries, state)));
  };
}
