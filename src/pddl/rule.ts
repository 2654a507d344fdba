import type { Formula } from "../core/formula.js";
import type { Parameter, Vocabulary } from "../core/vocabulary.js";
import { readCondition, readEffect } from "./formula.js";
import { fail } from "./place.js";
import { scopeOf, withVariables } from "./scope.js";
import { readExpressions } from "./sexpr.js";
import type { Source } from "./source.js";

/** One condition or effect of an action with these parameters. */
export function readRule(
  source: Source,
  part: "precondition" | "effect",
  vocabulary: Vocabulary,
  parameters: readonly Parameter[],
): Formula {
  const [found, second] = readExpressions(source);
  if (!found || second) fail(second ?? { source, at: 0 }, "expected one formula");
  const scope = withVariables(scopeOf(vocabulary, vocabulary.constants), parameters);
  return part === "effect" ? readEffect(found, scope) : readCondition(found, scope);
}
