/** An autorater writes a whole number for one output, or names the better of two. */
import { type Client, Unparsable } from "../../client/index.js";
import type { Rubric } from "../rubric.js";
import type { Grader, Style } from "./grader.js";
import { type Form, missingPrefill, rationaleIn, requestOf, tagged } from "./prompt.js";

const PAIRWISE: Form = {
  instruction: "Say which response is better: 1, 2 or tie.",
  tags: ["verdict"],
  placeholder: "CHOICE",
  values: ([first, second]) => [first === second ? "tie" : first > second ? "1" : "2"],
};

function votes(value: string): number[] {
  const choice = value.toLowerCase().replace(/^response[_ ]?/, "");
  if (choice === "tie") return [0.5, 0.5];
  if (choice === "1" || choice === "2") return choice === "1" ? [1, 0] : [0, 1];
  throw new Unparsable("the verdict is not 1, 2 or tie");
}

export function rater(client: Client, [least, most]: Rubric["scale"], style: Style): Grader {
  const pointwise: Form = {
    instruction: `Give a whole number from ${least} (worst) to ${most} (best).`,
    tags: ["score"],
    placeholder: "NUMBER",
    values: ([merit]) => [String(Math.round(least + merit * (most - least)))],
  };
  const score = (value: string): number[] => {
    const number = Number(new RegExp(`^(\\d+(?:\\.\\d+)?)(?: ?/ ?${most})?$`).exec(value)?.[1]);
    if (number >= least && number <= most) return [number];
    throw new Unparsable(`the score is not a number from ${least} to ${most}`);
  };
  return (question) => {
    const [form, read] = question.outputs.length > 1 ? [PAIRWISE, votes] : [pointwise, score];
    return client.ask(requestOf(question, form, style), (reply) => {
      const { value } = tagged(missingPrefill(reply.text, form, style) + reply.text, form.tags[0], reply, style);
      return { scores: read(value), rationale: rationaleIn(reply, form, style) };
    });
  };
}
