import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { FILES } from "../../folder/layout.js";
import type { Folder } from "../../folder/read.js";
import type { ModelClassName } from "../../formats/assessment.js";

/** Refuses to go on in a folder where that would mix two runs, or lose rules or evidence. Returns its record. */
export async function checkResumable(
  out: string,
  command: string,
  traces: readonly string[],
  modelClass: ModelClassName | undefined,
): Promise<Folder["record"] | undefined> {
  if (!existsSync(join(out, FILES.assessment))) return undefined;
  const { readFolder } = await import("../../folder/read.js");
  const { record } = await readFolder(out);
  if (record.command !== command) {
    throw new InputError(
      `${out}: holds a run of ${record.command}, whose answers may be out of date; choose another --out`,
    );
  }
  if (record.modelClass === "adl" && modelClass === "strips")
    throw new InputError(`${out}: holds a run with --class adl, which cannot go on with --class strips`);
  const earlier = record.inputs.traces;
  if (traces.length >= earlier.length) return record;
  const names = earlier.map(({ name }) => `--trace ${name}`).join(" ");
  throw new InputError(
    `${out}: this run used ${names}; give each again. There are copies in ${join(out, FILES.inputs)}`,
  );
}
