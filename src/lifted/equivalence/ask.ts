import { type Atom, atomKey } from "../../core/atom.js";
import { isA } from "../../core/types.js";
import type { Objects } from "../../core/vocabulary.js";
import { Circuit, OutOfEffort } from "./circuit.js";
import type { Question } from "./questions.js";
import type { Side } from "./side.js";
import { Universe } from "./universe.js";
import { UnknownState } from "./unknown-state.js";

export interface AskOptions {
  /** The types that objects may be declared with. By default all, `object` and those with subtypes included. */
  readonly objectTypes?: readonly string[];
  /** The work after which one question to the solver is given up, in gates. The default takes a few seconds. */
  readonly effort?: number;
  readonly signal?: AbortSignal;
}

/** A state that shows the difference, or why there is none. `nowhere`: not with any number of objects. */
type Answer =
  | { readonly objects: Objects; readonly state: readonly Atom[]; readonly unknowns: readonly string[] }
  | "not here"
  | "nowhere"
  | "gave up";

const DEFAULT_EFFORT = 300_000;

/** The solver prefers the later ones. Most problems declare objects with the most specific types, so examples should. */
function specificLast({ types, domain }: Side): string[] {
  const hasSubtype = (type: string): boolean => types.some((other) => other !== type && isA(domain.types, other, type));
  return [...types.filter(hasSubtype), ...types.filter((type) => !hasSubtype(type))];
}

/** Asks about all states with at most `spare` objects of each type besides the constants and the unknowns. */
export function ask(sides: readonly Side[], question: Question, spare: number, options: AskOptions): Answer {
  const { objectTypes = specificLast(sides[0]), effort = DEFAULT_EFFORT, signal } = options;
  signal?.throwIfAborted();
  try {
    const circuit = new Circuit(effort);
    const universe = new Universe(circuit, sides, objectTypes, question.unknowns, spare);
    const state = new UnknownState(circuit, universe, sides, question.argumentTypes);
    const found = state.find(question.differs(state));
    if (!found) return universe.quantified ? "not here" : "nowhere";

    const [identities, types] = [universe.identities(found.solution), universe.declarations(found.solution)];
    const constants = [...sides[0].domain.constants.keys()];
    // No constant's name starts with "?".
    const nameOf = (object: number): string => constants[identities[object]] ?? `?${identities[object]}`;
    const atoms = found.atoms.map(({ predicate, objects }) => [predicate, ...objects.map(nameOf)]);
    return {
      objects: new Map(types.flatMap((type, object) => (type === undefined ? [] : [[nameOf(object), type]]))),
      state: [...new Map(atoms.map((atom) => [atomKey(atom), atom])).values()],
      unknowns: universe.unknowns.map(nameOf),
    };
  } catch (error) {
    if (error instanceof OutOfEffort) return "gave up";
    throw error;
  }
}
