/**
 * How far a result in a model carries over to the agent. A learned model says so in its header line.
 * Its companion in an output folder can tell more.
 */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { atomText, type Step } from "../../core/atom.js";
import { underivable } from "../../core/axioms.js";
import { diffModels } from "../../core/diff.js";
import type { Action, Domain, Problem } from "../../core/domain.js";
import { InputError, UnsupportedError } from "../../core/errors.js";
import { conditionsIn, literalsIn } from "../../core/formula.js";
import { conjunction, conjuncts, modelOf } from "../../core/model.js";
import { illTypedAtoms } from "../../core/typing.js";
import type { TypedAtom } from "../../core/vocabulary.js";
import { FILES } from "../../folder/layout.js";
import { type ModelHeader, readHeader } from "../../formats/model-header.js";
import { loadSource, readDomain, readProblem, type Source } from "../../pddl/index.js";
import { checkPlan } from "../../planning/check.js";
import { modelSource } from "../model-file.js";

/** `given`: Assay did not learn it. `safe`: it allows only what is proved. The others are an assessment's status. */
export type ModelStatus = "given" | "exact" | "tested" | "partial" | "contradicted" | "safe";

export interface TrustedModel {
  readonly path: string;
  readonly source: Source;
  readonly domain: Domain;
  readonly status: ModelStatus;
  /** A model whose plans all run on the agent as predicted, if one is at hand. */
  readonly safe?: Domain;
  readonly obstacle?: Obstacle;
}

/**
 * Why no plan is guaranteed, whatever is proved. The model was `discovered`, so it may lack a condition on an object
 * that it does not name; the agent fails by `chance`; it may end an `episode`; the model was `edited`,
 * or estimated from traces with `noise`; or the problem holds an `ill-typed` atom of a kind that was never tested.
 * A plan's own guarantee is `refuted` once the agent has departed from it.
 */
export type Obstacle = "discovered" | "chance" | "episode" | "noise" | "edited" | "ill-typed" | "refuted";

/** Whether a valid plan is sure to run on the agent and reach the goal, under the assessment's assumptions. */
export type Guarantee =
  | { readonly status: "guaranteed" }
  /** The safe model allows `executed` steps. `missing` is what it wants for the next, or for the goal. */
  | { readonly status: "unproved"; readonly executed: number; readonly missing: readonly string[] }
  /** There is no safe model beside the file, or there is an `obstacle`. The class `adl` never has a safe model. */
  | { readonly status: "unknown"; readonly modelClass?: "adl"; readonly obstacle?: Obstacle };

/** Only in the STRIPS class do finitely many answers prove anything. */
function canPromise({ text }: Source): boolean {
  return readHeader(text)?.class === "strips";
}

function statusOf(source: Source): ModelStatus {
  const header = readHeader(source.text);
  if (!header) return "given";
  const { status, discovered } = header;
  if (status === "contradicted" || (status === "tested" && header.class === "adl")) return status;
  // A discovered model may lack capabilities, however exact those are that it has.
  return !canPromise(source) || status === "tested" || (status === "exact" && discovered) ? "partial" : status;
}

/** The file `other` of the same folder, if this one is still called `own` and that one has the status wanted. */
async function companion(path: string, own: string, other: string, wanted: ModelStatus): Promise<Domain | undefined> {
  const beside = join(dirname(path), other);
  if (basename(path) !== own || !existsSync(beside)) return undefined;
  const source = await loadSource(beside);
  return statusOf(source) === wanted ? readDomain(source) : undefined;
}

export function isVocabulary({ actions }: Domain): boolean {
  const blank = actions.filter(
    ({ precondition, effect }) =>
      conjuncts(precondition)?.length === 0 && effect.kind === "and" && effect.operands.length === 0,
  );
  return blank.length > 0 && blank.length === actions.length;
}

export async function loadTrusted(
  name: string,
  warn?: (message: string) => void,
  otherwise?: string,
): Promise<TrustedModel> {
  const source = await modelSource(name, warn);
  const [path, domain, status] = [source.name, readDomain(source), statusOf(source)];
  if (status === "given") {
    if (!isVocabulary(domain)) return { path, source, domain, status };
    throw new InputError(
      `${path}: no action has a precondition or an effect, so this is a vocabulary; ${otherwise ? `${otherwise}, or ` : ""}assay learn makes a model of it`,
    );
  }
  if (!canPromise(source)) return { path, source, domain, status };
  const model = { path, source, domain, status, obstacle: await obstacleOf(source) };
  if (status === "safe") {
    const exact = await companion(path, FILES.safeModel, FILES.model, "exact");
    return { ...model, status: exact && alike(exact, domain) ? "exact" : "safe", safe: domain };
  }
  const beside = await companion(path, FILES.model, FILES.safeModel, "safe");
  const safe = beside?.name === domain.name ? beside : undefined;
  if (status !== "exact") return { ...model, safe };
  if (!safe) return { ...model, safe: domain };
  // An exact result's safe model differs at most by guards. If it does otherwise, nothing tells which was changed.
  return alike(guardedLike(domain, safe), safe)
    ? { ...model, safe }
    : { ...model, status: "partial", obstacle: "edited" };
}

