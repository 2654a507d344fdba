/** No precondition, however many parameters it has, tells two steps apart that differ only in the objects' names. */
import type { State } from "../../../lifted/state.js";
import type { Grounding } from "../schema.js";

/** Past this the answer is no, which claims less. */
const MAX_TRIED = 20_000;

/** Whether a renaming turns one state into the other, and likewise their first `core` arguments. */
export function sameButForNames(one: Grounding, other: Grounding, core: number): boolean {
  const [from, to] = [one.state.instance, other.state.instance];
  const facts = one.state.facts();
  if (from.names.length !== to.names.length || facts.length !== other.state.facts().length) return false;
  const [mine, theirs] = [one, other].map((step) => profiles(step.state, step.args.slice(0, core)));
  if (mine.toSorted().join() !== theirs.toSorted().join()) return false;
  // Each fact is checked as soon as its last object has an image.
  const due = from.names.map((_, object) => facts.filter(({ objects }) => Math.max(...objects) === object));
  const images: number[] = [];
  const kept = ({ predicate, objects }: (typeof facts)[number]): boolean =>
    other.state.has(to.find(predicate, objects, images));
  let tried = 0;
  const extend = (object: number): boolean =>
    object === mine.length ||
    theirs.some((profile, image) => {
      if (profile !== mine[object] || images.slice(0, object).includes(image) || ++tried > MAX_TRIED) return false;
      images[object] = image;
      return due[object].every(kept) && extend(object + 1);
    });
  return facts.filter(({ objects }) => objects.length === 0).every(kept) && extend(0);
}

/** What a renaming must keep of each object: its type, its part in the step, and the places that it has in facts. */
function profiles(state: State, args: Grounding["args"]): string[] {
  const { instance } = state;
  const places = instance.names.map((): string[] => []);
  for (const { predicate, objects } of state.facts())
    for (const [at, object] of objects.entries()) places[object].push(`${predicate}.${at}`);
  return instance.names.map((name, object) => {
    const kind = instance.vocabulary.constants.has(name) ? `=${name}` : instance.typeOf(object);
    return `${kind} ${args.map((one) => Number(one === object))} ${places[object].sort()}`;
  });
}
