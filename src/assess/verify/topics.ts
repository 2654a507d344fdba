import { EQUALS } from "../../core/atom.js";
import type { Condition } from "../../core/domain.js";
import { partsOf } from "../../core/formula.js";
import { conditionsOf, type Property } from "../../core/property.js";
import type { Objects, Parameter } from "../../core/vocabulary.js";
import type { Topic } from "../strategy/focus.js";

/** The kinds of atom that a property speaks of. */
export function topicsOf({ constraints }: Property, objects: Objects): Topic[] {
  const within = (condition: Condition, variables: readonly Parameter[]): Topic[] => {
    if (condition.kind !== "atom") {
      const inner = "variables" in condition ? [...condition.variables, ...variables] : variables;
      return partsOf(condition).flatMap((part) => within(part as Condition, inner));
    }
    const [predicate, ...terms] = condition.atom;
    const typeOf = (term: string): string =>
      variables.find(({ name }) => name === term)?.type ?? (objects.get(term) as string);
    return predicate === EQUALS ? [] : [{ predicate, types: terms.map(typeOf) }];
  };
  return constraints.flatMap((one) => conditionsOf(one).flatMap((condition) => within(condition, one.variables)));
}
