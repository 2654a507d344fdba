import type { Model } from "../core/model.js";
import { modelText, safeModelText } from "../folder/annotate.js";
import { FILES } from "../folder/layout.js";
import { assessmentText, writeFiles } from "../folder/write.js";
import type { AssessmentRecord, StoredInputs } from "../formats/assessment.js";

export interface Models {
  /** The most likely model, as PDDL. */
  readonly model: string;
  /** Any plan that is valid in it runs on the agent as predicted. */
  readonly safeModel: string;
}

/** Loads the reports' code while the agent is busy. A failure to load shows when `store` needs it. */
export function preloadReports(): void {
  import("../report/index.js").catch(() => {});
}

/** Gives a run's record with its models as text, and writes them and the reports to its folder, if it has one. */
export async function store<Record extends AssessmentRecord>(
  result: { readonly record: Record; readonly model: Model; readonly safeModel: Model },
  folder: { readonly out: string; readonly inputs: StoredInputs } | undefined,
): Promise<Record & Models> {
  const { record } = result;
  const [model, safeModel] = [modelText(result.model, record), safeModelText(result.safeModel, record)];
  if (folder) {
    const { out, inputs } = folder;
    const assessment = assessmentText({ ...record, inputs });
    await writeFiles(out, { [FILES.model]: model, [FILES.safeModel]: safeModel, [FILES.assessment]: assessment });
    const { writeReports } = await import("../report/index.js");
    await writeReports(out);
  }
  return { ...record, model, safeModel };
}
