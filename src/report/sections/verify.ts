import type { Folder } from "../../folder/read.js";
import { readVerification } from "../../folder/verification.js";
import type { Contribution } from "../extension.js";
import { propertiesVerdict } from "../verify/section.js";

/** The verdicts stand at the top. The sections after them say what was learned on the way. */
export default async function verifyReport({ directory }: Folder): Promise<Contribution> {
  const verified = await readVerification(directory);
  return { listsEveryCapability: true, verdict: verified && propertiesVerdict(verified) };
}
