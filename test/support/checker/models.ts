/** What is true of all the models of one action that fit. Models count as the same if they behave alike. */
import type { Claim } from "../../../src/formats/assessment.js";
import type { Block } from "./listing.js";
import { readLiteral } from "./pddl.js";
import { allows, type Model, type Schema, type Signs, type Situation, sameResult } from "./schema.js";

export class Models {
  private readonly running = new Map<Block, Situation[]>();

  constructor(
    readonly schema: Schema,
    readonly blocks: readonly Block[],
  ) {}

  static only(schema: Schema, { precondition, effect }: Model): Models {
    return new Models(schema, [{ preconditions: [precondition], effects: new Set([effect]) }]);
  }

  /** A literal holds if stating it changes no model's behaviour, and is absent if removing it changes none. */
  bearOut({ part, literal, holds }: Pick<Claim, "part" | "literal" | "holds">): boolean {
    const { atom, positive } = readLiteral(literal);
    const bit = this.schema.bitOf(atom);
    const [plus, minus] = positive ? [bit, 0] : [0, bit];
    const edited = (signs: Signs): Signs => {
      if (!holds) return { plus: signs.plus & ~plus, minus: signs.minus & ~minus };
      // A delete would not show beside an add of the same atom.
      return { plus: (part === "effect" ? signs.plus & ~minus : signs.plus) | plus, minus: signs.minus | minus };
    };
    return this.blocks.every((block) =>
      part === "precondition"
        ? block.preconditions.every((one) => this.runAlike(one, edited(one)))
        : [...block.effects].every((one) => endAlike(one, edited(one), () => this.whereSomeRuns(block))),
    );
  }

  /** A step that `model` allows, and that some model forbids or ends otherwise. */
  counterexample({ precondition, effect }: Model): Situation | undefined {
    return this.schema.situations.find(
      (situation) =>
        allows(precondition, situation.values) &&
        this.blocks.some(
          ({ preconditions, effects }) =>
            preconditions.some((one) => !allows(one, situation.values)) ||
            [...effects].some((one) => !sameResult(one, effect, situation)),
        ),
    );
  }

  allBehaveLike(model: Model): boolean {
    const alike = ({ preconditions }: Block): boolean =>
      preconditions.every((one) => this.runAlike(one, model.precondition));
    return this.blocks.every(alike) && !this.counterexample(model);
  }

  /** Whether some model here behaves like some model there. */
  overlap(other: Models): boolean {
    const behaviours = (models: Models): Map<string, Block[]> => {
      const found = new Map<string, Block[]>();
      for (const block of models.blocks) {
        for (const one of block.preconditions) {
          const key = this.schema.situations.map(({ values }) => Number(allows(one, values))).join("");
          found.set(key, [...new Set([...(found.get(key) ?? []), block])]);
        }
      }
      return found;
    };
    const theirs = behaviours(other);
    return [...behaviours(this)].some(([key, blocks]) => {
      const where = this.schema.situations.filter((_, at) => key[at] === "1");
      const [some, others] = [blocks, theirs.get(key) ?? []].map((all) => all.flatMap(({ effects }) => [...effects]));
      return some.some((one) => others.some((effect) => endAlike(one, effect, () => where)));
    });
  }

  private runAlike(one: Signs, other: Signs): boolean {
    return (
      isSame(one, other) || this.schema.situations.every(({ values }) => allows(one, values) === allows(other, values))
    );
  }

  private whereSomeRuns(block: Block): Situation[] {
    const found =
      this.running.get(block) ??
      this.schema.situations.filter(({ values }) => block.preconditions.some((one) => allows(one, values)));
    this.running.set(block, found);
    return found;
  }
}

const isSame = (one: Signs, other: Signs): boolean => one.plus === other.plus && one.minus === other.minus;

function endAlike(one: Signs, other: Signs, where: () => readonly Situation[]): boolean {
  return isSame(one, other) || where().every((situation) => sameResult(one, other, situation));
}
