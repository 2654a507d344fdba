/** What a case must have to count as a test of each feature. The counts show that the generator reaches them all. */
import type { Model } from "../../../src/core/model.js";
import { isA } from "./pddl.js";
import { type Result, type Run, runsOfJournal, runsOfTrace } from "./result.js";
import { isWalk, readWalk } from "./walks.js";

const literalsOf = ({ actions }: Model) =>
  actions.flatMap(({ parameters, precondition, effect }) =>
    [...precondition, ...effect].map(({ atom: [predicate, ...terms] }) => ({ predicate, terms, parameters })),
  );

const isRepeating = ({ steps }: Run): boolean => steps.some(([, ...args]) => new Set(args).size < args.length);

const wholeRuns = (traces: readonly string[]): Run[] => traces.filter((text) => !isWalk(text)).flatMap(runsOfTrace);

export const FEATURES: Record<string, (truth: Model, result: Result) => boolean> = {
  "a literal on a subtype of its parameter": (truth, { vocabulary }) =>
    literalsOf(truth).some(({ predicate, terms, parameters }) =>
      vocabulary.predicates
        .find(({ name }) => name === predicate)
        ?.parameters.some(({ type }, at) =>
          parameters.some((own) => own.name === terms[at] && !isA(vocabulary, own.type, type)),
        ),
    ),
  "a literal on a constant": (truth) =>
    literalsOf(truth).some(({ terms }) => terms.some((term) => truth.constants.has(term))),
  "a literal of no arguments": (truth) => literalsOf(truth).some(({ terms }) => terms.length === 0),
  "a step that ran with a repeated argument": (_, { journal, traces }) =>
    [...runsOfJournal(journal), ...wholeRuns(traces)].some(isRepeating),
  "a failed step in a trace": (_, { traces }) => wholeRuns(traces).some(({ failed }) => failed),
  "a failed step in a partial trace": (_, { traces }) =>
    traces.filter(isWalk).some((text) => readWalk(text).steps.some(({ outcome }) => outcome === "failed")),
  "a budget that stopped the run": (_, { record }) => record.ending.endsWith("budget"),
};
