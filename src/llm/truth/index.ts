/**
 * Truth maintenance, after AutoEval (Karia, Bramblett, Dobhal and Srivastava, ICLR 2025). Seeded grammars give fresh
 * formulas, the model takes each into English and back, and a decision procedure says whether the meaning survived.
 * No verdict rests on anyone's judgement.
 */
import { checked } from "../../core/options.js";
import { withClient } from "../client/index.js";
import { checkedModels } from "../models.js";
import { DEFAULT_MAX_TOKENS } from "../options.js";
import { claimFolder, defaultOut, writeOutput } from "../output/folder.js";
import { jsonLines } from "../output/text.js";
import { dataset, LANGUAGES } from "./dataset.js";
import { examplesFor, readExamples } from "./examples.js";
import { BUILT_IN, type Glossary, readGlossary } from "./glossary.js";
import { loadZ3, withProver } from "./logic/prover.js";
import { type TruthOptions, truthOptions } from "./options.js";
import { truthDocument } from "./report.js";
import { COMMAND, type TruthResults } from "./results.js";
import { roundTrip } from "./round-trip.js";
import { scoreRows, scoresOf } from "./scores.js";

export type { TruthOptions, TruthResults };

const SCORES = "scores.jsonl";
const SAMPLING = { temperature: 0, maxTokens: DEFAULT_MAX_TOKENS };

export async function truth(options: TruthOptions): Promise<TruthResults> {
  const given = checked(truthOptions, options);
  const { seed, shots, solverLimit, out = defaultOut(COMMAND), signal } = given;
  const models = checkedModels(options);
  const cases = dataset(options);
  const builtIn: Glossary = given.meanings ? BUILT_IN : new Map();
  const glossary = given.glossary === undefined ? builtIn : await readGlossary(given.glossary);
  const own = given.examples === undefined ? [] : await readExamples(given.examples);
  const guidance = { glossary, examples: examplesFor({ own, shots, seed, glossary }) };
  const prompts = { meanings: glossary.size > 0, glossary: given.glossary, shots, examples: given.examples };
  // A missing package must show before anything is paid for.
  if (cases.some(({ language }) => LANGUAGES[language].needsProver)) await loadZ3();
  claimFolder(out, COMMAND, [SCORES]);
  const work = cases.flatMap((one) => models.map((model) => ({ one, model })));
  return withProver({ effort: solverLimit, signal }, (prover) =>
    withClient({ ...options, out }, async (client) => {
      const trips = await client.map(work, ({ one, model }) =>
        roundTrip(client, prover, one, guidance, { model, ...SAMPLING }),
      );
      const settings = { seed, ...client.sampling(SAMPLING), solverLimit, ...prompts };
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
