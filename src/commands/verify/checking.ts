/** Joins the check of some properties to a run of the learner, for `verify` and for `drift`. */
import type { Circumstances, Verdict } from "../../assess/verdict/verdict.js";
import type { Judgement } from "../../assess/verify/judge.js";
import { Verifier, type VerifierParts } from "../../assess/verify/verifier.js";
import type { Property } from "../../core/property.js";
import { writeVerification } from "../../folder/verification.js";
import type { Verification } from "../../formats/verification.js";
import type { LearningTask } from "../learn/inputs.js";
import type { VerifyOptions } from "./options.js";
import { verificationOf, writeJunit } from "./results.js";

export interface Hooks {
  supervisor(task: LearningTask): Verifier;
  finish(verdict: Verdict): Promise<void>;
}

export class Checking {
  /** Once the run has finished. */
  result: Verification | undefined;

  constructor(
    private readonly properties: readonly Property[],
    private readonly options: VerifierParts["options"] & Pick<VerifyOptions, "out" | "junit">,
    /** Under `drift`, gives the verdicts in the old model. */
    private readonly before?: (task: LearningTask) => Promise<readonly Judgement["status"][]>,
  ) {}

  /** The properties are about the task's first problem. */
  hooks(
    parts: Pick<VerifierParts, "log" | "focus" | "trusted" | "episodic">,
    verdict: (circumstances: Circumstances) => Verdict,
  ): Hooks {
    const { properties, options, before } = this;
    let [task, verifier]: [LearningTask?, Verifier?] = [];
    return {
      supervisor(fitted) {
        const { vocabulary, problems, kind: agent } = fitted;
        task = fitted;
        verifier = new Verifier({
          ...parts,
          problem: problems[0],
          properties,
          options,
          lastOnly: before !== undefined,
          verdict: (ending, start) => verdict({ vocabulary, ending, start, agent }),
        });
        return verifier;
      },
      finish: async (found) => {
        if (task && verifier) await this.finish(task, verifier, found);
      },
    };
  }

  private async finish(task: LearningTask, verifier: Verifier, verdict: Verdict): Promise<void> {
    const { vocabulary, problems, inputs } = task;
    const { properties, options } = this;
    const before = await this.before?.(task);
    const { judgements, status: modelStatus } = await verifier.conclude(verdict);
    const { assumptions, cost } = verdict.record;
    const brief = { vocabulary, problem: problems[0], properties, glossary: inputs.glossary };
    const more = {
      modelStatus,
      assumptions,
      queries: cost.queries + cost.auditQueries,
      inherited: verifier.inherits || undefined,
    };
    const found = verificationOf(brief, judgements, more);
    this.result = {
      ...found,
      properties: found.properties.map((one, at) => ({ ...one, before: before?.[at] })),
    };
    if (options.out !== undefined) await writeVerification(options.out, this.result, inputs);
    await writeJunit(options.junit, this.result);
  }
}
