/** One question that rules answer about an action: whether it runs, or whether it adds or deletes an atom. */
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { Matcher } from "../../lifted/matcher.js";
import type { Binding } from "../../lifted/problem-instance.js";
import type { State } from "../../lifted/state.js";
import type { Example } from "./examples.js";
import type { Point } from "./point.js";
import { compile, type Rule, range, type Union } from "./rule.js";

/** The question put to one example. For an effect, the binding ends with the objects of one atom, the head. */
export interface Item extends Point {
  readonly example: Example;
}

/** A rule that is far too general is wrong about more atoms than are worth listing. */
const MOST_ERRORS = 24;

export class Concept {
  rules: Union = [];
  /** The items that the rules get wrong. */
  readonly errors = new Map<Example, readonly Item[]>();
  /** The examples that have refuted a candidate. The next candidates meet them first. */
  readonly decisive: Example[] = [];
  /** Of the parameters and then the head. */
  readonly types: readonly string[];
  readonly arity: number;
  /** The variables of the head. */
  readonly head: readonly number[];
  private readonly matchers = new WeakMap<Rule, Matcher>();
  private readonly positiveItems = new WeakMap<Example, readonly Item[]>();

  constructor(
    readonly vocabulary: Vocabulary,
    action: Signature,
    readonly kind: "precondition" | "add" | "delete",
    /** The smallest first. An effect has only those that ran. */
    readonly examples: readonly Example[],
    readonly predicate = -1,
    /** For a delete, the adds of its predicate: an atom that is both deleted and added ends up true. */
    private readonly adds?: Concept,
  ) {
    this.types = [...action.parameters, ...(vocabulary.predicates[predicate]?.parameters ?? [])].map(
      ({ type }) => type,
    );
    this.arity = action.parameters.length;
    this.head = range(this.arity, this.types.length);
  }

  /** The right answer, or undefined if the example would look the same either way. */
  label(example: Example, binding: Binding): boolean | undefined {
    if (this.kind === "precondition") return example.after !== undefined;
    const { state, after } = example;
    if (!after) return undefined;
    const fact = state.instance.find(this.predicate, this.head, binding);
    const [was, is] = [state.has(fact), after.has(fact)];
    if (this.kind === "add") return was && is ? undefined : is;
    return !was || (is && this.adds?.holds({ state, binding })) ? undefined : !is;
  }

  /** Whether the answer would show in the state after the step. */
  isVisible(point: Point): boolean {
    if (this.kind === "precondition") return true;
    const was = point.state.has(point.state.instance.find(this.predicate, this.head, point.binding));
    return this.kind === "add" ? !was : was && !this.adds?.holds(point);
  }

  positives(example: Example): readonly Item[] {
    const { state, binding, after, changes } = example;
    let items = this.positiveItems.get(example);
    if (items) return items;
    if (this.kind === "precondition") items = after ? [{ example, state, binding }] : [];
    else {
      items = changes
        .filter(({ fact, positive }) => fact.predicate === this.predicate && positive === (this.kind === "add"))
        .map(({ fact }) => ({ example, state, binding: [...binding, ...fact.objects] }));
    }
    if (items.length > 0) this.positiveItems.set(example, items);
    return items;
  }

  holds({ state, binding }: Point, rules = this.rules): boolean {
    for (const one of rules) if (this.matcher(one).holds(state, binding)) return true;
    return false;
  }

  /** Visits each head for which a rule holds, maybe more than once, until `visit` returns true. */
  eachHead(one: Rule, state: State, args: Binding, visit: (binding: Binding) => boolean): boolean {
    const matcher = this.matcher(one);
    if (this.head.length === 0) return matcher.holds(state, args) && visit(args);
    return matcher.each(state, args, (binding) => visit(binding.slice(0, this.types.length)));
  }

  errorsOn(example: Example, rules = this.rules): Item[] {
    const errors = this.positives(example).filter((item) => !this.holds(item, rules));
    const { state } = example;
    const seen = new Set<string>();
    for (const one of rules) {
      this.eachHead(one, state, example.binding, (binding) => {
        if (this.label(example, binding) === false && seen.size < seen.add(binding.join()).size)
          errors.push({ example, state, binding });
        return seen.size >= MOST_ERRORS;
      });
    }
    return errors;
  }

  /** Whether `changed` gets an item of the example wrong that `rules` get right. */
  breaks(rules: Union, changed: Union, example: Example): boolean {
    const { state } = example;
    const isNewError = (binding: Binding): boolean =>
      this.label(example, binding) === false && !this.holds({ state, binding }, rules);
    if (this.kind !== "precondition" || !example.after) {
      for (const one of changed)
        if (!rules.includes(one) && this.eachHead(one, state, example.binding, isNewError)) return true;
    }
    return this.positives(example).some((item) => !this.holds(item, changed) && this.holds(item, rules));
  }

  check(example: Example): void {
    const errors = this.errorsOn(example);
    if (errors.length > 0) this.errors.set(example, errors);
    else this.errors.delete(example);
  }

  adopt(rules: Union): void {
    this.rules = rules;
    for (const example of this.examples) this.check(example);
  }

  private matcher(one: Rule): Matcher {
    let matcher = this.matchers.get(one);
    if (!matcher) {
      // Only a true atom can be deleted, and saying so lets the join start from the true atoms.
      const own = this.kind === "delete" ? [{ predicate: this.predicate, terms: this.head }] : [];
      matcher = compile({ ...one, atoms: [...one.atoms, ...own] }, this.types, this.head);
      this.matchers.set(one, matcher);
    }
    return matcher;
  }
}
