import { learnSkillsOptions } from "../../commands/skills/options.js";
import type { Given } from "../../core/options.js";
import { percent } from "../../core/statistics.js";
import { oneLine } from "../../core/text.js";
import type { Skills } from "../../formats/skills.js";
import { interruption } from "../exit.js";
import { quiet } from "../flags.js";
import { counted, print, status } from "../terminal.js";

export const flags = learnSkillsOptions.extend({ quiet: quiet() });

export async function run(environment: string, demonstrations: string, given: Given<typeof flags>): Promise<void> {
  const signal = interruption();
  const { learnSkills } = await import("../../commands/skills/learn.js");
  const { out = "skills.json" } = given;
  const skills = await learnSkills({
    ...given,
    environment,
    demonstrations,
    out,
    signal,
    onProgress: given.quiet ? undefined : ({ trained }) => status(`training: ${percent(trained)}`),
  });
  print(summary(skills, out));
}

function summary({ environment, demonstrations, unusedSegments, skills }: Skills, out: string): string {
  const cards = skills.flatMap(({ operator: { name, parameters, precondition, effect }, segments }) => [
    `  ${[name, ...parameters.map((parameter) => parameter.name)].join(" ")}, from ${counted(segments, "segment")}`,
    `    needs    ${precondition.join(" ") || "nothing"}`,
    `    achieves ${effect.join(" ")}`,
  ]);
  return [
    `${environment.name}: learned ${counted(skills.length, "skill")} from ${counted(demonstrations, "demonstration")}.`,
    "",
    ...cards,
    "",
    ...(unusedSegments > 0
      ? [`Left out ${counted(unusedSegments, "segment")}, of a rare kind or with too many changes.`]
      : []),
    `Skills: ${oneLine(out)}`,
  ].join("\n");
}
