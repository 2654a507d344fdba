import { membersOf, ROOT_TYPE, type TypeTree } from "../core/types.js";
import { bodyOf } from "./definition.js";
import { expectName } from "./expect.js";
import { LIMITS } from "./limits.js";
import { fail, type Place } from "./place.js";
import type { List } from "./sexpr.js";
import { readTypedList } from "./typed-list.js";

interface Declaration {
  readonly place: Place;
  readonly parents: Set<string>;
}

/** Refuses cycles, and chains long enough to overflow the stack of a later subtype test. */
function checkAncestry(declared: ReadonlyMap<string, Declaration>): void {
  const depths = new Map<string, number>();
  const path: string[] = [];
  const depthOf = (type: string): number => {
    const declaration = declared.get(type);
    if (!declaration) return 0;
    const known = depths.get(type);
    if (known !== undefined) return known;
    const { place, parents } = declaration;
    if (path.includes(type)) {
      fail(place, `the types form a cycle: ${[...path.slice(path.indexOf(type)), type].join(" - ")}`);
    }
    const tooDeep = (): never => fail(place, `types nest deeper than the limit of ${LIMITS.depth}`);
    if (path.push(type) > LIMITS.depth) tooDeep();
    const depth = 1 + [...parents].flatMap(membersOf).reduce((most, parent) => Math.max(most, depthOf(parent)), 0);
    if (depth > LIMITS.depth) tooDeep();
    path.pop();
    depths.set(type, depth);
    return depth;
  };
  for (const type of declared.keys()) depthOf(type);
}

/** A type may have several parents, and naming a parent declares it. */
export function readTypeTree(sections: readonly List[]): TypeTree {
  const declared = new Map<string, Declaration>();
  const declare = (type: string, place: Place): Declaration => {
    const declaration = declared.get(type) ?? { place, parents: new Set() };
    if (type !== ROOT_TYPE) declared.set(type, declaration);
    return declaration;
  };
  for (const { name, type: parent } of sections.flatMap((section) => readTypedList(bodyOf(section)))) {
    const { parents } = declare(expectName(name, "a type's name"), name);
    if (parent === ROOT_TYPE) continue;
    if (name.word === ROOT_TYPE) fail(name, `the types form a cycle: object is above every type, ${parent} included`);
    parents.add(parent);
    for (const member of membersOf(parent)) declare(member, name);
  }
  checkAncestry(declared);
  return new Map([...declared].map(([type, { parents }]) => [type, parents.size > 0 ? [...parents] : [ROOT_TYPE]]));
}
