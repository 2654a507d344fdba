/** Implication by Z3. Its effort is bounded in its own units of work, so that a verdict does not depend on the machine. */
import pLimit from "p-limit";
import { optional } from "../../optional.js";
import type { Answer, Prover } from "../language.js";
import type { Logic, Names } from "../logic-syntax.js";

/** A few seconds' worth. */
export const DEFAULT_EFFORT = 1_000_000;

const OPERATORS = { "∧": "and", "∨": "or", "→": "=>", "↔": "=", "∀": "forall", "∃": "exists" };

/** Prefixes keep a model's names apart from SMT-LIB's own. */
function smt(formula: Logic): string {
  if (formula.kind === "¬") return `(not ${smt(formula.operand)})`;
  if ("body" in formula) return `(${OPERATORS[formula.kind]} ((t_${formula.variable} U)) ${smt(formula.body)})`;
  if (formula.kind !== "atom") return `(${OPERATORS[formula.kind]} ${formula.operands.map(smt).join(" ")})`;
  const terms = formula.terms.map((term) => ` t_${term}`).join("");
  return terms ? `(p_${formula.name}${terms})` : `p_${formula.name}`;
}

function counterexampleQuery(premise: Logic, conclusion: Logic, { arities, constants }: Names): string {
  return [
    "(declare-sort U 0)",
    ...[...constants].map((name) => `(declare-const t_${name} U)`),
    ...[...arities].map(([name, arity]) => `(declare-fun p_${name} (${"U ".repeat(arity)}) Bool)`),
    `(assert ${smt(premise)})`,
    `(assert (not ${smt(conclusion)}))`,
  ].join("\n");
}

export const loadZ3 = (): Promise<typeof import("z3-solver")> => optional("z3-solver", () => import("z3-solver"));

/** Z3 starts at the first question, and its threads end with `work`. */
export async function withProver<T>(
  { effort = DEFAULT_EFFORT, signal }: { readonly effort?: number; readonly signal?: AbortSignal },
  work: (prover: Prover) => Promise<T>,
): Promise<T> {
  let api: Awaited<ReturnType<typeof import("z3-solver")["init"]>> | undefined;
  let ended = false;
  // Z3 takes one question at a time.
  const turn = pLimit(1);

  async function check(query: string): Promise<Answer> {
    signal?.throwIfAborted();
    if (ended) return "unknown";
    const { init, Z3_lbool } = await loadZ3();
    api ??= await init();
    const { Z3 } = api;
    const config = Z3.mk_config();
    Z3.set_param_value(config, "rlimit", String(effort));
    const context = Z3.mk_context(config);
    Z3.del_config(config);
    const interrupt = (): void => Z3.interrupt(context);
    signal?.addEventListener("abort", interrupt);
    try {
      const solver = Z3.mk_solver(context);
      Z3.solver_inc_ref(context, solver);
      Z3.solver_from_string(context, solver, query);
      if (Z3.get_error_code(context)) throw new Error(`Z3 rejected ${query}`);
      const result = await Z3.solver_check(context, solver);
      Z3.solver_dec_ref(context, solver);
      signal?.throwIfAborted();
      return result === Z3_lbool.Z3_L_FALSE ? "yes" : result === Z3_lbool.Z3_L_TRUE ? "no" : "unknown";
    } finally {
      signal?.removeEventListener("abort", interrupt);
      Z3.del_context(context);
    }
  }

  try {
    return await work({ implies: (...question) => turn(() => check(counterexampleQuery(...question))) });
  } finally {
    ended = true;
    await turn(async () => api && (await loadZ3()).killThreads(api.em));
  }
}
