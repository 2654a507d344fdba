/** One finding as a STRIPS action over the parameters that it kept: what is proved, and by which steps. */

import { type Atom, EQUALS, type Literal, literalText } from "../../../core/atom.js";
import type { ActionModel } from "../../../core/model.js";
import { unitCost } from "../../../core/model.js";
import type { Failure, Success } from "../../../evidence/observation.js";
import type { Citation, DiscoveredCapability, DiscoveredClaim } from "../../../formats/discovery.js";
import { EQUALITY, type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import { type Binding, objectOf } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import { checkAction, type OpenClaim } from "../../strips/index.js";
import { trialsOf } from "../ask/trials.js";
import type { Example } from "../describe/generalise.js";
import type { Language } from "../describe/language.js";
import type { Finding } from "../describe/theory.js";
import { type Schema, SchemaMatcher } from "../schema.js";
import type { Move, Source, Transitions } from "../transitions.js";
import { testedExamples } from "./joins.js";
import { parameterNames } from "./names.js";
import { trimmed } from "./trim.js";

const IMPLIED =
  "no step refuted it, but the other preconditions imply it wherever the step changes anything, in every state seen";
const JOINED =
  "the agent took steps without it, but they showed only a part of the effect, and may belong to another capability";
const UNEXPLAINED = "it held before every step, but no precondition was found that explains all the misses";
const GUESSED = "it fits the answers, but was found among so many tries that it may do so by luck";
const CHANCE = "it held before every step, but the agent may fail by chance, so no miss shows that it is needed";

function unproved(rivals: OpenClaim["rivals"]): string {
  if (!rivals) return "it held before every step, but no query showed that it is needed";
  const [rival, ...more] = rivals.map(literalText);
  const others = more.length > 0 ? `${rival} and ${more.length} more` : rival;
  return `the agent missed a step without it, but that step also lacked ${others}`;
}

export class CapabilitySummary {
  /** The reduced model, still without a name. */
  readonly action: Omit<ActionModel, "name">;
  /** In the order in which they were seen. */
  readonly examples: readonly Example[];
  private readonly schema: Schema;
  private readonly kept: readonly number[];
  private readonly precondition: readonly LiftedLiteral[];

  constructor(
    private readonly finding: Finding,
    private readonly language: Language,
    private readonly transitions: Transitions,
  ) {
    this.examples = finding.hypothesis.examples.toSorted((a, b) => {
      const [one, other] = [this.sourceOf(a.move), this.sourceOf(b.move)];
      return one.query - other.query || one.step - other.step;
    });
    ({
      kept: this.kept,
      schema: this.schema,
      precondition: this.precondition,
    } = trimmed(transitions.vocabulary, finding));
    const { types, effect } = this.schema;
    const parameters = parameterNames(transitions.vocabulary, this.schema, this.precondition).map((name, at) => ({
      name,
      type: types[at],
    }));
    const literal = (one: LiftedLiteral): Literal => this.literal(one, parameters);
    this.action = {
      parameters,
      precondition: this.precondition.map(literal),
      effect: effect.map(literal),
      cost: unitCost(transitions.vocabulary),
    };
  }

  /** `safe` is left out if no precondition fits the answers, or only a guessed one, or the agent is `fallible`. */
  assess(name: string, fallible: boolean): { readonly capability: DiscoveredCapability; readonly safe?: ActionModel } {
    const { transitions, finding } = this;
    const { parameters } = this.action;
    const doubt = fallible ? CHANCE : finding.clash ? UNEXPLAINED : finding.guessed && GUESSED;
    const examples = this.examples.map((example) => this.narrowed(example));
    const failures = this.failures(name);
    const conditions = this.language.conditions(this.schema.types);
    const whole = new Set(finding.hypothesis.group.moves);
    const tested = testedExamples(this.schema, conditions, examples, ({ move }) => whole.has(move));
    const joined = new Set(
      (tested.length < examples.length ? conditions : [])
        .filter((one) => examples.some(({ state, args }) => !literalHolds(one, state, args)))
        .map((one) => literalText(this.literal(one, parameters))),
    );
    const observations = [...this.successes(name, tested), ...(doubt ? [] : failures)];
    const reason = ({ part, holds, rivals }: OpenClaim): string =>
      part === "effect" ? "no step showed it" : holds ? (doubt ?? unproved(rivals)) : IMPLIED;
    const checked = checkAction(transitions.vocabulary, { name, ...this.action }, observations, reason);
    const all = checked.claims as DiscoveredClaim[];
    const unrefuted = new Set(
      all.filter((one) => one.part === "precondition" && one.status === "open").map((one) => one.literal),
    );
    // While a literal may be required, it can make no difference as an effect.
    const claims = all
      .filter((one) => one.part === "precondition" || one.status !== "open" || one.holds || !unrefuted.has(one.literal))
      .map((one): DiscoveredClaim => {
        if (one.reason !== IMPLIED) return one;
        return joined.has(one.literal) ? { ...one, reason: JOINED } : { ...one, implied: true };
      });
    const [{ move }] = examples;
    const changed = (positive: boolean): Atom[] =>
      move.changes.filter((one) => one.positive === positive).map(({ fact }) => move.before.instance.atom(fact));
    const exact = !doubt && claims.every(({ status }) => status === "proved");
    const capability: DiscoveredCapability = {
      name,
      status: finding.clash?.certain ? "contradicted" : exact ? "exact" : "partial",
      parameters,
      successes: examples.reduce((sum, one) => sum + (transitions.taken.get(one.move)?.count ?? 0), 0),
      failures: failures.length,
      example: { ...this.cite(examples[0], this.sourceOf(move)), added: changed(true), deleted: changed(false) },
      ...(fallible && { trials: this.trials() }),
      claims,
    };
    return { capability, safe: doubt ? undefined : checked.safe };
  }

  /** The two steps of the finding's clash, if it has one. */
  clash(): { readonly taken: Citation; readonly missed: Citation } | undefined {
    const { clash } = this.finding;
    return (
      clash && {
        taken: this.cite(this.narrowed(clash.taken), this.sourceOf(clash.taken.move)),
        missed: this.cite(this.narrowed(clash.missed), this.transitions.missed.get(clash.missed.move) as Source),
      }
    );
  }

  private trials(): DiscoveredCapability["trials"] {
    const asked = trialsOf(this.finding, this.transitions);
    return { asked: asked.length, taken: asked.filter(({ outcome }) => outcome === "direct").length };
  }

  /** One observation for each context: steps that agree on every candidate show the same. */
  private successes(name: string, examples: readonly Example[]): Success[] {
    const conditions = this.language.conditions(this.schema.types);
    const contexts = new Set<string>();
    return examples.flatMap((example): Success[] => {
      const { move, state, args } = example;
      const context = conditions.map((one) => Number(literalHolds(one, state, args))).join("");
      if (contexts.has(context)) return [];
      contexts.add(context);
      const [before, after] = [this.about(state, args), this.about(move.after, args)];
      const source = this.cite(example, this.sourceOf(move));
      return [{ objects: state.instance.types, before, after, steps: [[name, ...source.args]], source }];
    });
  }

  private failures(name: string): Failure[] {
    return [...this.transitions.missed].flatMap(([move, place]) =>
      this.closest(move).map((miss): Failure => {
        const source = this.cite(miss, place);
        return {
          objects: miss.state.instance.types,
          state: this.about(miss.state, miss.args),
          step: [name, ...source.args],
          source,
        };
      }),
    );
  }

  /** A miss is a failure for all arguments with that result. Those that meet the most literals prove the most. */
  private closest(move: Move): Example[] {
    const schema = { ...this.schema, core: this.kept.length };
    const explain = (conditions: readonly LiftedLiteral[]): Binding | undefined =>
      new SchemaMatcher(schema, conditions).explain(move);
    const met: LiftedLiteral[] = [];
    let args = explain(met);
    for (const condition of args ? this.precondition : []) {
      const better = explain([...met, condition]);
      if (better) met.push(condition);
      args = better ?? args;
    }
    return args ? [{ move, state: move.before, args }] : [];
  }

  /** The true atoms that the capability could mention. */
  private about(state: State, args: Binding): Atom[] {
    const atoms = this.language
      .conditions(this.schema.types)
      .filter((one) => one.positive && one.predicate !== EQUALITY);
    return atoms
      .filter((one) => literalHolds(one, state, args))
      .map(({ predicate, terms }) =>
        state.instance.atom({ predicate, objects: terms.map((term) => objectOf(term, args)) }),
      );
  }

  private narrowed(example: Example): Example {
    return { ...example, args: this.kept.map((at) => example.args[at]) };
  }

  private sourceOf(move: Move): Source {
    return this.transitions.taken.get(move)?.source as Source;
  }

  private cite({ state, args }: Example, source: Source): Citation {
    return { ...source, args: args.map((object) => state.instance.names[object]) };
  }

  private literal({ predicate, terms, positive }: LiftedLiteral, parameters: ActionModel["parameters"]): Literal {
    const { constants, predicates } = this.transitions.vocabulary;
    const names = terms.map((term) => (term < 0 ? [...constants.keys()][~term] : parameters[term].name));
    return { atom: [predicate === EQUALITY ? EQUALS : predicates[predicate].name, ...names], positive };
  }
}
