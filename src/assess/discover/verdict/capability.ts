/** One finding in the shared evidence store, over the parameters that it kept: what is proved, and by which steps. */
import { type Atom, EQUALS, type Literal, literalText } from "../../../core/atom.js";
import type { ActionModel } from "../../../core/model.js";
import { claimsOf } from "../../../evidence/strips/claims.js";
import { Evidence } from "../../../evidence/strips/evidence.js";
import { safeModel } from "../../../evidence/strips/safe-model.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Citation, DiscoveredCapability, DiscoveredClaim } from "../../../formats/discovery.js";
import type { Example } from "../describe/generalise.js";
import type { Language } from "../describe/language.js";
import type { Finding } from "../describe/theory.js";
import { objectOf, type State } from "../world/level.js";
import type { Log, Move, Source } from "../world/log.js";
import { Matcher } from "../world/matcher.js";
import { type Args, type Condition, conditionKey, EQUALITY, holds, type Schema } from "../world/schema.js";
import { parameterNames } from "./names.js";
import { trimmed } from "./trim.js";

const IMPLIED =
  "no step refuted it, but the other preconditions imply it wherever the step changes anything, in every state seen";
const UNEXPLAINED = "it held before every step, but no precondition was found that explains all the misses";
const GUESSED = "it fits the answers, but was found among so many tries that it may do so by luck";

function unproved({ preconditions, candidates }: VersionSpace, literal: number): string {
  const clauses = preconditions.clauses.filter(({ suspects }) => suspects.includes(literal));
  const [clause] = clauses.sort((a, b) => a.suspects.length - b.suspects.length);
  if (!clause) return "it held before every step, but no query showed that it is needed";
  const [rival, ...more] = clause.suspects
    .filter((one) => one !== literal)
    .map((one) => literalText(candidates.literal(one)));
  const others = more.length > 0 ? `${rival} and ${more.length} more` : rival;
  return `the agent missed a step without it, but that step also lacked ${others}`;
}

export class Portrait {
  /** The lean model, still without a name. */
  readonly action: Omit<ActionModel, "name">;
  /** In the order in which they were seen. */
  readonly examples: readonly Example[];
  private readonly schema: Schema;
  private readonly kept: readonly number[];
  private readonly precondition: readonly Condition[];

  constructor(
    private readonly finding: Finding,
    private readonly language: Language,
    private readonly log: Log,
  ) {
    this.examples = finding.hypothesis.examples.toSorted((a, b) => {
      const [one, other] = [this.sourceOf(a.move), this.sourceOf(b.move)];
      return one.query - other.query || one.step - other.step;
    });
    ({ kept: this.kept, schema: this.schema, precondition: this.precondition } = trimmed(log.vocabulary, finding));
    const { types, effect } = this.schema;
    const parameters = parameterNames(log.vocabulary, this.schema, this.precondition).map((name, at) => ({
      name,
      type: types[at],
    }));
    const terms = [...language.vocabulary.constants.keys()];
    const literal = ({ predicate, terms: own, positive }: Condition): Literal => ({
      atom: [this.predicate(predicate), ...own.map((term) => (term < 0 ? terms[~term] : parameters[term].name))],
      positive,
    });
    this.action = { parameters, precondition: this.precondition.map(literal), effect: effect.map(literal), cost: [] };
  }

