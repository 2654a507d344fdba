import { atomKey, atomOfKey } from "../core/atom.js";
import { stratify } from "../core/axioms.js";
import type { Axiom, Domain } from "../core/domain.js";
import { literalsIn } from "../core/formula.js";
import type { Objects, Vocabulary } from "../core/vocabulary.js";
import { disjuncts } from "./disjuncts.js";
import { type LiftedLiteral, Scope } from "./formula.js";
import { Matcher } from "./matcher.js";
import { type Fact, ProblemInstance } from "./problem-instance.js";
import { State } from "./state.js";

interface Rule {
  readonly head: LiftedLiteral;
  readonly body: Matcher;
}

function rulesOf(vocabulary: Vocabulary, { name, parameters, body }: Axiom): Rule[] {
  const scope = new Scope(vocabulary).declare(parameters);
  const head = scope.literal([name, ...parameters.map((parameter) => parameter.name)], true);
  return disjuncts(scope.conjuncts(body)).map(({ variables, parts }) => ({
    head,
    body: new Matcher(scope.types, [...scope.variables, ...variables], parts),
  }));
}

/** A domain's rules for its derived predicates, ready for the states of any of its problems. */
export class CompiledAxioms {
  private readonly strata: Rule[][];
  private readonly defined: ReadonlySet<string>;
  private readonly read: ReadonlySet<string>;

  constructor(private readonly domain: Vocabulary & Pick<Domain, "axioms">) {
    const { axioms = [] } = domain;
    this.strata = stratify(axioms).map((stratum) => stratum.flatMap((axiom) => rulesOf(domain, axiom)));
    this.defined = new Set(axioms.map(({ name }) => name));
    this.read = new Set(axioms.flatMap(({ body }) => literalsIn(body).map(({ atom }) => atom[0])));
  }

  /** The state with just those derived atoms that follow from its others. A predicate without rules is left alone. */
  derive(given: State): State {
    if (this.strata.length === 0) return given;
    const { instance } = given;
    const isBasic = ({ predicate }: Fact): boolean => !this.defined.has(this.domain.predicates[predicate].name);
    let state = State.ofFacts(instance, given.facts().filter(isBasic));
    for (const rules of this.strata) {
      for (let grown = true; grown; ) {
        grown = false;
        for (const { head, body } of rules) {
          const found = new Set<Fact>();
          body.each(state, [], (binding) => {
            const fact = instance.intern(head.predicate, head.terms, binding);
            if (!state.has(fact)) found.add(fact);
            return false;
          });
          if (found.size === 0) continue;
          state = state.with([...found].map((fact) => ({ fact, positive: true })));
          grown = true;
        }
      }
    }
    return state;
  }

  /** As `derive`, in place, for a state of the core's semantics: the `atomKey` of each true atom. */
  update({ objects, state }: { readonly objects: Objects; readonly state: Set<string> }): void {
    if (this.strata.length === 0) return;
    const atoms = [...state].map(atomOfKey);
    for (const atom of atoms) if (this.defined.has(atom[0])) state.delete(atomKey(atom));
    const read = atoms.filter(([predicate]) => this.read.has(predicate));
    for (const atom of this.derive(State.of(new ProblemInstance(this.domain, objects), read)).atoms()) {
      state.add(atomKey(atom));
    }
  }
}
