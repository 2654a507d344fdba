/**
 * What the tests of an action aim at. Each begins with a smallest point at which some literal or rule decides the
 * outcome, varies its objects, and then fills its state with as much else as the aim allows. So the rules give the
 * same prediction, while anything that they do not know of has the chance to show.
 */
import { pick, type Random } from "../../../core/random.js";
import { disagreements } from "../../../evidence/adl/mutants.js";
import type { Concept } from "../../../evidence/rules/concept.js";
import { isConstant, type Point } from "../../../evidence/rules/point.js";
import { isSingleAtom, type Rule, range, sizeOf } from "../../../evidence/rules/rule.js";
import { EQUALITY } from "../../../lifted/formula.js";
import type { Aim } from "./edits.js";
import type { Experimenter } from "./experimenter.js";
import { crossovers, recombined } from "./recombination.js";
import { completed, type Fill, type Test } from "./scenes.js";
import { isArgument, type Target, Targets } from "./targets.js";

export interface PlannedTest {
  /** The same for the same aim, whatever else changes in the rules. */
  readonly key: string;
  /** The same for tests that differ only in what fills their states. */
  readonly group: string;
  readonly fails: boolean;
  /** Whether it must have a query to itself. */
  readonly alone?: boolean;
  /** Whether a random test that was made for another aim serves this one too. */
  isServedBy?(step: Point): boolean;
  make(random: Random): Test | undefined;
}

/** `plain`: every action looks like STRIPS. `wary`: this one does, but another does not. `thorough`: this one does not. */
export type Rigour = "plain" | "wary" | "thorough";

/**
 * `failures` are spread over the literals of the precondition, and each gets from `fewest` to `most` of them.
 * `alone` are random successes with a query to themselves, since other scenes may satisfy a quantifier that is not known yet.
 * `failing` are random failures among few objects.
 * `masked` are spread over the aims that other scenes could hide, and have a query each too.
 */
const QUOTAS = {
  plain: { failures: 0, fewest: 0, most: 0, alone: 1, failing: 0, masked: 8 },
  wary: { failures: 32, fewest: 1, most: 10, alone: 20, failing: 3, masked: 16 },
  thorough: { failures: 64, fewest: 1, most: 14, alone: 36, failing: 12, masked: 32 },
};
/** Of the ways to make arguments equal, in the failures that one literal decides. */
const MOST_EQUALITIES = 10;

/** Whether an effect's rule says no more than which arguments or constants its atom has. */
function isUnconditional({ head, arity }: Concept, { atoms, exceptions }: Rule): boolean {
  return (
    exceptions.length === 0 &&
    atoms.every(({ predicate, terms }) => predicate === EQUALITY && terms[0] >= arity) &&
    head.every((variable) => atoms.some(({ terms }) => terms[0] === variable && terms[1] < arity))
  );
}

export class Aims {
  readonly targets: Targets;

  constructor(private readonly experimenter: Experimenter) {
    this.targets = new Targets(experimenter);
  }

  /** Whether the rules are more than STRIPS can say. */
  get beyondStrips(): boolean {
    const { precondition, effects } = this.experimenter.rules;
    const isPlain = ({ first, end, atoms, exceptions }: Rule): boolean =>
      exceptions.every(isSingleAtom) &&
      range(first, end).every((variable) =>
        atoms.some(({ predicate, terms }) => predicate === EQUALITY && terms[0] === variable),
      );
    return (
      precondition.rules.length > 1 ||
      !precondition.rules.every(isPlain) ||
      effects.some((concept) => !concept.rules.every((one) => isUnconditional(concept, one)))
    );
  }

