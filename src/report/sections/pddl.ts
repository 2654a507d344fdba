import { existsSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "../../folder/layout.js";
import { type Folder, readStored } from "../../folder/read.js";
import { type Block, paragraph, type Section } from "../document.js";

/** Characters. Past this, a model is left in its own file. */
const LONGEST = 500_000;

export async function pddlSection({ directory, record }: Folder): Promise<Section> {
  const code = async (title: string): Promise<Block> => {
    const { text } = await readStored(directory, title);
    return text.length > LONGEST
      ? paragraph([{ code: title }, " is too long to show here."])
      : { kind: "code", title, text };
  };
  const caveat =
    record.status === "exact" || record.modelClass === "adl"
      ? ""
      : " It includes the best guesses, which are not proved.";
  const blocks = [
    paragraph(`The same description in PDDL, the language that planning programs read.${caveat}`),
    await code(FILES.model),
  ];
  if (existsSync(join(directory, FILES.safeModel))) {
    const promise = paragraph(
      "The “safe model” asks for every condition that is not ruled out. So, under the assumptions, any plan that it allows runs on the agent as predicted.",
    );
    blocks.push({ kind: "details", summary: "A cautious version", blocks: [promise, await code(FILES.safeModel)] });
  }
  return { id: "pddl", title: "PDDL", blocks };
}
