/** Editing criteria at the terminal. Grading tends to change what one looks for, so this is open at any time. */
import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import type { Criterion } from "../../formats/llm/criteria.js";
import { describeAssertion, keyOf } from "../../llm/assertions/assertion.js";
import { checkAssertion } from "../../llm/assertions/criteria.js";
import { triedIn } from "../../llm/assertions/results.js";
import type { Workbench } from "../../llm/assertions/workbench.js";
import { note } from "../terminal.js";
import { rate } from "./select.js";

/** Undefined at the end of input. */
export type Ask = (help: string) => Promise<string | undefined>;

const HELP = `a TEXT add, e N TEXT reword, d N or d N.M delete, i N JSON add an assertion
Enter to grade, q finish`;

function showCriteria(bench: Workbench): void {
  const tried = new Map(triedIn(bench).map((one) => [keyOf(one.assertion), one]));
  const total = bench.inputs.outputs.length;
  note(bench.criteria.length > 0 ? "\nCriteria:" : "\nThere are no criteria yet.");
  for (const [index, { text, assertions }] of bench.criteria.entries()) {
    note(`${index + 1}. ${text}`);
    for (const [at, assertion] of assertions.entries()) {
      const [one, untried] = [tried.get(keyOf(assertion)), bench.untried(assertion)];
      const soFar = untried > 0 ? ` so far, with ${untried} to go` : "";
      const figures = one && untried < total ? ` (fails ${one.failed}${soFar}; alignment ${rate(one.alignment)})` : "";
      note(`   ${index + 1}.${at + 1} ${describeAssertion(assertion)}${figures}`);
    }
  }
}

async function edited(
  criteria: readonly Criterion[],
  { inputs }: Workbench,
  typed: string,
): Promise<readonly Criterion[]> {
  const [, added] = /^a(?:dd)?\s+(.+)$/i.exec(typed) ?? [];
  if (added) return [...criteria, { text: added, assertions: [] }];
  const [, letter = "", number, part, rest] = /^([edi])\s*(\d+)(?:\.(\d+))?(?:\s+(.+))?$/i.exec(typed) ?? [];
  const verb = letter.toLowerCase();
  if (verb === "d" ? rest : !rest || part)
    throw new InputError('That is no command. Try, say, "a Has no hashtags" or "d 2".');
  const index = Number(number) - 1;
  const criterion = criteria[index];
  if (!criterion) throw new InputError(`There is no criterion ${number}.`);
  const { assertions } = criterion;
  // The model writes new assertions for a reworded criterion. Without one, the old are all there is.
  if (verb === "e") return criteria.with(index, { text: rest, assertions: inputs.asker ? [] : assertions });
  if (verb === "i") {
    const assertion = await checkAssertion(parseJson({ name: "the assertion", text: rest }), "the assertion");
    if (assertion.type === "judge" && !inputs.asker)
      throw new InputError("A judge needs a model; run again with --model.");
    return criteria.with(index, { ...criterion, assertions: [...assertions, assertion] });
  }
  if (part === undefined) return criteria.toSpliced(index, 1);
  if (!assertions[Number(part) - 1]) throw new InputError(`There is no assertion ${number}.${part}.`);
  if (assertions.length === 1 && inputs.asker) {
    throw new InputError(
      `The model would propose it again. Add another first, reword the criterion, or delete it by "d ${number}".`,
    );
  }
  return criteria.with(index, { ...criterion, assertions: assertions.toSpliced(Number(part) - 1, 1) });
}

/** False if the user wants to finish. */
export async function editCriteria(bench: Workbench, ask: Ask): Promise<boolean> {
  showCriteria(bench);
  for (;;) {
    const typed = await ask(HELP);
    if (typed === undefined || /^q(?:uit)?$/i.test(typed)) return false;
    if (typed === "") return true;
    try {
      await bench.changeCriteria((criteria) => edited(criteria, bench, typed));
      showCriteria(bench);
    } catch (error) {
      if (!(error instanceof InputError) || bench.signal.aborted) throw error;
      note(error.message);
    }
  }
}