  /** Every test that is aimed at one part of the rules. */
  planned(rigour: Rigour): PlannedTest[] {
    const thorough = rigour === "thorough";
    const { rules, space } = this.experimenter;
    const targets = this.targets.all();
    const { failures: spread, fewest, most, alone, failing, masked } = QUOTAS[rigour];
    const each = Math.max(
      fewest,
      Math.min(most, Math.round(spread / Math.max(1, targets.filter(({ fails }) => fails).length))),
    );
    const single = targets.flatMap((target) => {
      const { fails, mutant, concept } = target;
      if (fails) {
        // What a quantified object needs has more ways to be wrong than a literal about the arguments.
        const quantified = this.experimenter.supply.objectsOf(target.point).some((one) => !isArgument(target, one));
        const count = thorough && quantified ? Math.min(2 * each, most + each / 2) : each;
        return [
          ...this.plans(target, "", ["dense", ...Array(Math.floor(count)).fill("random")]),
          ...this.ofFailure(target, each),
        ];
      }
      if (concept.kind === "precondition" && mutant.path.length === 1) {
        const sweeps = space.vocabulary.predicates.flatMap((_, predicate) =>
          this.plans(target, `but ${predicate}`, [predicate]),
        );
        return [
          ...this.plans(target, "dense", ["dense"]),
          ...sweeps,
          ...this.variations(target, ["random", "empty", "dense"]),
          ...(thorough
            ? this.variations(target, ["empty"], undefined, "kinds").map((test) => ({
                ...test,
                key: `alone ${test.key}`,
                alone: true,
              }))
            : []),
        ];
      }
      const isServedBy = (step: Point): boolean =>
        disagreements(mutant, step, 4).some((binding) => target.aim({ state: step.state, binding }));
      const random = this.plans(target, "", Array(thorough ? 3 : 1).fill("random"));
      return [
        ...this.plans(target, "dense", ["dense"]),
        ...random.map((test) => ({ ...test, isServedBy })),
        ...this.variations(target, thorough ? ["empty", "random"] : [], (object) => !isArgument(target, object)),
        ...this.variations(
          target,
          thorough ? [mutant.atom ? "empty" : "dense"] : [],
          (object) => isArgument(target, object),
          "objects",
        ),
      ];
    });
    const crossed = thorough
      ? crossovers(
          this.experimenter,
          targets.filter(({ mutant }) => !mutant.atom),
        )
      : [];
    const lone = range(0, alone + failing).map((at): PlannedTest => {
      const [key, fails] = [`alone ${rules.version >> 3} ${at}`, at >= alone];
      return { key, group: key, fails, alone: true, make: (random) => this.random(fails, random, fails || at % 3 > 0) };
    });
    return [
      ...single,
      ...crossed.flatMap((target) => this.plans(target, "", ["empty"])),
      ...(thorough ? this.targets.ofObjects().flatMap((target) => this.ofObjects(target)) : []),
      ...this.unmasked(targets, masked),
      ...lone,
    ];
  }

  /** The point itself, which the log may have only with one object in two roles, and with objects of other kinds. */
  private ofObjects(given: Target): PlannedTest[] {
    // A repair may explain one such answer in the wrong way, so they are asked again after it.
    const target = { ...given, key: `${given.key} ${sizeOf(given.concept.rules)}` };
    const others = (object: number): boolean => !isArgument(target, object);
    return [
      ...this.plans(target, "", target.fails ? ["empty", "dense", "random"] : ["empty", "dense"]),
      ...this.variations(target, ["empty"], others, "kinds"),
    ];
  }

  /** Shares out `quota` lone tests. A change that is known to have a condition may well have another, so it gets most. */
  private unmasked(targets: readonly Target[], quota: number): PlannedTest[] {
    const exposed = targets.filter(
      ({ fails, maskable, mutant, concept }) => maskable && !fails && !mutant.atom && concept.arity > 0,
    );
    return exposed.slice(0, quota).flatMap((target) => {
      const conditional = target.maskable === "change" && !isUnconditional(target.concept, target.mutant.path[0]);
      const count = Math.min(quota / (conditional ? 2 : 8), Math.floor(quota / exposed.length));
      const fills: Fill[] = [...Array(count - 1).fill("random"), "dense"];
      return this.plans(target, "alone", fills).map((test) => ({ ...test, alone: true }));
    });
  }

