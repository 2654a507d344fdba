/**
 * The state that a person works on: criteria, their assertions' verdicts, and grades. Each change is saved as it is made.
 * After `start`, assertions are proposed and tried in the background, and all that is read here is as of now.
 */
import pLimit from "p-limit";
import type { Assertion, Criteria, Criterion } from "../../formats/llm/criteria.js";
import type { Bit, Matrix } from "../../formats/llm/matrix.js";
import { type Selection, type SelectOptions, select } from "../select/select.js";
import { folded } from "../table/index.js";
import { describeAssertion, keyOf } from "./assertion.js";
import { Background } from "./background.js";
import { checkCount, replaceCriteria } from "./criteria.js";
import { deltasOf } from "./deltas.js";
import { Evaluation } from "./evaluate.js";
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

type Change = (criteria: readonly Criterion[]) => readonly Criterion[] | Promise<readonly Criterion[]>;

const namesOf = (candidates: readonly Candidate[]): string =>
  candidates.map(({ assertion }) => keyOf(assertion)).join();

export class Workbench {
  private readonly background: Background;
  private readonly evaluation: Evaluation;
  private readonly inTurn = pLimit(1);
  /** By a criterion's text: those whose assertions are being proposed, and those for which none could be used. */
  private readonly proposing = new Set<string>();
  private readonly hopeless = new Set<string>();
  private readonly rejections = new Map<string, readonly string[]>();
  /** The pairs that the model suggests, for each list of candidates that it was asked about. */
  private readonly suggested = new Map<string, [number, number][]>();
  /** Emptied by each change. */
  private derived: { passes?: Matrix["passes"]; subsumption?: readonly Subsumption[] } = {};

  constructor(
    readonly inputs: WorkbenchInputs,
    private stored: Criteria,
  ) {
    this.background = new Background(inputs.selecting.signal);
    this.evaluation = new Evaluation({
      outputs: inputs.outputs,
      asker: inputs.asker,
      background: this.background,
      graded: (output) => this.labelOf(output) !== null,
      onVerdict: () => this.changed(),
    });
  }

  private changed(): void {
    this.derived = {};
  }

  /** Aborts if the run is interrupted, or the work in the background fails. */
  get signal(): AbortSignal {
    return this.background.signal;
  }

  get criteria(): readonly Criterion[] {
    return this.stored.criteria;
  }

  get candidates(): readonly Candidate[] {
    return this.criteria.flatMap(({ assertions }, criterion) =>
      assertions.map((assertion) => ({ criterion, assertion })),
    );
  }

  private get assertions(): Assertion[] {
    return this.criteria.flatMap(({ assertions }) => assertions);
  }

  /** The model's candidates that could not be used, each with its cause. */
  get rejected(): string[] {
    return [...this.rejections.values()].flat();
  }

  private get passes(): Matrix["passes"] {
    const columns = this.assertions.map((assertion) => this.evaluation.verdicts(assertion));
    this.derived.passes ??= this.inputs.outputs.map((_, output) => columns.map((column) => column[output] ?? null));
    return this.derived.passes;
  }

  get subsumption(): readonly Subsumption[] {
    const { candidates } = this;
    this.derived.subsumption ??= deriveSubsumption(
      candidates,
      this.passes,
      this.suggested.get(namesOf(candidates)) ?? [],
    );
    return this.derived.subsumption;
  }

  /** The number of outputs that `assertion` has yet to be tried on. */
  untried(assertion: Assertion): number {
    const tried = this.evaluation.verdicts(assertion).filter((verdict) => verdict !== undefined);
    return this.inputs.outputs.length - tried.length;
  }

  /** What is still to come: criteria that await their assertions, and verdicts. */
  pending(): { criteria: number; verdicts: number } {
    return {
      criteria: this.criteria.filter(({ text }) => this.proposing.has(text)).length,
      verdicts: this.assertions.reduce((sum, assertion) => sum + this.untried(assertion), 0),
    };
  }

