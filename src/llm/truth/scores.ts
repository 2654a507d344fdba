import { grouped, type Share, shareOf } from "../shares.js";
import type { LanguageName } from "./language.js";
import type { RoundTrip, TripVerdict } from "./round-trip.js";

export interface TruthScore {
  readonly counts: Readonly<Record<TripVerdict, number>>;
  /** Of the trips that the server answered, those with a description in words and a formula that parses. */
  readonly compliance: Share;
  /** Of the same trips, those proved equivalent. An unknown one is not. */
  readonly accuracy: Share;
}

export interface ModelScore extends TruthScore {
  readonly model: string;
  readonly languages: readonly (TruthScore & {
    readonly language: LanguageName;
    readonly sizes: readonly (TruthScore & { readonly size: number })[];
  })[];
}

function scoreOf(trips: readonly RoundTrip[]): TruthScore {
  const counts = { equivalent: 0, different: 0, unknown: 0, copied: 0, unparsable: 0, failed: 0, unasked: 0 };
  for (const { verdict } of trips) counts[verdict]++;
  const compliant = counts.equivalent + counts.different + counts.unknown;
  const answered = compliant + counts.copied + counts.unparsable;
  return { counts, compliance: shareOf(compliant, answered), accuracy: shareOf(counts.equivalent, answered) };
}

export function scoresOf(trips: readonly RoundTrip[]): ModelScore[] {
  return grouped(trips, (trip) => trip.model).map(([model, ofModel]) => ({
    model,
    ...scoreOf(ofModel),
    languages: grouped(ofModel, (trip) => trip.language).map(([language, ofLanguage]) => ({
      language,
      ...scoreOf(ofLanguage),
      sizes: grouped(ofLanguage, (trip) => trip.size).map(([size, ofSize]) => ({ size, ...scoreOf(ofSize) })),
    })),
  }));
}

/** A row for each model, which `llm power` reads. */
export function scoreRows(scores: readonly ModelScore[]): object[] {
  return scores.map(({ model, accuracy, compliance, languages }) => ({
    model,
    accuracy: accuracy.value,
    compliance: compliance.value,
    ...Object.fromEntries(languages.map(({ language, accuracy }) => [language, accuracy.value])),
  }));
}
