/**
 * What the tests of an action aim at. Each begins with a smallest point at which some literal or rule decides the
 * outcome, varies its objects, and then fills its state with as much else as the aim allows. So the rules give the
 * same prediction, while anything that they do not know of has the chance to show.
 */
import { pick, type Random, shuffled } from "../../../core/random.js";
import type { Concept } from "../../../evidence/adl/concept.js";
import { disagreements, type Mutant, mutantsOf, refutations, tellsApart } from "../../../evidence/adl/mutants.js";
import { isConstant, objectsIn, type Point, substituted, withFacts } from "../../../evidence/adl/point.js";
import { isSingleAtom, type Rule, range } from "../../../evidence/adl/rule.js";
import { EQUALITY } from "../../../lifted/formula.js";
import { type Aim, cloned, grafted, greedily, minimal, splits } from "./edits.js";
import type { Experimenter } from "./experimenter.js";
import { completed, type Fill, MOST_CONSTANTS, type Test } from "./scenes.js";

export interface PlannedTest {
  /** The same for the same aim, whatever else changes in the rules. */
  readonly key: string;
  /** The same for tests that differ only in what fills their states. */
  readonly group: string;
  readonly fails: boolean;
  /** Whether a random test that was made for another aim serves this one too. */
  isServedBy?(step: Point): boolean;
  make(random: Random): Test | undefined;
}

/** The random failures to spread over an action's literals, and the fewest and most that one literal gets. */
const FAILURES = { plain: [0, 0, 0], wary: [20, 1, 6], thorough: [80, 2, 14] };
const MOST_GRAFTS = 6;
const MOST_CROSSOVERS = 3;

/** `plain`: every action looks like STRIPS. `wary`: this one does, but another does not. `thorough`: this one does not. */
export type Rigour = keyof typeof FAILURES;

interface Target extends Test {
  readonly concept: Concept;
  readonly key: string;
  readonly mutant: Mutant;
}

export class Aims {
  private readonly targets = new WeakMap<Mutant, Target | undefined>();

  constructor(private readonly experimenter: Experimenter) {}

  /** Whether the rules are more than STRIPS can say. */
  get beyondStrips(): boolean {
    const { precondition, effects } = this.experimenter.rules;
    const isAnchored = ({ head, arity }: Concept, { atoms, exceptions }: Rule): boolean =>
      exceptions.length === 0 &&
      atoms.every(({ predicate, terms }) => predicate === EQUALITY && terms[0] >= arity) &&
      head.every((variable) => atoms.some(({ terms }) => terms[0] === variable && terms[1] < arity));
    const isPlain = ({ first, end, atoms, exceptions }: Rule): boolean =>
      exceptions.every(isSingleAtom) &&
      range(first, end).every((variable) =>
        atoms.some(({ predicate, terms }) => predicate === EQUALITY && terms[0] === variable),
      );
    return (
      precondition.rules.length > 1 ||
      !precondition.rules.every(isPlain) ||
      effects.some((concept) => !concept.rules.every((one) => isAnchored(concept, one)))
    );
  }

  /** Every test that is aimed at one part of the rules. */
  planned(rigour: Rigour): PlannedTest[] {
    const thorough = rigour === "thorough";
    const { rules, space } = this.experimenter;
    const targets = rules.concepts.flatMap(mutantsOf).flatMap((mutant) => this.targetOf(mutant) ?? []);
    const [spread, fewest, most] = FAILURES[rigour];
    const each = Math.max(
      fewest,
      Math.min(most, Math.round(spread / Math.max(1, targets.filter(({ fails }) => fails).length))),
    );
    const single = targets.flatMap((target) => {
      const { fails, mutant, concept } = target;
      if (fails)
        return [
          ...this.plans(target, "", ["dense", ...Array(each).fill("random")]),
          ...this.ofFailure(target, each > 2),
        ];
      if (concept.kind === "precondition" && mutant.path.length === 1) {
        const sweeps = space.vocabulary.predicates.flatMap((_, predicate) =>
          this.plans(target, `but ${predicate}`, [predicate]),
        );
        return [
          ...this.plans(target, "dense", ["dense"]),
          ...sweeps,
          ...this.variations(target, ["random", "empty", "dense"]),
        ];
      }
      const isServedBy = (step: Point): boolean =>
        disagreements(mutant, step, 4).some((binding) => target.aim({ state: step.state, binding }));
      const random = this.plans(target, "", Array(thorough ? 3 : 1).fill("random"));
      return [
        ...this.plans(target, "dense", ["dense"]),
        ...random.map((test) => ({ ...test, isServedBy })),
        ...this.variations(target, thorough ? ["empty", "random"] : [], (object) => !this.isArgument(target, object)),
      ];
    });
    return thorough ? [...single, ...this.crossovers(targets.filter(({ mutant }) => !mutant.atom))] : single;
  }

