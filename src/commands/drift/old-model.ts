/** Reads the model that `drift` compares with, and from an output folder also what that assessment left open. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { OldModel } from "../../assess/drift/comparison.js";
import { atomText, EQUALS, type Literal, literalOf } from "../../core/atom.js";
import { InputError, UnsupportedError } from "../../core/errors.js";
import { modelOf } from "../../core/model.js";
import { vocabularyOf } from "../../core/vocabulary.js";
import { FILES } from "../../folder/layout.js";
import { extraFields, type Folder, readFolder, type StoredCapability } from "../../folder/read.js";
import type { ModelClassName, Start } from "../../formats/assessment.js";
import { driftFields } from "../../formats/drift.js";
import { isDiscovered, readHeader } from "../../formats/model-header.js";
import { bundled } from "../bundled.js";
import type { Origin } from "../learn/inputs.js";
import { loadTrusted, type TrustedModel } from "../plan/trust.js";
import type { DriftOptions } from "./options.js";

export interface Earlier {
  readonly old: OldModel;
  readonly origin: Origin;
  readonly modelClass: ModelClassName;
  /** The output folder that it came from. */
  readonly folder?: Folder;
}

/** The class to compare in is the old model's own, unless a wider one is `wanted`. */
function classOf({ path, source, domain }: TrustedModel, wanted: ModelClassName | undefined): ModelClassName {
  const learned = readHeader(source.text)?.class === "adl";
  if (learned && wanted === "strips")
    throw new InputError(`${path}: was learned with --class adl, and cannot be compared with --class strips`);
  if (wanted === "adl" && isDiscovered(source))
    throw new InputError(`${path}: is a model from assay discover, which cannot be compared with --class adl`);
  if (learned || wanted === "adl") return "adl";
  try {
    modelOf(domain, path);
  } catch (error) {
    if (error instanceof UnsupportedError) error.message += ", unless you give --class adl";
    throw error;
  }
  return "strips";
}

export async function readEarlier({
  oldModel: name,
  modelClass: wanted,
  onWarning: warn,
}: DriftOptions): Promise<Earlier> {
  const trusted = await loadTrusted(name, warn);
  const { path, source, domain, status } = trusted;
  const modelClass = classOf(trusted, wanted);
  const directory = dirname(path);
  if (status !== "given" && basename(path) === FILES.model && existsSync(join(directory, FILES.assessment))) {
    const folder = await readFolder(directory);
    const { record, vocabulary } = folder;
    const { problems, glossary } = record.inputs;
    const confirmed = record.assumptions.includes("fails-at-random");
    const gaps = record.capabilities.flatMap((capability) => {
      // Without --confirm, what is likely rests on one failure of an agent that fails by chance.
      const gap = gapIn(capability, confirmed || record.command === "track" ? ["open"] : ["open", "likely"]);
      return gap ? [[capability.name, gap] as const] : [];
    });
    const inside = (file: string): string => join(directory, file);
    const origin = { source, vocabulary, problems: problems.map(inside), glossary: glossary && inside(glossary) };
    const assuming = record.assumptions.includes("positive-preconditions") ? record.capabilities : [];
    const assumedAway = new Map(assuming.map((capability) => [capability.name, untestedNegatives(capability)]));
    const likely = record.capabilities.filter(({ claims }) => claims.some((claim) => claim.status === "likely"));
    const history = {
      start: record.start as Start | undefined,
      learningSteps: learningStepsOf(folder),
      contradicted: record.status === "contradicted",
      unreliable: actsByChance(record),
      likely: new Set(likely.map((capability) => capability.name)),
    };
    return { old: { vocabulary, domain, gaps: new Map(gaps), assumedAway, ...history }, origin, modelClass, folder };
  }
  if (status !== "given" && status !== "exact" && readHeader(source.text)?.status !== "tested") {
    warn?.(
      `${path}: this ${status} model is taken as written, so what it only guessed can show as a change; ` +
        "name its output folder to tell those apart",
    );
  }
  const [vocabulary, bundle] = [vocabularyOf(domain), bundled(name)];
  const origin = { source, vocabulary, problems: bundle ? [bundle.problem] : [], glossary: bundle?.glossary };
  return {
    old: {
      vocabulary,
      domain,
      gaps: new Map(),
      contradicted: status === "contradicted",
      unreliable: trusted.obstacle === "chance",
    },
    origin,
    modelClass,
  };
}

export function actsByChance({ assumptions, capabilities }: Folder["record"]): boolean {
  return assumptions.includes("fails-at-random") || capabilities.some((one) => one.contradiction?.cause === "chance");
}

export function checkOut(out: string | undefined, oldFolder: string | undefined): void {
  if (out === undefined || !existsSync(join(out, FILES.assessment))) return;
  if (oldFolder !== undefined && realpathSync(oldFolder) === realpathSync(out)) {
    throw new InputError(`${out}: holds the old model, which would be overwritten; choose another --out`);
  }
}

/** Only what it took to learn a whole model from resets says what that costs. */
function learningStepsOf(folder: Folder): number | undefined {
  const { command, modelClass, start, traceSteps, ending, cost } = folder.record;
  if (command === "drift") return extraFields(folder, driftFields).learningSteps;
  return modelClass === "adl" && start !== "any" && !traceSteps && ending === "done" ? cost.steps : undefined;
}

function gapIn(
  { status, successes, claims, rules, unlisted }: StoredCapability,
  unsure: readonly string[],
): ReturnType<OldModel["gaps"]["get"]> {
  if (status === "exact" || status === "tested") return undefined;
  if (rules || unlisted?.open) return "all";
  const open = claims.filter((claim) => unsure.includes(claim.status));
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
