/** The life of a run, as `learn`, `drift`, `discover` and `track` share it. */
import { join } from "node:path";
import { type Agent, Refusal } from "../agents/agent.js";
import type { JournalOptions } from "../agents/journal.js";
import type { Verdict } from "../assess/verdict/verdict.js";
import { AgentError } from "../core/errors.js";
import { domainText, modelText, safeModelText } from "../folder/annotate.js";
import { FILES } from "../folder/layout.js";
import { isEstimate } from "../folder/noise.js";
import { assessmentText, checkUnused, type Inputs, writeFiles, writeInputs } from "../folder/write.js";
import type { AssessmentRecord, Ending, StoredInputs } from "../formats/assessment.js";

export interface Models {
  /** The most likely model, as PDDL. */
  readonly model: string;
  /** Any plan that is valid in it runs on the agent as predicted. Empty under the class `adl` and from noisy traces alone. */
  readonly safeModel: string;
}

/** A run without an agent opens a journal all the same. That locks the folder, and lets `resume` go on with an agent. */
export const NOBODY: Agent = { execute: () => Promise.reject(new Refusal("there is no agent")) };

/**
 * A command makes a `Run`, opens its interview on `journal`, and then calls `begin`, `attempt` and `finish`.
 * So whatever was learned is in the output folder before a failure reaches the caller. Without `out`, nothing is written.
 */
export class Run {
  readonly journal?: JournalOptions;
  /** What cut an attempt short. */
  failure?: { readonly ending: Ending; readonly error: unknown };
  private folder?: { readonly out: string; readonly inputs: StoredInputs };

  constructor(
    private readonly options: Pick<Inputs, "commandLine"> & {
      readonly out?: string;
      readonly resume?: boolean;
      readonly signal?: AbortSignal;
    },
  ) {
    const { out, resume = false } = options;
    if (out === undefined) return;
    checkUnused(out);
    this.journal = { path: join(out, FILES.journal), resume };
  }

  /** Copies the inputs to the folder. Call it once the journal is open, and nothing is left to refuse. */
  async begin(inputs: Inputs): Promise<void> {
    const { out, commandLine } = this.options;
    if (out === undefined) return;
    this.folder = { out, inputs: await writeInputs(out, { ...inputs, commandLine }) };
    // The reports' code loads while the agent is busy. A failure to load shows in `finish`.
    import("../report/index.js").catch(() => {});
  }

  /** Undefined if the agent fails, the signal stops the work, or it throws a `Survived`. Later work is then skipped. */
  async attempt<T>(work: () => Promise<T>, Survived: new () => Error = AgentError): Promise<T | undefined> {
    const { signal } = this.options;
    try {
      return this.failure ? undefined : await work();
    } catch (error) {
      const interrupted = error instanceof Survived || (signal?.aborted && error === signal.reason);
      if (!(error instanceof AgentError || interrupted)) throw error;
      this.failure = { ending: error instanceof AgentError ? "agent-failed" : "interrupted", error };
      return undefined;
    }
  }

  /** Writes the result and its reports, and then throws the failure, if there was one. */
  async finish<Record extends AssessmentRecord>(record: Record, models: Models): Promise<Record & Models> {
    if (this.folder) {
      const { out, inputs } = this.folder;
      await writeFiles(out, {
        // A run that changes its class must not leave behind a promise that its answers have refuted.
        [FILES.safeModel]: models.safeModel || null,
        [FILES.model]: models.model,
        [FILES.assessment]: assessmentText({ ...record, inputs }),
      });
      await (await import("../report/index.js")).writeReports(out);
    }
    if (this.failure) throw this.failure.error;
    return { ...record, ...models };
  }
}

export function modelTexts({ record, model, safeModel, domain }: Verdict): Models {
  if (domain) return { model: domainText(domain, record), safeModel: "" };
  return { model: modelText(model, record), safeModel: isEstimate(record) ? "" : safeModelText(safeModel, record) };
}
