/** The state machines of a folder's model, in words. */
import { join } from "node:path";
import { literalOf } from "../../core/atom.js";
import type { Action, Condition, Effect, Problem } from "../../core/domain.js";
import { InputError } from "../../core/errors.js";
import { conjunction } from "../../core/model.js";
import { type Folder, formulaOf, type StoredCapability } from "../../folder/read.js";
import { type ObjectState, type StateMachine, stateMachines } from "../../lifted/state-machines/index.js";
import { loadSource, readProblem } from "../../pddl/index.js";
import { plain } from "../document.js";
import { capitalised, indefinite } from "../words/english.js";
import { toldApart } from "../words/roles.js";
import type { Wording } from "../words/wording.js";

export interface Arrow {
  readonly from: number;
  readonly to: number;
  /** Their titles. */
  readonly capabilities: readonly string[];
  /** Whether each of them has something that is neither proved nor tested. */
  readonly unsure: boolean;
  /** If nothing leads back: how to say so. */
  readonly final?: string;
}

export interface View {
  /** "A package". */
  readonly title: string;
  readonly states: readonly string[];
  readonly arrows: readonly Arrow[];
  /** Whether it is about one fact, which is so or not. */
  readonly single: boolean;
}

export interface Views {
  readonly views: readonly View[];
  /** False if the model was too large to find them all. */
  readonly complete: boolean;
  /** Whether the model is proved to have all that the agent can do. */
  readonly proved: boolean;
  /** The name of the problem from whose initial state they hold. */
  readonly problem?: string;
}

/** `whole`: whether the agent can do nothing but the listed capabilities. */
export async function viewsOf(folder: Folder, words: Wording, whole: boolean): Promise<Views> {
  const { record, vocabulary } = folder;
  const actions = record.capabilities.map((capability) => actionOf(capability, folder));
  const problem = await firstProblem(folder);
  const { machines, complete } = stateMachines({ ...vocabulary, actions }, problem);
  const proved = whole && record.status === "exact" && record.capabilities.every(({ status }) => status === "exact");
  const settled = new Set(
    record.capabilities.flatMap(({ name, status }) => (status === "exact" || status === "tested" ? name : [])),
  );
  const views = machines.map(
    (machine): View => ({
      title: capitalised(indefinite(machine.kinds.map((kind) => words.noun(kind)).join(" or "))),
      states: statesOf(machine, words),
      arrows: machine.moves.map(({ from, to, actions, final }) => ({
        from,
        to,
        capabilities: actions.map((name) => words.title(name)),
        unsure: !actions.some((name) => settled.has(name)),
        final: final ? (proved ? "cannot be undone" : "no known way back") : undefined,
      })),
      single: machine.states.length === 1,
    }),
  );
  return { views, complete, proved, problem: problem?.name };
}

/** From the record, like the rest of the report, and not from `model.pddl`, which a user may have edited. */
function actionOf(capability: StoredCapability, folder: Folder): Action {
  const { name, parameters, claims, rules = [] } = capability;
  const literals = (part: string) =>
    claims.filter((one) => one.holds && one.part === part).map((one) => literalOf(one.literal));
  const formulas = (part: string) =>
    rules.filter((one) => one.part === part).map((one) => formulaOf(folder, capability, one));
  const changes = literals("effect").map(({ atom, positive }): Effect => ({ kind: positive ? "add" : "delete", atom }));
  return {
    name,
    parameters,
    precondition: {
      kind: "and",
      operands: [conjunction(literals("precondition")), ...(formulas("precondition") as Condition[])],
    },
    effect: { kind: "and", operands: [...changes, ...(formulas("effect") as Effect[])] },
    cost: [],
  };
}

/** The rest of a report needs no problem, so one that cannot be read does not stop it. */
async function firstProblem({ directory, record, vocabulary }: Folder): Promise<Problem | undefined> {
  const [file] = record.inputs.problems;
  try {
    return file === undefined ? undefined : readProblem(await loadSource(join(directory, file)), vocabulary);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function statesOf({ kinds, states, moves }: StateMachine, words: Wording): string[] {
  const say = ({ predicate, terms }: ObjectState, value = true): string => {
    const nouns = terms.map((term) => (typeof term === "object" && "kind" in term ? words.noun(term.kind) : ""));
    const roles = toldApart(nouns);
    const names = terms.map((term, at) => {
      if (term === "self") return kinds.length > 1 ? "this one" : `this ${words.noun(kinds[0])}`;
      return "constant" in term ? term.constant : value ? roles[at].a : `any ${nouns[at]}`;
    });
    return plain(words.fact([predicate, ...names], value));
  };
  const outside = moves.some(({ from, to }) => from === states.length || to === states.length);
  // "Any site is not next to this one" would be ambiguous.
  const simple = states.length === 1 && (states[0].terms[0] === "self" || states[0].terms.length === 1);
  const none = simple ? say(states[0], false) : states.length === 1 ? "otherwise" : "none of these";
  return [...states.map((state) => say(state)), ...(outside ? [none] : [])];
}
