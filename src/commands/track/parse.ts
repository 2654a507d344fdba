/** One line of a stream, checked against the model and the problem. docs/tracking.md has the format. */

import { type ActionFeatures, type Features, PARTS } from "../../assess/track/features.js";
import { type Atom, atomKey, EQUALS, literalText } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { isTuple } from "../../core/json.js";
import { type Names, namesOf } from "../../core/names.js";
import { didYouMean } from "../../core/suggest.js";
import { clipped } from "../../core/text.js";
import type { FeatureObservation, Observation, PlanObservation } from "../../formats/belief.js";
import { fail, type Place } from "../../pddl/place.js";
import { readAtom, readStep, readTerm, type Scope, scopeOf, withVariables } from "../../pddl/scope.js";
import type { List } from "../../pddl/sexpr.js";
import type { Source } from "../../pddl/source.js";
import { fieldsOf } from "../../traces/lines.js";
import { hintOfFailure, truthOf, unclearOutcome } from "../../traces/outcome.js";

export const MAX_STEPS = 10_000;

/** Asks for a plan's probability, and tells nothing. */
export type CheckLine = { readonly type: "check" } & Pick<PlanObservation, "plan" | "state">;

const FEATURE = ["capability", "part", "literal", "holds"];
const FIELDS = new Map([
  ["plan", ["plan", "state", "valid"]],
  ["transition", ["state", "action", "next"]],
  ["edit", FEATURE],
  ["answer", FEATURE],
  ["check", ["plan", "state"]],
]);
const LITERAL = /^\(\s*not\s*\(([^()]+)\)\s*\)$|^\(([^()]+)\)$/;

export class Parser {
  private readonly scope: Scope;
  private readonly names: Names;
  private readonly initial: readonly Atom[];
  private place: Place = { source: { name: "", text: "" }, at: 0 };
  private fields = new Map<string, unknown>();

  constructor(
    private readonly features: Features,
    problem: Problem,
  ) {
    this.scope = scopeOf(features.start, problem.objects);
    this.names = namesOf(features.start, problem.objects.keys());
    this.initial = problem.init;
  }

  parse(source: Source): Observation | CheckLine {
    this.place = { source, at: 0 };
    this.fields = new Map(fieldsOf(source, '{"type": ...}'));
    const type = this.word("type", [...FIELDS.keys()]);
    // Other fields, such as a time stamp, are ignored. But a misspelt "valid" would reverse the meaning.
    const missing = FIELDS.get(type)?.filter((key) => !this.fields.has(key)) ?? [];
    for (const key of this.fields.keys()) {
      const hint = ["type", "date", "status"].includes(key) || key.length < 4 ? "" : didYouMean(key, missing);
      if (hint && !FIELDS.get(type)?.includes(key)) this.fail(`a line of type ${type} has no field "${key}"${hint}`);
    }
    if (type === "edit" || type === "answer") return { type, ...this.feature() };
    const state = this.fields.get("state") == null ? undefined : this.state("state");
    if (type === "transition") {
      const action = readStep(this.tuple(this.fields.get("action"), '"action" to be a step'), this.scope);
      const next = this.fields.get("next") == null && this.success === false ? undefined : this.state("next");
      if (!next || this.success === false) return { type: "plan", plan: [action], state, valid: false, next };
      const hint = this.success === undefined && hintOfFailure(this.fields);
      const start = (state ?? this.initial).map(atomKey).sort();
      if (hint && `${start}` === `${next.map(atomKey)}`) this.fail(unclearOutcome(hint));
      return { type, state, action, next };
    }
    const steps = this.list("plan", "steps");
    if (steps.length > MAX_STEPS) this.fail(`this plan has more than the limit of ${MAX_STEPS} steps`);
    const plan = steps.map((step) => readStep(this.tuple(step, "a step"), this.scope));
    return type === "check" ? { type, plan, state } : { type: "plan", plan, state, valid: this.truth("valid", true) };
  }

  /** As in a trace. */
  private get success(): boolean | undefined {
    return truthOf(this.fields.get("success"));
  }

  private feature(): Pick<FeatureObservation, "feature" | "holds"> {
    const { features } = this;
    const { action } = features.actions.get(this.word("capability", [...features.actions.keys()])) as ActionFeatures;
    const [part, text] = [this.word("part", PARTS), this.fields.get("literal")];
    const match = typeof text === "string" ? LITERAL.exec(text.trim().toLowerCase()) : undefined;
    if (!match) this.expected('"literal" to be a string such as "(at ?from)" or "(not (at ?from))"', text);
    const list = this.tuple((match[1] ?? match[2]).replaceAll("?", " ?").trim().split(/\s+/), "an atom");
    const scope = withVariables({ ...this.scope, objects: features.start.constants }, action.parameters);
    const atom = /^\s*=/.test(match[1] ?? match[2])
      ? [EQUALS, ...list.items.slice(1).map((term) => readTerm(term, scope))]
      : readAtom(list, scope);
    const literal = { atom, positive: match[1] === undefined };
    const feature = features.find(action, part, literal);
    if (feature !== undefined) return { feature, holds: this.truth("holds") };
    return this.fail(`${literalText(literal)} cannot be in the ${part} of ${action.name}: it does not fit the types`);
  }

  /** Sorted, so that a state is the same however it is listed. */
  private state(key: string): Atom[] {
    const atoms = this.list(key, "atoms").map((atom) => readAtom(this.tuple(atom, "an atom"), this.scope));
    return [...new Map(atoms.map((atom) => [atomKey(atom), atom]))]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, atom]) => atom);
  }

  private tuple(value: unknown, what: string): List {
    if (!isTuple(value)) this.expected(`${what}, as a list of names such as ["name", "a", "b"]`, value);
    return { ...this.place, items: value.map((word) => ({ ...this.place, word: this.names.of(word.trim()) })) };
  }

  private list(key: string, of: string): unknown[] {
    const value = this.fields.get(key);
    return Array.isArray(value) ? value : this.expected(`"${key}" to be a list of ${of}`, value);
  }

  private word<Word extends string>(key: string, choices: readonly Word[]): Word {
    const value = this.fields.get(key);
    const word = typeof value === "string" ? this.names.of(value.trim()) : "";
    const wanted = `"${key}" to be one of ${clipped(choices.join(", "), 200)}`;
    return choices.find((choice) => choice === word) ?? this.expected(wanted, value, didYouMean(word, choices));
  }

  private truth(key: string, byDefault?: boolean): boolean {
    const value = this.fields.has(key) ? this.fields.get(key) : byDefault;
    return typeof value === "boolean" ? value : this.expected(`"${key}" to be true or false`, value);
  }

  private expected(what: string, value: unknown, hint = ""): never {
    const shown =
      typeof value === "object" && value ? (Array.isArray(value) ? "[...]" : "{...}") : JSON.stringify(value);
    this.fail(`expected ${what}, but ${value === undefined ? "it is missing" : `found ${clipped(shown, 80)}`}${hint}`);
  }

  private fail(message: string): never {
    fail(this.place, message);
  }
}
