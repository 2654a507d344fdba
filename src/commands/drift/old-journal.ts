import { join } from "node:path";
import type { Exchange } from "../../agents/exchange.js";
import { fingerprint } from "../../agents/fingerprint.js";
import { readJournal } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import { FILES } from "../../folder/layout.js";
import { isDiscovered } from "../../formats/model-header.js";
import type { Earlier } from "./old-model.js";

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
  const chance = record.capabilities.some(({ contradiction }) => contradiction?.cause === "chance");
  if (chance || record.assumptions.includes("fails-at-random"))
    warn?.(`${directory}: its agent seemed to act by chance, so an answer may differ although nothing has changed`);
  return journal.exchanges;
}
