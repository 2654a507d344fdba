import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export const GRIPPER = readFileSync("domains/gripper/domain.pddl", "utf8");
export const TIDY = readFileSync("domains/gripper/problem.pddl", "utf8");
/** No hand is ever free. */
export const HOPELESS = TIDY.replace("(empty left) (empty right)", "");

/** A folder that is removed after the file's tests, and a function that writes into it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "assay-plan-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const file = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  return { folder, file };
}
