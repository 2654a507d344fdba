import type { Step } from "../core/atom.js";
import { loadPddl, readPlan } from "../pddl/index.js";
import { checkPlan, type PlanCheck } from "../planning/check.js";
import { loadProblem } from "./model-file.js";
import { type Guarantee, guaranteeOf, loadTrusted, type ModelStatus, requireRules, trustedFor } from "./plan/trust.js";

export interface ValidateOptions {
  /** Each is the path of a PDDL file or an output folder, or the name of a bundled domain. */
  readonly model: string;
  readonly problem: string;
  /** The path of a plan. */
  readonly plan: string;
  readonly signal?: AbortSignal;
  readonly onWarning?: (message: string) => void;
}

export interface Validation extends PlanCheck {
  /** The plan's length. */
  readonly steps: number;
  /** The step that cannot be carried out. Its index is `executed`. */
  readonly failedStep?: Step;
  readonly modelStatus: ModelStatus;
  /** Only for a valid plan in a learned model. */
  readonly guarantee?: Guarantee;
}

/** Runs a plan in a model, which may be any ADL domain, and checks the goal. */
export async function validate(options: ValidateOptions): Promise<Validation> {
  const loaded = await loadTrusted(options.model, options.onWarning);
  const problem = await loadProblem(options.problem, loaded.domain, options.model, options.onWarning);
  const model = await trustedFor(loaded, problem);
  requireRules(model, problem);
  const plan = readPlan(await loadPddl(options.plan, options.onWarning), model.domain, problem.objects);
  options.signal?.throwIfAborted();
  const check = checkPlan(model.domain, problem, plan);
  const guarantee = check.valid ? guaranteeOf(model, problem, plan) : undefined;
  return { ...check, steps: plan.length, failedStep: plan.at(check.executed), modelStatus: model.status, guarantee };
}
