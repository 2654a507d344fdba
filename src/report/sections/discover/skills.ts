/** For an agent made of learned skills: its own operators beside what it was seen to do, and a task that it solved. */
import { atomText } from "../../../core/atom.js";
import type { Signature } from "../../../core/vocabulary.js";
import type { Belief, SolvedTask } from "../../../formats/discovery.js";
import { type Block, heading, type Inline, list, paragraph, remark, type Section, type Text } from "../../document.js";
import type { Context } from "../../extension.js";
import { drawScene, keyOf } from "../../pictures/scene.js";
import { counted, listed } from "../../words/english.js";
import { linkTo } from "../capabilities.js";
import type { Findings } from "./findings.js";
import { rateText } from "./success.js";

export function skillsSections(context: Context, findings: Findings): Section[] {
  if (!findings.skills) return [];
  const { beliefs, task } = findings.skills;
  const paired = new Set(beliefs.flatMap(({ capabilities }) => capabilities.map(({ name }) => name)));
  const others = context.record.capabilities.filter(({ name }) => !paired.has(name));
  const blocks = [
    paragraph(
      "The agent plans with operators that it learned from demonstrations. Assay found the capabilities without seeing those operators, and then paired the two by their effects.",
    ),
    ...beliefs.flatMap((belief) => beliefBlocks(context, findings, belief)),
    ...(others.length > 0
      ? [heading("Done without any operator for it"), list(others.map(({ name }) => [linkTo(context, name)]))]
      : []),
  ];
  return [
    { id: "beliefs", title: "What it believes, and what it does", blocks },
    { id: "task", title: "A task that it solved", blocks: task ? taskBlocks(context, task) : [] },
  ];
}

function beliefBlocks(context: Context, findings: Findings, { operator, capabilities }: Belief): Block[] {
  const said = (about: Signature, literals: readonly string[]): Inline[] =>
    listed(literals.map((literal) => context.words.literal(about, literal)));
  const rows = capabilities.flatMap((pairing) => {
    const at = context.record.capabilities.findIndex(({ name }) => name === pairing.name);
    if (at < 0) return [];
    const [capability, found] = [context.record.capabilities[at], findings.capabilities[at]];
    const differences = (
      [
        ["Unforeseen: afterwards ", capability, pairing.extraEffects],
        ["Expected, but not brought about: ", operator, pairing.missingEffects],
        ["Seen only when ", capability, pairing.extraConditions],
        ["Believed to be needed, but seen without: ", operator, pairing.needlessConditions],
      ] as const
    ).flatMap(([opening, about, literals]) => (literals.length > 0 ? [opening, ...said(about, literals), ". "] : []));
    const failed = found.trials && found.trials.taken < found.trials.asked;
    const same: Text = failed
      ? "The same conditions and effects, but it does not always work."
      : "No difference was seen.";
    return [[[linkTo(context, capability.name)], differences.length > 0 ? differences : same, rateText(found)]];
  });
  const when =
    operator.precondition.length > 0 ? ["whenever ", ...said(operator, operator.precondition)] : ["at any time"];
  return [
    heading(`Its operator ${operator.name}`),
    paragraph([
      "It believes that it can act ",
      ...when,
      ", and that afterwards ",
      ...said(operator, operator.effect),
      ".",
    ]),
    rows.length > 0
      ? { kind: "table", head: ["What it does", "How that differs", "Worked on request"], rows }
      : paragraph("It was never seen to do this."),
  ];
}

function taskBlocks({ words }: Context, { goal, start, steps }: SolvedTask): Block[] {
  const plan = list(
    steps.map(({ step, actions }, at) => [
      `Step ${at + 1}: `,
      { code: atomText(step) },
      `, in ${counted(actions, "action")}.`,
    ]),
  );
  return [
    paragraph(["The goal was that ", ...listed(goal.map((atom) => words.fact(atom))), "."]),
    {
      kind: "scenes",
      scenes: [
        { title: "Start", sketch: drawScene(start) },
        ...steps.map(({ scene, trail }, at) => ({ title: `After step ${at + 1}`, sketch: drawScene(scene, trail) })),
      ],
      key: keyOf([start, ...steps.map(({ scene }) => scene)]),
      caption: steps.some(({ trail }) => trail.length > 1)
        ? "The line shows the path taken during each step."
        : "The state after each step.",
      instead: [remark("report.html has a picture of each step.")],
    },
    plan,
  ];
}
