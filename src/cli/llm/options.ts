/** What the `llm` commands that ask a model share: options, progress and the ending. */

import { AgentError } from "../../core/errors.js";
import { group } from "../../core/options.js";
import type { ClientOptions, Usage } from "../../llm/client/types.js";
import { isWorthRerun, RERUN, warningsOf } from "../../llm/output/usage.js";
import { EXIT, Interrupted, interruption } from "../exit.js";
import { json, quiet } from "../flags.js";
import { counted, note, status } from "../terminal.js";

export const printFlags = group("Output:", { json: json("print the results as JSON"), quiet: quiet() });

/** Gives `run` a signal and a line of progress. Says what is kept if it is cut short. */
export async function asking<T>(
  flags: { readonly quiet?: boolean },
  run: (supplied: Pick<ClientOptions, "signal" | "onProgress">) => Promise<T>,
  isMuted = (): boolean => false,
): Promise<T> {
  let answered = false;
  const onProgress = (usage: Usage): void => {
    answered ||= usage.parameters.length > 0;
    if (!flags.quiet && !isMuted()) status(usageText(usage));
  };
  try {
    return await run({ signal: interruption(), onProgress });
  } catch (error) {
    if (answered && (error instanceof Interrupted || error instanceof AgentError)) {
      const when = error instanceof Interrupted ? "Run" : "Once the cause is mended, run";
      error.message += `\nThe replies so far are in the journal. ${when} the same command again to go on.`;
    }
    throw error;
  }
}

export function usageText({ requests, reused, failed, unparsable, unasked }: Usage): string {
  const text = `${counted(requests, "request")} sent, ${reused} reused, ${failed} failed, ${unparsable} unparsable`;
  return unasked > 0 ? `${text}, ${unasked} not asked` : text;
}

/** Shows the cost and the failures on stderr. Exits with 3 if a request failed, or 4 if the budget ran out. */
export function concludeUsage(usage: Usage): void {
  note(usageText(usage));
  for (const { kind, cause, count } of usage.causes) note(`  ${count} ${kind}: ${cause}`);
  for (const text of warningsOf(usage)) note(text);
  if (isWorthRerun(usage)) note(RERUN);
  if (usage.failed + usage.unasked > 0) process.exitCode = usage.failed > 0 ? EXIT.agent : EXIT.inconclusive;
}
