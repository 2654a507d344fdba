import { castDraft } from "immer";
import type { OldModel } from "../../assess/drift/comparison.js";
import { findShortcuts } from "../../assess/drift/shortcuts.js";
import type { Atom, Step } from "../../core/atom.js";
import { InputError } from "../../core/errors.js";
import { modelOf } from "../../core/model.js";
import { produce } from "../../core/produce.js";
import type { DriftRecord } from "../../formats/drift.js";
import type { TraceStep } from "../../traces/index.js";
import type { LearningTask } from "../learn/inputs.js";
import { type DriftOptions, TIME_LIMITS } from "./options.js";

/** Traces are streamed, and may not fit in memory. */
const MOST_STEPS = 2000;

/** Keeps the traces as they are read, to look for the old model's shortcuts through them. */
export class OptimalTraces {
  /** `places` gives each step's number in its file. */
  private readonly kept = new Map<string, { states: (readonly Atom[])[]; steps: Step[]; places: number[] }>();
  private steps = 0;

  add({ trace, index, before, step, after, failed }: TraceStep, whole: boolean): void {
    if (!whole)
      throw new InputError(
        `${trace}, step ${index + 1}: a state leaves atoms unknown, and --optimal needs whole states`,
      );
    // A failed attempt is no part of a plan.
    if (failed || ++this.steps > MOST_STEPS) return;
    const kept = this.kept.get(trace) ?? { states: [before], steps: [], places: [] };
    kept.states.push(after);
    kept.steps.push(step);
    kept.places.push(index);
    this.kept.set(trace, kept);
  }

  async search({ domain, gaps }: OldModel, task: LearningTask, options: DriftOptions): Promise<DriftRecord["optimal"]> {
    const model = modelOf(domain, domain.name);
    const { types, actions } = task.assessed;
    const traces = [...this.kept].map(([name, { states, steps }]) => {
      const objects = new Set([...states[0], ...steps].flatMap((atom) => atom.slice(1)));
      // A larger problem has objects that the agent could not use.
      const [problem] = task.problems
        .filter((one) => [...objects].every((object) => one.objects.has(object)))
        .sort((a, b) => a.objects.size - b.objects.size);
      if (!problem) throw new InputError(`${name}: --optimal needs a problem file that declares this trace's objects`);
      const all = new Map([...model.constants, ...problem.objects]);
      return { name, states, steps, problem: { ...problem, objects: all } };
    });
    const usable = model.actions.filter(
      ({ name, parameters }) =>
        gaps.get(name) !== "all" &&
        actions.some((one) => one.name === name && one.parameters.length === parameters.length),
    );
    const searched = produce(model, (draft) => {
      draft.types = castDraft(new Map([...model.types, ...types]));
      draft.actions = castDraft(usable);
    });
    const { shortcuts, complete } = await findShortcuts(
      searched,
      traces,
      options.timeLimit ?? (options.agent ? TIME_LIMITS.withAgent : TIME_LIMITS.alone),
      options.signal,
    );
    const placed = shortcuts.map((shortcut) => {
      const places = this.kept.get(shortcut.trace)?.places as number[];
      return { ...shortcut, from: places[shortcut.from], to: places[shortcut.to - 1] + 1 };
    });
    return { shortcuts: placed, complete: complete && this.steps <= MOST_STEPS };
  }
}
