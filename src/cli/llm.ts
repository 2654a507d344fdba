import type { Command } from "commander";
import { addAgreement } from "./llm/agreement.js";
import { addAssertions } from "./llm/assertions.js";
import { addJudge } from "./llm/judge.js";
import { addPlans } from "./llm/plans.js";
import { addPower } from "./llm/power.js";
import { addSelect } from "./llm/select.js";
import { addTruth } from "./llm/truth.js";

export function addLlm(program: Command): void {
  const llm = program.command("llm").description("assess language models, and the judges that grade them");
  for (const add of [addTruth, addPower, addJudge, addPlans, addAgreement, addAssertions, addSelect]) add(llm);
}
