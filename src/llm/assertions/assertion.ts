import type { Assertion } from "../../formats/llm/criteria.js";

export type Phrases = Extract<Assertion, { type: "contains" | "excludes" }>;

/** Equal for equal assertions, since the schema fixes the order of fields. */
export const keyOf = (assertion: Assertion): string => JSON.stringify(assertion);

export function describeAssertion(assertion: Assertion): string {
  switch (assertion.type) {
    case "contains":
    case "excludes": {
      const texts = [assertion.text].flat().map((text) => JSON.stringify(text));
      const listed = texts.join(assertion.type === "contains" ? " or " : " and ");
      return `${assertion.type} ${listed}${assertion.caseSensitive ? ", in this case" : ""}`;
    }
    case "length": {
      const { min, max, unit } = assertion;
      return `has ${max === undefined ? `at least ${min}` : min === undefined ? `at most ${max}` : `${min} to ${max}`} ${unit}`;
    }
    case "pattern":
      return `${assertion.absent ? "does not match" : "matches"} /${assertion.pattern}/`;
    case "json":
      return `is JSON${assertion.shape ? `: ${JSON.stringify(assertion.shape)}` : ""}`;
    case "judge":
      return `a judge says yes to ${JSON.stringify(assertion.question)}`;
  }
}
