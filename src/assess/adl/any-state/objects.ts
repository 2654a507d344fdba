/** Adds objects to the states of experiments and takes them out, as far as the agent allows. */
import { AtomTable } from "../../../core/atom-table.js";
import { isA, objectsOfType, ROOT_TYPE } from "../../../core/types.js";
import type { Signature } from "../../../core/vocabulary.js";
import { among, isConstant, objectsIn, type Point, withFacts, withoutObjects } from "../../../evidence/rules/point.js";
import { range } from "../../../evidence/rules/rule.js";
import { ProblemInstance } from "../../../lifted/problem-instance.js";
import { State } from "../../../lifted/state.js";
import type { ObjectPool } from "../../strategy/object-pool.js";

/**
 * Where the objects are fixed, every state has them all. Taking one out then means taking out its atoms, and an object
 * that nothing names serves as a new one.
 */
export class ObjectSupply {
  readonly fixed: boolean;
  /** The log keeps every query, so they share their atoms. */
  readonly atoms = new AtomTable();
  /** The types that objects have: those without a subtype, and those of the problem's objects. */
  readonly kinds: readonly string[];
  /** No argument, no atom, and as few objects as can be. */
  readonly empty: Point;

  constructor(readonly pool: ObjectPool) {
    const { vocabulary, known, maxObjects } = pool;
    const parents = new Set([...vocabulary.types.values()].flat());
    const leaves = [ROOT_TYPE, ...vocabulary.types.keys()].filter((type) => !parents.has(type));
    const own = [...known].filter(([name]) => !vocabulary.constants.has(name));
    this.fixed = maxObjects === undefined;
    this.kinds = [...new Set([...own.map(([, type]) => type), ...(this.fixed ? [] : leaves)])];
    this.empty = { state: State.ofFacts(new ProblemInstance(vocabulary, this.fixed ? own : []), []), binding: [] };
  }

  kindsOf(type: string): string[] {
    return this.kinds.filter((kind) => isA(this.pool.vocabulary.types, kind, type));
  }

  /** Where there are too few objects for a rule to show, in words. */
  shortages(actions: readonly Signature[]): string[] {
    const { vocabulary, known } = this.pool;
    const cramped = actions.filter(({ parameters }) => {
      const open = parameters.filter(({ type }) => this.kindsOf(type).length > 0);
      const fill = (point: Point, type: string): Point | undefined =>
        this.kindsOf(type)
          .map((kind) => this.extended(point, [kind]))
          .flatMap(({ point: wider, added }) =>
            added.map((object) => ({ ...wider, binding: [...wider.binding, object] })),
          )[0];
      return (
        !open.reduce<Point | undefined>((point, { type }) => point && fill(point, type), this.empty) ||
        (!this.fixed && open.length + vocabulary.constants.size >= (this.pool.maxObjects as number))
      );
    });
    const empty = this.fixed
      ? [...vocabulary.types.keys()].filter((type) => objectsOfType(vocabulary.types, known, type).length === 0)
      : [];
    const advice = this.fixed ? "Name a larger problem, or allow --new-objects" : "Raise --max-objects";
    return [
      ...(cramped.length > 0
        ? [
            `there are too few objects to keep the arguments of ${cramped.map(({ name }) => name).join(", ")} apart from each other and from other objects, so rules may come out wrong. ${advice}`,
          ]
        : []),
      ...(empty.length > 0
        ? [`no object is of type ${empty.join(", ")}, so no rule about one can show. ${advice}`]
        : []),
    ];
  }

  /** The objects that take part in a point, the constants aside. */
  objectsOf(point: Point): number[] {
    const { instance } = point.state;
    const all = this.fixed ? [...objectsIn(point)] : range(0, instance.names.length);
    return all.filter((object) => !isConstant(instance, object));
  }

  /** The first name of this kind that is not taken. */
  unused(kind: string, taken: ReadonlySet<string>): string | undefined {
    const { pool } = this;
    if (taken.size + pool.vocabulary.constants.size >= (pool.maxObjects ?? Infinity)) return undefined;
    for (let index = 0; ; index++) {
      const name = pool.nth(kind, index);
      if (name === undefined || !taken.has(name)) return name;
    }
  }

  /** The point with one more object for each of the kinds, if there is one. The old objects keep their numbers. */
  extended(point: Point, kinds: readonly string[]): { point: Point; added: number[] } {
    const { instance } = point.state;
    const taken = new Set(this.objectsOf(point).map((object) => instance.names[object]));
    const entries = kinds.flatMap((kind): [string, string][] => {
      const name = this.unused(kind, taken);
      if (name !== undefined) taken.add(name);
      return name === undefined ? [] : [[name, kind]];
    });
    const wider = this.fixed ? instance : new ProblemInstance(instance.vocabulary, [...instance.objects, ...entries]);
    return { point: among(point, wider), added: entries.map(([name]) => wider.number(name)) };
  }

  without(point: Point, objects: readonly number[]): Point {
    if (objects.length === 0) return point;
    if (!this.fixed) return withoutObjects(point, objects);
    const gone = new Set(objects);
    const facts = point.state.facts().filter((fact) => fact.objects.some((object) => gone.has(object)));
    return withFacts(point, facts, false);
  }

  /** Without the objects that no chain of atoms links to the binding. Constants are no link. */
  connected(point: Point): Point {
    const { instance } = point.state;
    const linked = new Set(point.binding.filter((object) => !isConstant(instance, object)));
    const facts = point.state.facts();
    for (let size = -1; size < linked.size; ) {
      size = linked.size;
      for (const { objects } of facts) {
        if (objects.some((object) => linked.has(object)))
          for (const object of objects) if (!isConstant(instance, object)) linked.add(object);
      }
    }
    return this.without(
      point,
      this.objectsOf(point).filter((object) => !linked.has(object)),
    );
  }

  /** A point of an answer or a trace, among objects that the agent accepts. Undefined if it has others. */
  accepted(point: Point): Point | undefined {
    const { objects } = this.empty.state.instance;
    const given = [...point.state.instance.objects];
    if (!this.fixed) return given.length <= (this.pool.maxObjects as number) ? point : undefined;
    return given.every(([name, type]) => objects.get(name) === type)
      ? among(point, this.empty.state.instance)
      : undefined;
  }
}