  /**
   * Where two objects decide together, each is replaced by one that plays a like part in another rule. If "a or b" and
   * "c or d" must both hold, the pairs that were found so lead to the one that was not.
   */
  private crossovers(targets: readonly Target[]): PlannedTest[] {
    const { supply, rules } = this.experimenter;
    const roles = targets.flatMap((target) => {
      const { point, concept } = target;
      const own = supply.objectsOf(point).filter((object) => !point.binding.includes(object));
      const term = (object: number, self: number): string =>
        object === self
          ? "it"
          : own.includes(object)
            ? "other"
            : isConstant(point.state.instance, object)
              ? `${object}`
              : `?${point.binding.indexOf(object)}`;
      return own.map((object) => {
        const facts = point.state.facts().filter(({ objects }) => objects.includes(object));
        const atoms = facts
          .map(({ predicate, objects }) => `${predicate} ${objects.map((one) => term(one, object))}`)
          .sort();
        return { target, concept, object, atoms, alone: own.length === 1 };
      });
    });
    const rarity = (atom: string): number => 1 / roles.filter(({ atoms }) => atoms.includes(atom)).length;
    return roles
      .filter(({ alone }) => !alone)
      .flatMap(({ target, concept, object, atoms }) => {
        const likeness = (other: (typeof roles)[number]): number =>
          Math.max(0, ...other.atoms.filter((atom) => atoms.includes(atom)).map(rarity));
        const others = new Map(
          roles
            .filter((other) => other.concept === concept && likeness(other) > 0)
            .map((other) => [`${other.atoms}`, other]),
        );
        others.delete(`${atoms}`);
        const likest = [...others.values()].sort((a, b) => likeness(b) - likeness(a)).slice(0, MOST_CROSSOVERS);
        return likest.flatMap((other) => {
          const point = grafted(
            supply,
            supply.without(target.point, [object]),
            other.target.point,
            [other.object],
            concept.arity,
          );
          const [value, fails] = [concept.holds(point), !rules.runs(point)];
          const aim: Aim = (at) => concept.holds(at) === value && rules.runs(at) !== fails;
          return this.plans({ ...target, point, aim, fails }, `${atoms} by ${other.atoms}`, ["empty"]);
        });
      });
  }

  /** A test of any part of the rules, with any objects. */
  random(fails: boolean, random: Random): Test | undefined {
    const { rules } = this.experimenter;
    const concepts = fails || random() < 0.5 ? [rules.precondition] : rules.concepts;
    const targets = concepts.flatMap(mutantsOf).flatMap((mutant) => this.targetOf(mutant) ?? []);
    const target = pick(
      random,
      targets.filter((one) => one.fails === fails),
    ) as Target | undefined;
    if (!target) return undefined;
    let { point } = target;
    while (random() < 0.3) {
      const [from, to] =
        pick(
          random,
          this.substitutions({ ...target, point }, () => true),
        ) ?? [];
      const varied = from === undefined ? undefined : this.varied({ ...target, point }, from, to);
      if (varied && target.aim(varied)) point = varied;
    }
    if (random() > 0.4 || !this.beyondStrips)
      return completed(this.experimenter, { ...target, point }, "random", random);
    const related = targets.filter(({ concept }) => concept === target.concept || random() < 0.3);
    return this.recombined({ ...target, point }, related, random);
  }

