/** Checks what the solver found by simulating both sides, and leaves out all that the difference does not need. */
import { type Atom, atomKey, literalText, type Step, substitute } from "../../core/atom.js";
import type { Domain } from "../../core/domain.js";
import { unmetParts } from "../../core/unmet.js";
import { bind, type Objects } from "../../core/vocabulary.js";
import { CompiledAction } from "../action.js";
import { CompiledAxioms } from "../axioms.js";
import { ProblemInstance } from "../problem-instance.js";
import { State } from "../state.js";

/** What one model makes of a step. Both lists are in PDDL. */
export type StepOutcome =
  /** `changes`: the atoms that become true, and under `not` those that become false. */
  | { readonly applies: true; readonly changes: readonly string[] }
  /** `missing`: the parts of the precondition that do not hold. */
  | { readonly applies: false; readonly missing: readonly string[] };

interface Situation {
  /** Each object's type. The constants exist as well. */
  readonly objects: Readonly<Record<string, string>>;
  /** The true atoms, without those that rules derive. */
  readonly state: readonly Atom[];
}

export type Counterexample = Situation &
  (
    | {
        /** Only one model allows the step, or both do and its results differ. */
        readonly fault: "only-before" | "only-after" | "effect";
        readonly step: Step;
        readonly before: StepOutcome;
        readonly after: StepOutcome;
      }
    /** The rules of only one model derive the atom. */
    | { readonly fault: "derived"; readonly atom: Atom; readonly before: boolean; readonly after: boolean }
  );

export type Fault = Counterexample["fault"];

/** A state in which the sides may differ on `subject`, which is a step or a derived atom. */
export interface Candidate {
  readonly objects: Objects;
  readonly state: readonly Atom[];
  readonly subject: Atom;
}

/** One side's view of candidates. */
class Simulator {
  private readonly axioms: CompiledAxioms;
  private readonly arities: ReadonlyMap<string, number>;
  private readonly action?: CompiledAction;

  constructor(
    private readonly domain: Domain,
    actionName: string | undefined,
  ) {
    this.axioms = new CompiledAxioms(domain);
    this.arities = new Map(domain.predicates.map(({ name, parameters }) => [name, parameters.length]));
    const action = domain.actions.find(({ name }) => name === actionName);
    this.action = action && new CompiledAction(domain, action);
  }

  derives(candidate: Candidate): boolean {
    const state = this.stateOf(candidate);
    return state.has(state.instance.fact(candidate.subject));
  }

  /** Undefined if the step does not apply. */
  changes(candidate: Candidate): string[] | undefined {
    const state = this.stateOf(candidate);
    const next = this.action?.successor(state, state.instance.argumentsOf(candidate.subject));
    const changes = next && state.changesTo(next);
    return changes?.map(({ fact, positive }) => literalText({ atom: state.instance.atom(fact), positive })).sort();
  }

  outcome(candidate: Candidate): StepOutcome {
    const changes = this.changes(candidate);
    if (changes) return { applies: true, changes };
    const state = this.stateOf(candidate);
    const { action } = this.action as CompiledAction;
    const interpretation = {
      types: this.domain.types,
      objects: state.instance.objects,
      state: new Set(state.atoms().map(atomKey)),
    };
    return {
      applies: false,
      missing: unmetParts(interpretation, action.precondition, bind(action, candidate.subject.slice(1))),
    };
  }

  private stateOf({ objects, state }: Candidate): State {
    const known = state.filter((atom) => this.arities.get(atom[0]) === atom.length - 1);
    return this.axioms.derive(State.of(new ProblemInstance(this.domain, objects), known));
  }
}

/** Drops items, many at a time and then fewer, until no single one can go. */
function shrunk<T>(given: readonly T[], suffices: (items: readonly T[]) => boolean): readonly T[] {
  let items = given;
  for (let size = items.length; size > 0; ) {
    const { length } = items;
    for (let at = 0; at < items.length; ) {
      const rest = items.toSpliced(at, size);
      if (suffices(rest)) items = rest;
      else at += size;
    }
    if (size > 1 || items.length === length) size >>= 1;
  }
  return items;
}

/** Numbers the objects of each type from 1, in their order. */
function renamed({ objects, state, subject }: Candidate, constants: Objects): Candidate {
  const names = new Map<string, string>();
  const taken = new Set(constants.keys());
  for (const [object, type] of objects) {
    let number = 1;
    while (taken.has(`${type}${number}`)) number++;
    taken.add(`${type}${number}`);
    names.set(object, `${type}${number}`);
  }
  return {
    objects: new Map([...objects].map(([object, type]) => [names.get(object) as string, type])),
    state: state.map((atom) => substitute(atom, names)).sort(),
    subject: substitute(subject, names),
  };
}

export function counterexampleOf(domains: readonly Domain[], fault: Fault, found: Candidate): Counterexample {
  const [before, after] = domains.map(
    (domain) => new Simulator(domain, fault === "derived" ? undefined : found.subject[0]),
  );
  const shows = (candidate: Candidate): boolean => {
    if (fault === "derived") return before.derives(candidate) !== after.derives(candidate);
    const [was, now] = [before.changes(candidate), after.changes(candidate)];
    if (was && now) return fault === "effect" && was.join() !== now.join();
    return fault === (was ? "only-before" : now && "only-after");
  };
  if (!shows(found)) throw new Error(`the models do not differ on (${atomKey(found.subject)}) as the solver says`);

  const { subject } = found;
  const others = [...found.objects.keys()].filter((object) => !subject.includes(object, 1));
  // An object is an item too, and takes its atoms with it.
  const keeping = (items: readonly (string | Atom)[]): Candidate => {
    const dropped = new Set(others.filter((object) => !items.includes(object)));
    return {
      subject,
      objects: new Map([...found.objects].filter(([object]) => !dropped.has(object))),
      state: items.filter((item) => typeof item !== "string").filter((atom) => !atom.some((term) => dropped.has(term))),
    };
  };
  const least = renamed(
    keeping(shrunk([...others, ...found.state], (items) => shows(keeping(items)))),
    domains[0].constants,
  );
  const situation = { objects: Object.fromEntries(least.objects), state: least.state };
  return fault === "derived"
    ? { fault, ...situation, atom: least.subject, before: before.derives(least), after: after.derives(least) }
    : { fault, ...situation, step: least.subject, before: before.outcome(least), after: after.outcome(least) };
}
