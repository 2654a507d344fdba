/** Reads the model that `drift` compares with, and from an output folder also what that assessment left open. */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { OldModel } from "../../assess/drift/comparison.js";
import { atomText, EQUALS, type Literal, literalOf } from "../../core/atom.js";
import { modelOf } from "../../core/model.js";
import { vocabularyOf } from "../../core/vocabulary.js";
import { FILES } from "../../folder/layout.js";
import { readFolder, type StoredCapability } from "../../folder/read.js";
import { loadSource } from "../../pddl/index.js";
import { bundled } from "../bundled.js";
import type { Origin } from "../learn/inputs.js";
import { loadTrusted } from "../plan/trust.js";

export interface Earlier {
  readonly old: OldModel;
  readonly origin: Origin;
  /** The output folder that it came from. */
  readonly directory?: string;
}

export async function readEarlier(name: string, warn?: (message: string) => void): Promise<Earlier> {
  const { path, domain, status } = await loadTrusted(name);
  const model = modelOf(domain, path);
  const source = await loadSource(path);
  const directory = dirname(path);
  if (status !== "given" && basename(path) === FILES.model && existsSync(join(directory, FILES.assessment))) {
    const { record, vocabulary } = await readFolder(directory);
    const { problems, glossary } = record.inputs;
    const gaps = record.capabilities.flatMap((capability) => {
      const gap = gapIn(capability);
      return gap ? [[capability.name, gap] as const] : [];
    });
    const inside = (file: string): string => join(directory, file);
    const origin = { source, vocabulary, problems: problems.map(inside), glossary: glossary && inside(glossary) };
    const assuming = record.assumptions.includes("positive-preconditions") ? record.capabilities : [];
    const assumedAway = new Map(assuming.map((capability) => [capability.name, untestedNegatives(capability)]));
    return { old: { vocabulary, model, gaps: new Map(gaps), assumedAway }, origin, directory };
  }
  if (status !== "given" && status !== "exact") {
    warn?.(
      `${path}: this ${status} model is taken as written, so what it only guessed can show as a change; ` +
        "name its output folder to tell those apart",
    );
  }
  const [vocabulary, bundle] = [vocabularyOf(model), bundled(name)];
  const origin = { source, vocabulary, problems: bundle ? [bundle.problem] : [], glossary: bundle?.glossary };
  return { old: { vocabulary, model, gaps: new Map() }, origin };
}

function gapIn({ status, successes, claims }: StoredCapability): ReturnType<OldModel["gaps"]["get"]> {
  if (status === "exact") return undefined;
  const open = claims.filter((claim) => claim.status === "open");
  // A guessed equality rewrites every other literal.
  const merges = open.some(({ holds, literal }) => holds && literal.startsWith(`(${EQUALS} `));
  if (status !== "partial" || successes === 0 || merges) return "all";
  const of = (part: string): Literal[] => open.filter((one) => one.part === part).map((one) => literalOf(one.literal));
  // Whether a required atom is added back matters, and gets a claim, only once a delete is known that may hit it.
  const deletes = of("effect").filter(({ positive }) => !positive);
  const reAdds = claims
    .filter(({ part, holds }) => part === "precondition" && holds)
    .map(({ literal }) => literalOf(literal))
    .filter(({ atom, positive }) => positive && deletes.some((one) => one.atom[0] === atom[0]));
  return open.length > 0 ? { precondition: of("precondition"), effect: [...of("effect"), ...reAdds] } : undefined;
}

/** Whether an atom that is not added is deleted shows only in a success with it true, which refutes the negative. */
function untestedNegatives({ claims }: StoredCapability): Literal[] {
  const effects = claims.filter(({ part }) => part === "effect");
  const perhapsAdded = new Set(effects.filter((one) => one.holds || one.status === "open").map((one) => one.literal));
  return effects.flatMap(({ literal, status }) => {
    const parsed = literalOf(literal);
    return !parsed.positive && (status === "open" || perhapsAdded.has(atomText(parsed.atom))) ? [parsed] : [];
  });
}
