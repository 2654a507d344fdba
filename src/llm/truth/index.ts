/**
 * Truth maintenance, after AutoEval (Karia, Bramblett, Dobhal and Srivastava, ICLR 2025). Seeded grammars give fresh
 * formulas, the model takes each into English and back, and a decision procedure says whether the meaning survived.
 * No verdict rests on anyone's judgement.
 */
import { withClient } from "../client/index.js";
import { checkWhole } from "../limits.js";
import { checkedModels, type ModelOptions } from "../models.js";
import { claimFolder, defaultOut, writeOutput } from "../output/folder.js";
import { jsonLines } from "../output/text.js";
import { type DatasetOptions, dataset, LANGUAGES } from "./dataset.js";
import { DEFAULT_EFFORT, loadZ3, withProver } from "./logic/prover.js";
import { truthDocument } from "./report.js";
import { COMMAND, type TruthResults } from "./results.js";
import { roundTrip } from "./round-trip.js";
import { scoreRows, scoresOf } from "./scores.js";

export type { TruthResults };

export interface TruthOptions extends ModelOptions, DatasetOptions {
  /** Z3's resource limit for one implication. */
  readonly solverLimit?: number;
  /** By default `assay-out/llm-truth`. */
  readonly out?: string;
}

const SCORES = "scores.jsonl";

export async function truth(options: TruthOptions): Promise<TruthResults> {
  const {
    seed = 0,
    temperature = 0,
    maxTokens = 2048,
    solverLimit = DEFAULT_EFFORT,
    out = defaultOut(COMMAND),
    signal,
  } = options;
  const models = checkedModels(options);
  checkWhole("--solver-limit", solverLimit, 1, 2 ** 32 - 1);
  const cases = dataset(options);
  // A missing package must show before anything is paid for.
  if (cases.some(({ language }) => LANGUAGES[language].needsProver)) await loadZ3();
  claimFolder(out, COMMAND, [SCORES]);
  const work = cases.flatMap((one) => models.map((model) => ({ one, model })));
  return withProver({ effort: solverLimit, signal }, (prover) =>
    withClient({ ...options, out }, async (client) => {
      const trips = await client.map(work, ({ one, model }) =>
        roundTrip(client, prover, one, { model, temperature, maxTokens }),
      );
      const settings = { seed, temperature, maxTokens, solverLimit };
      const results: TruthResults = {
        format: 1,
        command: COMMAND,
        out,
        settings,
        scores: scoresOf(trips),
        usage: client.usage(),
        trips,
      };
      await writeOutput(out, results, truthDocument(results), { [SCORES]: jsonLines(scoreRows(results.scores)) });
      return results;
    }),
  );
}
