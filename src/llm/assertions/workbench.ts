/** The state that a person works on: criteria, their assertions' verdicts, and grades. Each change is saved as it is made. */

import type { Criteria, Criterion } from "../../formats/llm/criteria.js";
import type { Bit, Matrix } from "../../formats/llm/matrix.js";
import { type Selection, type SelectOptions, select } from "../select/select.js";
import { folded } from "../table/index.js";
import { describeAssertion, keyOf } from "./assertion.js";
import { checkCount, replaceCriteria } from "./criteria.js";
import { deltasOf } from "./deltas.js";
import { evaluate } from "./evaluate.js";
import type { Grades } from "./grades.js";
import type { Output } from "./outputs.js";
import { proposeAssertions, proposeCriteria } from "./propose.js";
import type { Asker } from "./replies.js";
import { type Candidate, deriveSubsumption, type Subsumption, suggestPairs } from "./subsumption.js";
import { extreme, suspicionOf } from "./suspicion.js";

export interface WorkbenchInputs {
  readonly outputs: readonly Output[];
  readonly versions: readonly string[];
  readonly criteriaPath: string;
  readonly grades: Grades;
  readonly asker?: Asker;
  /** To ask for, a criterion. */
  readonly candidates: number;
  readonly selecting: Omit<SelectOptions, "matrix">;
}

export class Workbench {
  /** These three, and the verdicts, are as of the last `refresh`. */
  candidates: readonly Candidate[] = [];
  subsumption: readonly Subsumption[] = [];
  private suspicion: readonly number[] = [];
  private passes: Matrix["passes"] = [];
  /** The model's candidates that could not be used, each with its cause. */
  readonly rejected: string[] = [];
  private readonly verdicts = new Map<string, Bit[]>();
  private readonly asked = new Set<string>();
  private fresh = false;

  constructor(
    readonly inputs: WorkbenchInputs,
    private stored: Criteria,
  ) {}

  get criteria(): readonly Criterion[] {
    return this.stored.criteria;
  }

  async setCriteria(criteria: readonly Criterion[], changesRead = this.stored.changesRead): Promise<void> {
    const { criteriaPath } = this.inputs;
    checkCount(criteria, criteriaPath);
    await replaceCriteria(criteriaPath, this.stored, { criteria, changesRead });
    [this.stored, this.fresh] = [{ criteria, changesRead }, false];
  }

  /** Adds the criteria of the prompt's changes that have not been read yet. */
  async readChanges(): Promise<void> {
    const { asker, versions } = this.inputs;
    const unread = deltasOf(versions).filter(({ key }) => !this.stored.changesRead.includes(key));
    if (!asker || unread.length === 0) return;
    const proposals = await asker.client.map(unread, (delta) => proposeCriteria(asker, delta));
    const criteria = [...this.criteria];
    for (const proposal of proposals.flatMap((list) => list ?? [])) {
      if (!criteria.some(({ text }) => folded(text) === folded(proposal.text))) criteria.push(proposal);
    }
    const read = unread.filter((_, index) => proposals[index]).map(({ key }) => key);
    if (read.length > 0) await this.setCriteria(criteria, [...this.stored.changesRead, ...read]);
  }

  /** Gets candidates for the criteria that have none, tries the new ones on every output, and derives subsumption. */
  async refresh(): Promise<void> {
    if (this.fresh) return;
    await this.implement();
    const { outputs, asker, selecting } = this.inputs;
    const candidates = this.criteria.flatMap(({ assertions }, criterion) =>
      assertions.map((assertion) => ({ criterion, assertion })),
    );
    const keys = candidates.map(({ assertion }) => keyOf(assertion));
    const untried = candidates
      .map(({ assertion }) => assertion)
      .filter((_, at) => !this.verdicts.has(keys[at]) && keys.indexOf(keys[at]) === at);
    const suggested = asker ? await suggestPairs(asker, candidates) : [];
    const graded = (output: Output): boolean => this.labelOf(output) !== null;
    const columns = await evaluate(untried, outputs, { asker, graded, signal: selecting.signal });
    for (const [at, assertion] of untried.entries()) this.verdicts.set(keyOf(assertion), columns[at]);
    const verdicts = keys.map((key) => this.verdicts.get(key) ?? []);
    this.passes = outputs.map((_, output) => verdicts.map((column) => column[output]));
    this.subsumption = deriveSubsumption(candidates, this.passes, suggested);
    [this.candidates, this.suspicion, this.fresh] = [candidates, suspicionOf(this.passes), true];
  }

  private async implement(): Promise<void> {
    const { asker, versions, candidates } = this.inputs;
    const bare = this.criteria.filter(({ text, assertions }) => assertions.length === 0 && !this.asked.has(text));
    if (!asker || bare.length === 0) return;
    const proposals = await asker.client.map(bare, ({ text }) =>
      proposeAssertions(asker, text, versions.at(-1), candidates),
    );
    for (const [at, { assertions, rejected }] of proposals.entries()) {
      if (assertions.length === 0) this.asked.add(bare[at].text);
      this.rejected.push(...rejected);
    }
    if (proposals.every(({ assertions }) => assertions.length === 0)) return;
    await this.setCriteria(
      this.criteria.map((one) => ({ ...one, assertions: proposals[bare.indexOf(one)]?.assertions ?? one.assertions })),
    );
  }

  /** A grade given here overrides the table's. */
  labelOf(output: Output): Bit {
    return this.inputs.grades.given.get(output.key) ?? output.label;
  }

  grade(output: Output, label: Bit): void {
    this.inputs.grades.set(output, label);
  }

  /** The most or the least suspicious output without a grade. */
  next(end: "most" | "least", skipped: ReadonlySet<string> = new Set()): Output | undefined {
    const { outputs } = this.inputs;
    const open = [...outputs.keys()].filter(
      (at) => this.labelOf(outputs[at]) === null && !skipped.has(outputs[at].key),
    );
    const at = extreme(this.suspicion, open, end);
    return at === undefined ? undefined : outputs[at];
  }

  matrix(): Matrix {
    const { outputs, selecting } = this.inputs;
    return {
      alpha: selecting.alpha,
      tau: selecting.tau,
      names: this.candidates.map(({ assertion }) => describeAssertion(assertion)),
      labels: outputs.map((output) => this.labelOf(output)),
      passes: this.passes,
      subsumes: this.subsumption.map(({ strong, weak }) => [strong, weak]),
    };
  }

  /** Undefined until there is an assertion and a grade. */
  async select(timeLimit = this.inputs.selecting.timeLimit): Promise<Selection | undefined> {
    const matrix = this.matrix();
    if (this.candidates.length === 0 || matrix.labels.every((label) => label === null)) return undefined;
    return select({ ...this.inputs.selecting, matrix, timeLimit });
  }
}
