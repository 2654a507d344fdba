import { type Share, shareWhere } from "../shares.js";
import { mean } from "../statistics/index.js";
import { type Calibration, calibrate } from "./calibration.js";
import { type Look, repeatsOf } from "./panel.js";
import type { Row } from "./rows.js";
import type { Choice } from "./tournament.js";

export interface Summary {
  readonly items: number;
  /** Items with a score or a verdict, and those of them that rest on fewer grades than were asked for. */
  readonly graded: number;
  readonly partial: number;
  readonly meanScore?: number;
  /** How often each output won, and `tie`. */
  readonly verdicts?: Readonly<Record<string, number>>;
  /** Of pairs with a verdict in both orders, those where it is the same. */
  readonly orderConsistency?: Share;
  /** Of single replies that prefer one of two outputs, those that prefer the one shown first. */
  readonly firstPreferred?: Share;
  /** The mean distance between the highest and the lowest repeat of a question. */
  readonly repeatRange?: number;
  /** A verifier's mean probability on score letters. A low one means that the model did not take to the scale. */
  readonly mass?: number;
  readonly calibration?: Calibration;
  /** Each member of a panel alone. */
  readonly models?: readonly { readonly model: string; readonly calibration?: Calibration }[];
}

const meanOf = (values: readonly number[]): number | undefined => (values.length > 0 ? mean(values) : undefined);
const someShare = (share: Share): Share | undefined => (share.of > 0 ? share : undefined);

/** `scale` is given for scores, and not for verdicts. */
export function summarize(
  rows: readonly Row[],
  looks: readonly (readonly Look[])[],
  scale?: readonly number[],
): Summary {
  const resultOf = (row: Row): Choice | undefined => (scale ? row.score : row.verdict);
  const graded = rows.filter((row) => resultOf(row) !== null);
  const verdicts: Record<string, number> = {};
  for (const { verdict } of graded) if (verdict) verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
  const preferences = looks
    .flat()
    .flatMap(({ scores = [] }) => (scores.length === 2 && scores[0] !== scores[1] ? scores[0] > scores[1] : []));
  const ranges = looks.flatMap(repeatsOf).flatMap((repeats) => {
    const scores = repeats.flatMap(({ scores }) => scores?.[0] ?? []);
    return scores.length > 1 ? Math.max(...scores) - Math.min(...scores) : [];
  });
  const inBothOrders = rows.filter(({ original, swapped }) => original && swapped);
  const { models } = rows[0];
  return {
    items: rows.length,
    graded: graded.length,
    partial: graded.filter(({ failures }) => failures > 0).length,
    meanScore: meanOf(graded.flatMap(({ score }) => score ?? [])),
    verdicts: scale ? undefined : verdicts,
    orderConsistency: someShare(shareWhere(inBothOrders, ({ original, swapped }) => original === swapped)),
    firstPreferred: someShare(shareWhere(preferences, Boolean)),
    repeatRange: meanOf(ranges),
    mass: meanOf(looks.flat().flatMap(({ mass }) => mass ?? [])),
    calibration: calibrate(rows, resultOf, scale),
    models:
      models &&
      Object.keys(models).map((model) => ({
        model,
        calibration: calibrate(rows, (row) => row.models?.[model], scale),
      })),
  };
}