  /**
   * With parts of the points at which other rules decide. So rules are met together.
   */
  private recombined({ point: given, aim, fails, concept }: Target, donors: readonly Target[], random: Random): Test {
    const { supply } = this.experimenter;
    const wholes = donors.filter(({ mutant }) => !mutant.atom);
    const parts = wholes.flatMap(({ point }) => {
      const own = supply.objectsOf(point).filter((object) => !point.binding.slice(0, concept.arity).includes(object));
      return [[], own, ...(own.length > 1 ? own.map((object) => [object]) : [])].map((objects) => ({ point, objects }));
    });
    let [point, count] = [given, 0];
    for (const part of shuffled(random, parts)) {
      const wider = count < MOST_GRAFTS && grafted(supply, point, part.point, part.objects, concept.arity);
      if (wider && aim(wider)) [point, count] = [wider, count + Number(part.objects.length > 0)];
    }
    return { point, aim, fails };
  }

  /** The smallest point at which a mutant and the rules disagree. */
  targetOf(mutant: Mutant): Target | undefined {
    const known = this.targets.get(mutant);
    // A new precondition may rule out the point of an effect.
    if (known ? known.aim(known.point) : this.targets.has(mutant)) return known;
    const { rules, supply } = this.experimenter;
    const { concept } = mutant;
    const isEffect = concept.kind !== "precondition";
    let target: Target | undefined;
    for (const item of this.experimenter.pointsFor?.(mutant) ?? refutations(mutant)) {
      const value = concept.holds(item);
      const aim: Aim = (point) =>
        concept.holds(point) === value &&
        tellsApart(mutant, point) &&
        (!isEffect || (rules.runs(point) && concept.isVisible(point)));
      const point = supply.accepted(item);
      if (!point || !aim(point)) continue;
      target = {
        point: this.generic(minimal(supply, point, aim), aim),
        aim,
        fails: !isEffect && !value,
        concept,
        mutant,
        key: keyOf(mutant),
      };
      break;
    }
    this.targets.set(mutant, target);
    return target;
  }

  /** With no two arguments equal, none a constant, and none standing in for a quantified object, unless the aim needs it. */
  private generic(given: Point, aim: Aim): Point {
    const { supply, rules } = this.experimenter;
    const arity = rules.action.parameters.length;
    const apart = range(0, given.binding.length).reduceRight((point, at) => {
      const split = splits(supply, point, at, arity).find(aim);
      return split ? minimal(supply, split, aim) : point;
    }, given);
    return range(0, apart.binding.length).reduce((point, at) => {
      const object = point.binding[at];
      const wider = cloned(supply, point, object)?.point;
      const atoms = new Set(point.state.atoms().map(String));
      const own = wider?.state
        .facts()
        .filter((fact) => fact.objects.includes(object) && atoms.has(`${wider.state.instance.atom(fact)}`));
      const moved = wider && own && aim(wider) ? greedily(own, (some) => aim(withFacts(wider, some, false))) : [];
      return wider && moved.length > 0 ? minimal(supply, withFacts(wider, moved, false), aim) : point;
    }, apart);
  }

  /** Another disjunct may want equal arguments or another constant, and an exception may spare an argument. */
  private ofFailure(target: Target, thorough: boolean): PlannedTest[] {
    const { atom } = target.mutant;
    const compared = atom?.predicate === EQUALITY ? atom.terms.map((term) => target.point.binding[term]) : [];
    const merged = (from: Target): Target => ({ ...from, point: this.merged(from) });
    const tests = this.variations(
      target,
      thorough ? ["empty", "random"] : ["empty"],
      (object) => !this.isArgument(target, object),
    );
    if (thorough)
      tests.push(
        ...this.variations(target, ["random"], (object) => this.isArgument(target, object)).slice(0, MOST_CONSTANTS),
      );
    if (this.beyondStrips && this.merged(target) !== target.point)
      tests.push(...this.plans(merged(target), "merged", ["dense"]));
    for (const [from, to] of this.substitutions(target, (object) => compared.includes(object))) {
      const point =
        typeof to === "number" && isConstant(target.point.state.instance, to) && this.varied(target, from, to);
      if (point && target.aim(point))
        tests.push(...this.plans(merged({ ...target, point }), `merged ${to}`, ["dense"]));
    }
    return tests;
  }

