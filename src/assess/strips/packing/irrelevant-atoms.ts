import { pick, type Random } from "../../../core/random.js";
import { isA } from "../../../core/types.js";
import type { Draft, Grounding } from "./draft.js";

const BYSTANDERS_PER_TYPE = 2;
const DRAWS_PER_PREDICATE = 12;

/** Atoms about other objects than a step's arguments. No model of the class reads or changes them. */
export class IrrelevantAtoms {
  private readonly bystanders: string[] = [];
  private readonly decided = new Set<number>();

  /** Each such atom near a step is true with chance `density`. */
  constructor(
    private readonly draft: Draft,
    private readonly density: number,
    private readonly random: Random,
  ) {
    const { allocator } = draft;
    const types = new Set(
      allocator.pool.vocabulary.predicates.flatMap(({ parameters }) => parameters.map(({ type }) => type)),
    );
    for (const type of Array.from({ length: BYSTANDERS_PER_TYPE }, () => [...types]).flat()) {
      const chosen = allocator.bind({ name: "", parameters: [{ name: "?x", type }] }, ["?x"], 2) ?? [];
      allocator.use(chosen);
      this.bystanders.push(...chosen);
    }
  }

  /** `linked` is the density of the atoms that name one of the arguments. */
  around({ args, atoms }: Grounding, linked = this.density): void {
    const { draft, random } = this;
    const { types, predicates, constants } = draft.allocator.pool.vocabulary;
    const own = new Set(atoms);
    // Twice the arguments: an atom that links them to a bystander is the likeliest to matter.
    const near = [...args, ...args, ...this.bystanders, ...constants.keys()];
    for (const { name, parameters } of predicates) {
      const pools = parameters.map(({ type }) =>
        near.filter((object) => isA(types, draft.allocator.typeOf(object), type)),
      );
      if (pools.some((pool) => pool.length === 0)) continue;
      for (let draws = 0; draws < DRAWS_PER_PREDICATE; draws++) {
        const terms = pools.map((pool) => pick(random, pool));
        const atom = draft.table.id([name, ...terms]);
        if (own.has(atom) || this.decided.has(atom)) continue;
        this.decided.add(atom);
        if (random() < (terms.some((term) => args.includes(term)) ? linked : this.density)) draft.irrelevant.add(atom);
      }
    }
  }
}