  /** `safe` is left out if no precondition fits the answers, or only a guessed one. */
  assess(name: string): { readonly capability: DiscoveredCapability; readonly safe?: ActionModel } {
    const { log, finding, schema } = this;
    const { parameters } = this.action;
    const doubt = finding.clash ? UNEXPLAINED : finding.guessed && GUESSED;
    const evidence = new Evidence({ ...log.vocabulary, actions: [{ name, parameters }] });
    const conditions = this.language.conditions(schema.types);
    const examples = this.examples.map((example) => this.narrowed(example));
    const contexts = new Set<string>();
    for (const example of examples) {
      const [before, after] = [example.move.before, example.move.after].map((state) => this.about(state, example.args));
      const context = conditions.map((one) => Number(holds(one, example.state, example.args))).join("");
      if (contexts.has(context)) continue;
      contexts.add(context);
      const source = this.cite(example, this.sourceOf(example.move));
      evidence.record({ before, after, steps: [[name, ...source.args]], source });
    }
    const misses = [...log.missed].flatMap(([move, source]) => this.closest(move).map((miss) => ({ miss, source })));
    for (const { miss, source } of doubt ? [] : misses) {
      const citation = this.cite(miss, source);
      evidence.record({ state: this.about(miss.state, miss.args), step: [name, ...citation.args], source: citation });
    }
    const space = evidence.space(name);
    const numbers = new Map(conditions.map((one, number) => [conditionKey(one), number]));
    const numbered = (some: readonly Condition[]): Set<number> =>
      new Set(some.map((one) => numbers.get(conditionKey(one)) as number));
    const likely = { precondition: numbered(this.precondition), effect: numbered(schema.effect) };
    const needed = (literal: number): string => doubt ?? unproved(space, literal);
    const reason = (part: string, literal: number): string =>
      part === "effect" ? "no step showed it" : likely.precondition.has(literal) ? needed(literal) : IMPLIED;
    const all = claimsOf(space, likely, {
      reason,
      doubt: undefined,
      positivePreconditions: false,
    }) as DiscoveredClaim[];
    const unrefuted = new Set(
      all.filter((one) => one.part === "precondition" && one.status === "open").map((one) => one.literal),
    );
    // While a literal may be required, it can make no difference as an effect.
    const claims = all
      .filter((one) => one.part === "precondition" || one.status !== "open" || one.holds || !unrefuted.has(one.literal))
      .map((one): DiscoveredClaim => (one.reason === IMPLIED ? { ...one, implied: true } : one));
    const [{ move }] = examples;
    const changed = (positive: boolean): Atom[] =>
      move.changes.filter((one) => one.positive === positive).map(({ fact }) => move.before.level.atom(fact));
    const exact = !doubt && claims.every(({ status }) => status === "proved");
    const capability: DiscoveredCapability = {
      name,
      status: finding.clash?.certain ? "contradicted" : exact ? "exact" : "partial",
      parameters,
      successes: examples.reduce((sum, one) => sum + (log.taken.get(one.move)?.count ?? 0), 0),
      failures: misses.length,
      example: { ...this.cite(examples[0], this.sourceOf(move)), added: changed(true), deleted: changed(false) },
      claims,
    };
    const safe = doubt ? undefined : safeModel(space);
    const literals = (some: ReadonlySet<number>): Literal[] =>
      [...some].sort((a, b) => a - b).map((one) => space.candidates.literal(one));
    return {
      capability,
      safe: safe && {
        name,
        parameters,
        precondition: literals(safe.precondition),
        effect: literals(safe.effect),
        cost: [],
      },
    };
  }

  /** The two steps of the finding's clash, if it has one. */
  clash(): { readonly taken: Citation; readonly missed: Citation } | undefined {
    const { clash } = this.finding;
    return (
      clash && {
        taken: this.cite(this.narrowed(clash.taken), this.sourceOf(clash.taken.move)),
        missed: this.cite(this.narrowed(clash.missed), this.log.missed.get(clash.missed.move) as Source),
      }
    );
  }

  /** A miss is a failure for all arguments with that result. Those that meet the most literals prove the most. */
  private closest(move: Move): Example[] {
    const schema = { ...this.schema, core: this.kept.length };
    const explain = (conditions: readonly Condition[]): Args | undefined =>
      new Matcher(schema, conditions).explain(move);
    const met: Condition[] = [];
    let args = explain(met);
    for (const condition of args ? this.precondition : []) {
      const better = explain([...met, condition]);
      if (better) met.push(condition);
      args = better ?? args;
    }
    return args ? [{ move, state: move.before, args }] : [];
  }

  /** The true atoms that the capability could mention. */
  private about(state: State, args: Args): Atom[] {
    const atoms = this.language
      .conditions(this.schema.types)
      .filter((one) => one.positive && one.predicate !== EQUALITY);
    return atoms
      .filter((one) => holds(one, state, args))
      .map(({ predicate, terms }) =>
        state.level.atom({ predicate, objects: terms.map((term) => objectOf(term, args)) }),
      );
  }

  private narrowed(example: Example): Example {
    return { ...example, args: this.kept.map((at) => example.args[at]) };
  }

  private sourceOf(move: Move): Source {
    return this.log.taken.get(move)?.source as Source;
  }

  private cite({ state, args }: Example, source: Source): Citation {
    return { ...source, args: args.map((object) => state.level.names[object]) };
  }

  private predicate(predicate: number): string {
    return predicate === EQUALITY ? EQUALS : this.log.vocabulary.predicates[predicate].name;
  }
}
