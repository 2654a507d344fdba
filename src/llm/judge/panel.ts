/**
 * Asks every model about every criterion, in both orders and several times, and averages in the reverse order of that.
 * A failure is left out, never replaced. But a model counts only with a grade for each criterion in each order: or a
 * failure would change the criteria's weights, or let position decide.
 */
import type { Failure } from "../client/index.js";
import { grouped } from "../shares.js";
import { mean } from "../statistics/index.js";
import { type Demonstration, demonstrationsFor } from "./demonstrations.js";
import type { Grade, Grader } from "./graders/grader.js";
import type { Item } from "./items.js";
import type { Criterion } from "./rubric.js";

export interface Panel {
  readonly grader: Grader;
  readonly models: readonly string[];
  readonly demonstrations: readonly Demonstration[];
  readonly repeats: number;
}

/** One answer of one model. */
export interface Look extends Partial<Grade> {
  readonly model: string;
  readonly criterion: string;
  /** If the criterion has one. */
  readonly weight?: number;
  readonly repeat: number;
  /** The outputs' numbers from 1, in the order shown. `scores` are in the same order. */
  readonly shown: readonly number[];
  readonly failure?: Failure["kind"];
  readonly cause?: string;
  readonly reply?: string;
}

/** The one order of a single output, or both orders of each pair. */
export function showings(count: number): number[][] {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return count === 1
    ? [numbers]
    : numbers.flatMap((one) =>
        numbers.slice(one).flatMap((other) => [
          [one, other],
          [other, one],
        ]),
      );
}

export function looksAt(item: Item, { grader, models, demonstrations, repeats }: Panel): Promise<Look[]> {
  const look = async (shown: number[], model: string, criterion: Criterion, repeat: number): Promise<Look> => {
    const outcome = await grader({
      item,
      outputs: shown.map((number) => item.outputs[number - 1]),
      model,
      criterion,
      repeat,
      demonstrations: demonstrationsFor(demonstrations, item, criterion),
    });
    const head = { model, criterion: criterion.name, weight: criterion.weight, repeat: repeat + 1, shown };
    return outcome.ok
      ? { ...head, ...outcome.value }
      : { ...head, failure: outcome.kind, cause: outcome.cause, reply: outcome.text };
  };
  return Promise.all(
    showings(item.outputs.length).flatMap((shown) =>
      models.flatMap((model) =>
        item.criteria.flatMap((criterion) =>
          Array.from({ length: repeats }, (_, repeat) => look(shown, model, criterion, repeat)),
        ),
      ),
    ),
  );
}

/** The repeats of each question. */
export const repeatsOf = (looks: readonly Look[]): Look[][] =>
  grouped(looks, ({ model, criterion, shown }) => JSON.stringify([model, criterion, shown])).map(([, some]) => some);

/** The score of output `number`, from looks that all show it. Null if no model's grades are complete. */
export function pooled(looks: readonly Look[], number: number): number | null {
  const ofQuestion = (repeats: readonly Look[]): number =>
    mean(repeats.flatMap(({ scores, shown }) => scores?.[shown.indexOf(number)] ?? []));
  // The mean of nothing is NaN, which then spoils the model's mean.
  const ofModels = grouped(looks, ({ model }) => model).map(([, some]) => {
    const questions = repeatsOf(some).map((repeats) => ({
      weight: repeats[0].weight ?? 1,
      score: ofQuestion(repeats),
    }));
    return mean(questions.map(({ weight, score }) => weight * score)) / mean(questions.map(({ weight }) => weight));
  });
  const complete = ofModels.filter(Number.isFinite);
  return complete.length > 0 ? mean(complete) : null;
}