  /** A test of any part of the rules, with any objects. A `small` one has few of them, and few atoms. */
  random(fails: boolean, random: Random, small = random() < 0.25): Test | undefined {
    const { rules } = this.experimenter;
    const concepts = fails || random() < 0.5 ? [rules.precondition] : rules.concepts;
    const targets = this.targets.all(concepts);
    const target = pick(
      random,
      targets.filter((one) => one.fails === fails),
    ) as Target | undefined;
    if (!target) return undefined;
    let { point } = target;
    for (let count = small ? pick(random, [0, 1, 2, 3, 5]) : pick(random, [0, 0, 1, 1, 2]); count > 0; count--) {
      const [from, to] =
        pick(
          random,
          this.targets
            .substitutions({ ...target, point }, () => true)
            .filter(([from, to]) => this.targets.varied({ ...target, point }, from, to)),
        ) ?? [];
      const varied = from === undefined ? undefined : this.targets.varied({ ...target, point }, from, to);
      if (varied && target.aim(varied)) point = varied;
    }
    if (small) return completed(this.experimenter, { ...target, point }, "sparse", random);
    if (random() > 0.4 || !this.beyondStrips)
      return completed(this.experimenter, { ...target, point }, "random", random);
    const related = targets.filter(({ concept }) => concept === target.concept || random() < 0.3);
    return recombined(this.experimenter, { ...target, point }, related, random);
  }

  /** Another disjunct may want equal arguments or another constant, and an exception may spare an argument. */
  private ofFailure(target: Target, quota: number): PlannedTest[] {
    const thorough = quota > 3;
    const { atom } = target.mutant;
    const compared = atom?.predicate === EQUALITY ? atom.terms.map((term) => target.point.binding[term]) : [];
    const merged = (from: Target): Target => ({ ...from, point: this.targets.merged(from) });
    const tests = this.variations(
      target,
      thorough ? ["empty", "random"] : ["empty"],
      (object) => !isArgument(target, object),
    );
    if (thorough)
      tests.push(
        ...this.variations(target, ["random"], (object) => isArgument(target, object)).slice(
          0,
          Math.min(2 * quota, MOST_EQUALITIES),
        ),
      );
    if (this.beyondStrips && this.targets.merged(target) !== target.point)
      tests.push(...this.plans(merged(target), "merged", ["dense"]));
    for (const [from, to] of this.targets.substitutions(target, (object) => compared.includes(object))) {
      const point =
        typeof to === "number" && isConstant(target.point.state.instance, to) && this.targets.varied(target, from, to);
      if (point && target.aim(point))
        tests.push(...this.plans(merged({ ...target, point }), `merged ${to}`, ["dense"]));
    }
    return tests;
  }

  private variations(
    target: Target,
    fills: readonly Fill[],
    chosen = (_: number): boolean => true,
    only?: "kinds" | "objects",
  ): PlannedTest[] {
    const { rules } = this.experimenter;
    const { binding, state } = target.point;
    // Changes with one condition are decided at one point, and one test shows them all.
    const key = target.concept.kind === "precondition" ? target.key : `${state.atoms().sort()}`;
    return this.targets.substitutions(target, chosen).flatMap(([from, to]) => {
      const wanted = fills.length > 0 && (!only || (only === "kinds") === (typeof to === "string"));
      const point = wanted ? this.targets.varied(target, from, to) : undefined;
      // If the literal no longer decides, the step still tests whatever does.
      const aim: Aim = point && target.aim(point) ? target.aim : (other) => rules.runs(other) !== target.fails;
      const name = (object: number | string): string =>
        typeof object === "string"
          ? object
          : isArgument(target, object)
            ? `?${binding.indexOf(object)}`
            : state.instance.names[object];
      if (!point || !aim(point)) return [];
      return this.plans({ ...target, point, aim, key }, `${name(from)}=${name(to)}`, fills);
    });
  }

  private plans(target: Target, variant: string, fills: readonly Fill[]): PlannedTest[] {
    const { key, fails } = target;
    return fills.map((fill, at) => ({
      key: `${key} ${variant} ${at}`,
      group: `${key} ${variant}`,
      fails,
      make: (random) => completed(this.experimenter, target, fill, random),
    }));
  }
}
