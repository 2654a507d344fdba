import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { choice, flag, type Given, group, listOf, number, readPositive, readWhole, text } from "../../core/options.js";
import { decimalMark, seed } from "../options.js";

const MOST_RESAMPLES = 1_000_000;

type Pair = readonly [string, string];

const split = (written: string): string[] => written.split(",").map((item) => item.trim());

function readPair(written: string): string[] {
  if (split(written).length !== 2) throw new InputError("It must be two columns, such as length1,length2.");
  return split(written);
}

function readCondition(written: string, earlier: readonly Pair[] = []): Pair[] {
  const at = written.indexOf("=");
  if (at < 1) throw new InputError("It must be COLUMN=VALUE, such as criterion=Q0.");
  return [...earlier, [written.slice(0, at).trim(), written.slice(at + 1)]];
}

export const commaList = listOf(text, split);
const pair = z.tuple([text, text], "must be a pair").readonly();
const resamples = number(
  `0, or from 100 to ${MOST_RESAMPLES}`,
  (count) => Number.isInteger(count) && (count === 0 || count >= 100) && count <= MOST_RESAMPLES,
  readWhole,
);
const confidence = number("between 0 and 1, such as 0.95", (level) => level > 0 && level < 1, readPositive);

export const agreementOptions = z.object({
  a: flag("--a <column>", "the judge; 'p*' is the expected score under the probabilities p1, p2, ...", text),
  b: flag("--b <column>", "the reference", text),
  ...group("Rows:", {
    /** Pairs of a column and a value. A column given twice may have either. */
    where: flag(
      "--where <column=value>",
      "keep only these rows; may be repeated",
      listOf(pair, readCondition).optional(),
    ),
    by: flag("--by <column>", "also measure each group of rows apart", text.optional()),
  }),
  ...group("Values:", {
    kind: flag(
      "--kind <kind>",
      "default: what they look like",
      choice(["scores", "categories", "pairwise"]).optional(),
    ),
    order: flag("--order <categories>", "from lowest to highest, with commas between", commaList.optional()),
    decimal: flag("--decimal <mark>", "if 1,234 could be read two ways", decimalMark),
    /** Like `a`, it names an answer and not a place. */
    swapped: flag(
      "--swapped <column>",
      "pairwise: the answer that the judge chose in the other order",
      text.optional(),
    ),
    lengths: flag("--lengths <columns>", "pairwise: the two answers' lengths, or their texts", pair.optional(), {
      read: readPair,
    }),
  }),
  ...group("Bootstrap intervals:", {
    resamples: flag("--resamples <n>", "0 for no intervals", resamples.default(1000)),
    confidence: flag("--confidence <level>", "of each interval", confidence.default(0.95)),
    seed: flag("--seed <n>", "the same seed gives the same intervals", seed),
  }),
});

/** `assay llm agreement --help` describes the other options. */
export interface AgreementOptions extends Given<typeof agreementOptions> {
  /** CSV, TSV or JSON Lines. */
  readonly file: string;
  /** A second table, and the columns that match its rows to those of `file`. */
  readonly join?: { readonly file: string; readonly on: readonly string[] };
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

export type Kind = NonNullable<AgreementOptions["kind"]>;