  private variations(target: Target, fills: readonly Fill[], chosen = (_: number): boolean => true): PlannedTest[] {
    const { rules } = this.experimenter;
    const { binding, state } = target.point;
    // Changes with one condition are decided at one point, and one test shows them all.
    const key = target.concept.kind === "precondition" ? target.key : `${state.atoms().sort()}`;
    return this.substitutions(target, chosen).flatMap(([from, to]) => {
      const point = fills.length > 0 ? this.varied(target, from, to) : undefined;
      // If the literal no longer decides, the step still tests whatever does.
      const aim: Aim = point && target.aim(point) ? target.aim : (other) => rules.runs(other) !== target.fails;
      const name = (object: number | string): string =>
        typeof object === "string"
          ? object
          : this.isArgument(target, object)
            ? `?${binding.indexOf(object)}`
            : state.instance.names[object];
      if (!point || !aim(point)) return [];
      return this.plans({ ...target, point, aim, key }, `${name(from)}=${name(to)}`, fills);
    });
  }

  /** Each chosen object, with each other object, constant or kind of object that could take its place. */
  private substitutions({ point, concept }: Target, chosen: (object: number) => boolean): [number, number | string][] {
    const { supply } = this.experimenter;
    const { instance } = point.state;
    const present = [...objectsIn(point)];
    const constants = range(0, instance.vocabulary.constants.size).filter((object) => !present.includes(object));
    const mentioned = new Set([...this.experimenter.space.actions.values()].flatMap((rules) => rules.constants));
    constants.sort((a, b) => Number(mentioned.has(b)) - Number(mentioned.has(a)));
    return present.filter(chosen).flatMap((from) => {
      const fits = (to: number): boolean => substituted(point, from, to, concept.types) !== undefined;
      const isPair = (to: number): boolean =>
        to !== from && (to < from || !chosen(to) || instance.typeOf(to) !== instance.typeOf(from));
      const others = isConstant(instance, from) ? [] : present.filter((to) => isPair(to) && fits(to));
      const isArgument = point.binding.slice(0, concept.arity).includes(from);
      // A quantified variable meets the constants in random states anyway.
      const named = isArgument ? constants.filter(fits) : [];
      const kinds = supply.kinds.filter((kind) =>
        isConstant(instance, from) ? isArgument : kind !== instance.typeOf(from),
      );
      return [...others, ...named.slice(0, MOST_CONSTANTS), ...kinds].map((to): [number, number | string] => [
        from,
        to,
      ]);
    });
  }

  private varied({ point, concept }: Target, from: number, to: number | string): Point | undefined {
    const { supply } = this.experimenter;
    const wider = typeof to === "string" ? supply.extended(point, [to]) : { point, added: [to] };
    const result = wider.added.length > 0 ? substituted(wider.point, from, wider.added[0], concept.types) : undefined;
    return result && !isConstant(point.state.instance, from) ? supply.without(result, [from]) : result;
  }

  /** With as many objects made one as the aim allows. */
  private merged(target: Target): Point {
    const { instance } = target.point.state;
    for (const [from, to] of this.substitutions(target, (object) => !isConstant(instance, object))) {
      const point = typeof to === "number" && !isConstant(instance, to) && this.varied(target, from, to);
      if (point && target.aim(point)) return this.merged({ ...target, point });
    }
    return target.point;
  }

  private isArgument({ point, concept }: Target, object: number): boolean {
    return point.binding.slice(0, concept.arity).includes(object);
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

function keyOf({ concept, path, atom }: Mutant): string {
  const text = ({ predicate, terms, type }: Rule["atoms"][number]): string => `${type ?? predicate}(${terms})`;
  const rules = path.map(({ atoms }) => atoms.map(text).sort().join(""));
  return `${concept.kind} ${concept.predicate} ${rules.join("/")} ${atom ? text(atom) : ""}`;
}