/** With the negative preconditions of the safe model. Those may rule out states that the types exclude anyway. */
function guardedLike(domain: Domain, safe: Domain): Domain {
  const actions = domain.actions.map((action): Action => {
    const twin = safe.actions.find(({ name }) => name === action.name);
    const guards = conjunction(((twin && conjuncts(twin.precondition)) ?? []).filter(({ positive }) => !positive));
    return { ...action, precondition: { kind: "and", operands: [action.precondition, guards] } };
  });
  return { ...domain, actions };
}

function alike(one: Domain, other: Domain): boolean {
  try {
    return diffModels(modelOf(one, one.name), modelOf(other, other.name)).equal;
  } catch (error) {
    if (error instanceof UnsupportedError) return false;
    throw error;
  }
}

async function obstacleOf(source: Source): Promise<Obstacle | undefined> {
  const { discovered, risk } = readHeader(source.text) as ModelHeader;
  if (discovered) return "discovered";
  if (risk !== undefined) return risk === "episode" || risk === "noise" ? risk : "chance";
  // Earlier releases said this only in the record.
  const record = join(dirname(source.name), FILES.assessment);
  const inFolder = [FILES.model, FILES.safeModel].some((name) => name === basename(source.name)) && existsSync(record);
  return inFolder && /"fails-at-random"|"cause":\s*"chance"/.test(await readFile(record, "utf8"))
    ? "chance"
    : undefined;
}

/** What was proved says nothing of a state with an ill-typed atom, unless a problem of the assessment held the like. */
export async function trustedFor(model: TrustedModel, problem: Problem): Promise<TrustedModel> {
  if (!model.safe || model.obstacle) return model;
  const held = illTypedAtoms(model.domain, [problem]);
  if (held.length === 0) return model;
  const kindOf = ({ atom, types }: TypedAtom): string =>
    `${[atom[0], ...types, ...atom.map((one) => atom.indexOf(one))]}`;
  const tested = new Set((await illTypedTested(dirname(model.path))).map(kindOf));
  if (held.every((one) => tested.has(kindOf(one)))) return model;
  return { ...model, status: model.status === "exact" ? "partial" : model.status, obstacle: "ill-typed" };
}

async function illTypedTested(directory: string): Promise<TypedAtom[]> {
  if (!existsSync(join(directory, FILES.assessment))) return [];
  // Loaded late, since few problems need it.
  const { readFolder } = await import("../../folder/read.js");
  const { record, vocabulary } = await readFolder(directory);
  const sources = await Promise.all(record.inputs.problems.map((file) => loadSource(join(directory, file))));
  return illTypedAtoms(
    vocabulary,
    sources.map((source) => readProblem(source, vocabulary)),
  );
}

/** A learned model may read a derived predicate without knowing its rules. Then it cannot tell what follows a step. */
export function requireRules({ path, domain }: TrustedModel, { goal }: Problem): void {
  const conditions = [
    goal,
    ...domain.actions.flatMap(({ precondition, effect }) => [precondition, ...conditionsIn(effect)]),
    ...(domain.axioms ?? []).map(({ body }) => body),
  ];
  const read = new Set(conditions.flatMap((condition) => literalsIn(condition).map(({ atom }) => atom[0])));
  const missing = underivable(domain).find(({ name }) => read.has(name));
  if (!missing) return;
  const head = atomText([missing.name, ...missing.parameters.map(({ name }) => name)]);
  throw new InputError(
    `${path}: predicate ${missing.name} is derived, but the model has no rule for it, so its value after a step ` +
      `is unknown; add one, as (:derived ${head} CONDITION)`,
  );
}

/** For a plan that is valid in the model. A model that was not learned says nothing of any agent. */
export function guaranteeOf(model: TrustedModel, problem: Problem, plan: readonly Step[]): Guarantee | undefined {
  if (model.status === "given") return undefined;
  if (readHeader(model.source.text)?.class === "adl") return { status: "unknown", modelClass: "adl" };
  if (model.obstacle) return { status: "unknown", obstacle: model.obstacle };
  if (!model.safe) return { status: "unknown" };
  const { valid, executed, missing } = checkPlan(model.safe, problem, plan);
  return valid ? { status: "guaranteed" } : { status: "unproved", executed, missing };
}
