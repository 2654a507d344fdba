/** For each literal and each rule, a smallest point at which it decides the outcome, and the ways to vary its objects. */

import { type Mutant, mutantsOf, objectMutantsOf, refutations, tellsApart } from "../../../evidence/adl/mutants.js";
import type { Concept } from "../../../evidence/rules/concept.js";
import { isConstant, objectsIn, type Point, substituted, withFacts } from "../../../evidence/rules/point.js";
import { type Rule, range } from "../../../evidence/rules/rule.js";
import { type Aim, cloned, greedily, minimal, splits } from "./edits.js";
import type { Experimenter } from "./experimenter.js";
import { MOST_CONSTANTS, type Test } from "./scenes.js";

export interface Target extends Test {
  readonly concept: Concept;
  readonly key: string;
  readonly mutant: Mutant;
}

export class Targets {
  private readonly targets = new WeakMap<Mutant, Target | undefined>();

  constructor(private readonly experimenter: Experimenter) {}

  all(concepts = this.experimenter.rules.concepts): Target[] {
    return concepts.flatMap(mutantsOf).flatMap((mutant) => this.of(mutant) ?? []);
  }

  /** The points at which the type of a variable decides, or that it is no argument. Only the log offers these. */
  ofObjects(): Target[] {
    return this.experimenter.rules.concepts.flatMap(objectMutantsOf).flatMap((one) => this.of(one, refutations) ?? []);
  }

  /** The smallest point at which a mutant and the rules disagree. */
  of(mutant: Mutant, pointsFor = this.experimenter.pointsFor ?? refutations): Target | undefined {
    const known = this.targets.get(mutant);
    // A new precondition may rule out the point of an effect.
    if (known ? known.aim(known.point) : this.targets.has(mutant)) return known;
    const { rules, supply } = this.experimenter;
    const { concept } = mutant;
    const isEffect = concept.kind !== "precondition";
    let target: Target | undefined;
    for (const item of pointsFor(mutant)) {
      const value = concept.holds(item);
      const aim: Aim = (point) =>
        concept.holds(point) === value &&
        tellsApart(mutant, point) &&
        (!isEffect || (rules.runs(point) && concept.isVisible(point)));
      const point = supply.accepted(item);
      if (!point || !aim(point)) continue;
      const smallest = this.generic(minimal(supply, point, aim), aim);
      target = {
        point: smallest,
        maskable: this.maskable(concept, smallest),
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

  /** Each chosen object, with each other object, constant or kind of object that could take its place. */
  substitutions({ point, concept }: Target, chosen: (object: number) => boolean): [number, number | string][] {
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
      const given = point.binding.slice(0, concept.arity).includes(from);
      // A quantified variable meets the constants in random states anyway.
      const named = given ? constants.filter(fits) : [];
      const kinds = supply.kinds.filter((kind) =>
        isConstant(instance, from) ? given : kind !== instance.typeOf(from),
      );
      return [...others, ...named.slice(0, MOST_CONSTANTS), ...kinds].map((to): [number, number | string] => [
        from,
        to,
      ]);
    });
  }

  varied({ point, concept }: Target, from: number, to: number | string): Point | undefined {
    const { supply } = this.experimenter;
    const wider = typeof to === "string" ? supply.extended(point, [to]) : { point, added: [to] };
    const result = wider.added.length > 0 ? substituted(wider.point, from, wider.added[0], concept.types) : undefined;
    return result && !isConstant(point.state.instance, from) ? supply.without(result, [from]) : result;
  }

  /** With as many objects made one as the aim allows. */
  merged(target: Target): Point {
    const { instance } = target.point.state;
    for (const [from, to] of this.substitutions(target, (object) => !isConstant(instance, object))) {
      const point = typeof to === "number" && !isConstant(instance, to) && this.varied(target, from, to);
      if (point && target.aim(point)) return this.merged({ ...target, point });
    }
    return target.point;
  }

  private maskable(concept: Concept, point: Point): Target["maskable"] {
    const { supply } = this.experimenter;
    const isSameForAll = (object: number): boolean => isConstant(point.state.instance, object);
    if (concept.kind !== "precondition" && point.binding.slice(concept.arity).every(isSameForAll)) return "change";
    return supply.connected(point) === point ? undefined : "objects";
  }

  /** With no two arguments equal, none a constant, and none standing in for a quantified object, unless the aim needs it. */
  private generic(given: Point, aim: Aim): Point {
    const { supply, rules } = this.experimenter;
    const arity = rules.action.parameters.length;
    const apart = range(0, given.binding.length).reduceRight((point, at) => {
      const copies = splits(supply, point, at, arity);
      // Rules that want only one object of some kind accept no copy, but they may accept an object without atoms.
      const bare = (copy: Point): Point[] =>
        [copy.binding[at], point.binding[at]].map((object) =>
          withFacts(
            copy,
            copy.state.facts().filter(({ objects }) => objects.includes(object)),
            false,
          ),
        );
      const split = copies.find(aim) ?? copies.flatMap(bare).find(aim);
      return split ? minimal(supply, split, aim) : point;
    }, given);
    const constants = [...objectsIn(apart)].filter((object) => isConstant(apart.state.instance, object));
    return range(0, apart.binding.length + constants.length).reduce((point, at) => {
      const object = [...point.binding, ...constants][at];
      const wider = cloned(supply, point, object)?.point;
      const atoms = new Set(point.state.atoms().map(String));
      const own = wider?.state
        .facts()
        .filter((fact) => fact.objects.includes(object) && atoms.has(`${wider.state.instance.atom(fact)}`));
      const moved = wider && own && aim(wider) ? greedily(own, (some) => aim(withFacts(wider, some, false))) : [];
      return wider && moved.length > 0 ? minimal(supply, withFacts(wider, moved, false), aim) : point;
    }, apart);
  }
}

export function isArgument({ point, concept }: Target, object: number): boolean {
  return point.binding.slice(0, concept.arity).includes(object);
}

function keyOf({ concept, path, atom }: Mutant): string {
  const text = ({ predicate, terms, type }: Rule["atoms"][number]): string => `${type ?? predicate}(${terms})`;
  const rules = path.map(({ atoms }) => atoms.map(text).sort().join(""));
  return `${concept.kind} ${concept.predicate} ${rules.join("/")} ${atom ? text(atom) : ""}`;
}