  /** A person's edits and the model's proposals take turns, so that neither undoes the other. */
  changeCriteria(change: Change, newlyRead: readonly string[] = []): Promise<void> {
    return this.inTurn(async () => {
      this.signal.throwIfAborted();
      const { criteriaPath } = this.inputs;
      const next = { criteria: await change(this.criteria), changesRead: [...this.stored.changesRead, ...newlyRead] };
      checkCount(next.criteria, criteriaPath);
      await replaceCriteria(criteriaPath, this.stored, next);
      this.stored = next;
      this.evaluation.keepOnly(this.assertions);
      this.changed();
    });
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
    if (read.length > 0) await this.changeCriteria(() => criteria, read);
  }

  /** Sets to work on the criteria as they stand. Each assertion is tried as soon as it is there. */
  start(): void {
    const tryAll = (): void => this.evaluation.add(this.assertions);
    tryAll();
    this.background.run(() => this.propose(tryAll));
  }

  /** Does all that is left. Without `start`, proposals come before verdicts, so that a budget is spent on them first. */
  async finish(): Promise<void> {
    this.background.run(async () => {
      await this.propose();
      this.evaluation.add(this.assertions);
    });
    await this.background.finish();
  }

  /** Waits for what was started, and starts nothing. */
  settled(): Promise<void> {
    return this.background.finish();
  }

  /** Starts nothing more, and lets a write of the criteria end. */
  async close(): Promise<void> {
    this.background.stop();
    await this.inTurn(() => undefined);
  }

  /** Gets assertions for the criteria that have none, and then the pairs among all that the model takes to subsume. */
  private async propose(onProposal?: () => void): Promise<void> {
    const { asker } = this.inputs;
    if (!asker) return;
    const bare = this.criteria.filter(({ assertions }) => assertions.length === 0).map(({ text }) => text);
    const texts = [...new Set(bare)].filter((text) => !this.proposing.has(text) && !this.hopeless.has(text));
    for (const text of texts) {
      this.proposing.add(text);
      this.rejections.set(text, []);
    }
    await asker.client.map(texts, async (text) => {
      await this.implement(asker, text);
      this.proposing.delete(text);
      onProposal?.();
    });
    const { candidates } = this;
    const names = namesOf(candidates);
    // Whichever proposal ends last asks for the pairs.
    if (this.proposing.size > 0 || this.suggested.has(names)) return;
    this.suggested.set(names, []);
    this.suggested.set(names, await suggestPairs(asker, candidates));
    this.changed();
  }

  /** The criterion may be reworded, deleted or given an assertion at any time, and then needs none. */
  private async implement(asker: Asker, text: string): Promise<void> {
    const awaits = (one: Criterion): boolean => one.text === text && one.assertions.length === 0;
    this.signal.throwIfAborted();
    if (!this.criteria.some(awaits)) return;
    const { versions, candidates } = this.inputs;
    const { assertions, rejected } = await proposeAssertions(asker, text, versions.at(-1), candidates);
    this.rejections.set(text, rejected);
    if (assertions.length === 0) this.hopeless.add(text);
    else await this.changeCriteria((criteria) => criteria.map((one) => (awaits(one) ? { ...one, assertions } : one)));
  }

  /** A grade given here overrides the table's. */
  labelOf(output: Output): Bit {
    return this.inputs.grades.given.get(output.key) ?? output.label;
  }

  grade(output: Output, label: Bit): void {
    this.inputs.grades.set(output, label);
    this.evaluation.reorder();
  }

  /** Until some assertion fails an output, none is more suspicious than another. */
  get suspects(): boolean {
    return this.passes.some((row) => row.includes(0));
  }

  /** The most or the least suspicious output without a grade, by the verdicts so far. */
  next(end: "most" | "least", skipped: ReadonlySet<string> = new Set()): Output | undefined {
    const { outputs } = this.inputs;
    const open = [...outputs.keys()].filter(
      (at) => this.labelOf(outputs[at]) === null && !skipped.has(outputs[at].key),
    );
    const at = extreme(suspicionOf(this.passes), open, end);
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
