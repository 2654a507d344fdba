/** Planning domains that the referee's simulator hides behind `demonstrate` and `reach`. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readVocabulary, writeVocabulary } from "../../src/pddl/index.js";
import { assay, inScratch } from "../support/command.js";
import { referee, refereeCommand, taskOf } from "../support/referee.js";

export const HIDDEN = ["gripper", "blocksworld", "miconic"];

const each = (names: string, atom: (name: string) => string): string => names.split(" ").map(atom).join(" ");
const LARGER: Readonly<Record<string, string>> = {
  gripper: `(:objects r1 r2 r3 - room g1 g2 g3 - gripper b1 b2 b3 b4 b5 - ball)
    (:init (at_robby r1) ${each("g1 g2 g3", (hand) => `(free ${hand})`)} ${each("b1 b2 b3 b4 b5", (ball) => `(at ${ball} r1)`)})`,
  blocksworld: `(:objects a b c d e f - block)
    (:init (handempty) ${each("a b c d e f", (block) => `(ontable ${block}) (clear ${block})`)})`,
};

/** `checks` are of the problem that the simulator played and, if there is one, of the larger problem. */
export function discoverHidden(
  name: string,
  seed: number,
): { queries: number; checks: { states: number; wrong: number }[] } {
  const { domain, problems } = taskOf("aia", name);
  return inScratch((folder) => {
    const [vocabulary, larger, log, out] = ["vocabulary.pddl", "larger.pddl", "log", "out"].map((file) =>
      join(folder, file),
    );
    writeFileSync(
      vocabulary,
      writeVocabulary({ ...readVocabulary({ name, text: readFileSync(domain, "utf8") }), actions: [] }),
    );
    const command = refereeCommand("simulator.py", domain, problems[0], "--log", log);
    assay("discover", vocabulary, "--agent-cmd", command, "--seed", `${seed}`, "--out", out);
    if (name in LARGER)
      writeFileSync(larger, `(define (problem larger) (:domain ${name}) ${LARGER[name]} (:goal (and)))`);
    const checks = [problems[0], ...(name in LARGER ? [larger] : [])].map((problem) =>
      JSON.parse(referee("successors.py", domain, join(out, "model.pddl"), problem)),
    );
    return { queries: readFileSync(log, "utf8").trim().split("\n").length, checks };
  });
}
