/** All that is known of one action: its examples, and the rules that explain them. */
import type { Signature, Vocabulary } from "../../core/vocabulary.js";
import type { Change, State } from "../../lifted/state.js";
import type { Citation } from "../proof.js";
import { Concept, type Item } from "../rules/concept.js";
import { type Example, Examples, type Instances } from "../rules/examples.js";
import { fit, repair, smallestError } from "../rules/induction/inducer.js";
import { prune } from "../rules/induction/prune.js";
import { factOf, type Point } from "../rules/point.js";
import { pathsIn } from "../rules/rule.js";

/** An item that the rules of its concept get wrong. */
export interface Misfit {
  readonly concept: Concept;
  readonly item: Item;
}

/** Rules that have been searched for so often are following something that they cannot say, such as a count. */
const MOST_VERSIONS = 150;

export class ActionRules {
  readonly examples: Examples;
  readonly precondition: Concept;
  /** The adds and then the deletes of each predicate that has been seen to change. */
  readonly effects: Concept[] = [];
  /** Steps of every kind, repeated ones and those in the middle of a plan too. */
  successes = 0;
  failures = 0;
  /** Those of them that were asked as tests, of these rules or of earlier ones. */
  readonly tests = { successes: 0, failures: 0 };
  /** The tests that the rules have predicted since they last changed. A failure tests the precondition alone. */
  readonly passed: { successes: Point[]; failures: Point[] } = { successes: [], failures: [] };
  /** Those of them whose outcome was in the log already, and that so are no fresh tests. */
  readonly repeated = new WeakSet<Point>();
  /** The queries that held those successes. */
  readonly passedQueries = new Set<number>();
  /** The examples that the rules did not predict, and that have not been seen again. Each may be chance. */
  readonly surprises = new Set<Example>();
  /** How often a step that changes something has been seen again, with the same outcome. */
  repeats = 0;
  /** How many examples were wrong when no rules could be found for them. */
  hopeless = 0;
  /** Grows whenever the rules change. */
  version = 0;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly action: Signature,
    instances: Instances,
  ) {
    this.examples = new Examples(instances, action.parameters.length);
    this.precondition = new Concept(vocabulary, action, "precondition", this.examples.all);
  }

  get concepts(): Concept[] {
    return [this.precondition, ...this.effects];
  }

  /** The numbers of the constants that the rules name. */
  get constants(): number[] {
    const paths = this.concepts.flatMap(({ rules }) => pathsIn(rules));
    const terms = paths.flatMap((path) => path[path.length - 1].atoms.flatMap((atom) => atom.terms));
    return [...new Set(terms.filter((term) => term < 0).map((term) => ~term))];
  }

  /** Returns whether the rules predicted it. */
  add(example: Example): boolean {
    this.examples.add(example);
    for (const { fact } of example.changes) this.effectsOn(fact.predicate);
    const concerned = example.after ? this.concepts : [this.precondition];
    for (const concept of concerned) concept.check(example);
    return concerned.every(({ errors }) => !errors.has(example));
  }

  /** The adds and the deletes of a predicate, which start with no rules. */
  effectsOn(predicate: number): Concept[] {
    const { vocabulary, action, examples } = this;
    if (!this.effects.some((effect) => effect.predicate === predicate)) {
      const adds = new Concept(vocabulary, action, "add", examples.successes, predicate);
      this.effects.push(adds, new Concept(vocabulary, action, "delete", examples.successes, predicate, adds));
    }
    return this.effects.filter((effect) => effect.predicate === predicate);
  }

  /** Counts a test that the rules predicted. */
  pass(point: Point, ran: boolean, source: Citation, known: boolean): void {
    if (known) this.repeated.add(point);
    this.passed[ran ? "successes" : "failures"].push(point);
    if (ran && "query" in source) this.passedQueries.add(source.query);
  }

  runs({ state, binding }: Point): boolean {
    return this.precondition.holds({ state, binding: binding.slice(0, this.precondition.arity) });
  }

  /** The state after a step that runs. */
  successor({ state, binding }: Point): State {
    const args = binding.slice(0, this.precondition.arity);
    const changes: Record<"add" | "delete", Change[]> = { add: [], delete: [] };
    for (const concept of this.effects) {
      const positive = concept.kind === "add";
      for (const one of concept.rules) {
        concept.eachHead(one, state, args, (match) => {
          const fact = factOf(state.instance, concept.predicate, match.slice(args.length));
          changes[positive ? "add" : "delete"].push({ fact, positive });
          return false;
        });
      }
    }
    return state.with([...changes.delete, ...changes.add]);
  }

  /** The precondition comes first, since effects show only where it holds, and adds before the deletes they override. */
  misfit(): Misfit | undefined {
    for (const concept of this.concepts) {
      const item = smallestError(concept);
      if (item) return { concept, item };
    }
    return undefined;
  }

  /** Mends the rules for one item, whose example should be as small as can be. Returns whether it could. */
  repair({ concept, item }: Misfit, fixedObjects: boolean): boolean {
    return this.revise(concept, () => repair(concept, item, fixedObjects));
  }

  /** Mends the rules for every example. Returns whether it could. */
  fit(thorough: boolean): boolean {
    const wrong = (): number => this.concepts.reduce((sum, { errors }) => sum + errors.size, 0);
    // A search that has failed is slow to fail again, so it waits for more to go on.
    if (wrong() > 0 && wrong() <= 1.5 * this.hopeless) return false;
    for (const concept of thorough && this.version > MOST_VERSIONS ? [] : this.concepts)
      this.revise(concept, () => fit(concept, thorough));
    this.hopeless = wrong();
    return this.hopeless === 0;
  }

  private revise(concept: Concept, change: () => boolean): boolean {
    const { rules } = concept;
    const done = change();
    if (concept.rules === rules) return done;
    this.version++;
    this.passed.successes = [];
    this.passedQueries.clear();
    if (concept.kind === "precondition") this.passed.failures = [];
    const deletes = concept.kind === "add" && this.effects[this.effects.indexOf(concept) + 1];
    if (deletes) deletes.adopt(prune(deletes, deletes.rules));
    return done;
  }
}
