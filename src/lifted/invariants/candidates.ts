/** The mutexes worth testing in a vocabulary, the more general ones first. */
import { EQUALS, type Literal } from "../../core/atom.js";
import { commonSubtype, isA } from "../../core/types.js";
import type { Parameter, Signature, Vocabulary } from "../../core/vocabulary.js";
import { isEquality, type Mutex } from "./invariant.js";

/** Two atoms of this length can share their variables in 209 ways, and longer ones in thousands. */
const MAX_ARITY = 4;
const MAX_CANDIDATES = 20_000;

/** For each position of a second atom, the position of the first whose variable it shares. */
type Sharing = readonly (number | undefined)[];

/** No action's parameter has such a name, since PDDL's names hold no brackets. */
const variable = (index: number): string => `?[${index}]`;

const variablesOf = ({ parameters }: Signature): Parameter[] =>
  parameters.map(({ type }, at) => ({ name: variable(at), type }));

/** `unchanging` predicates need few mutexes, since the states seen say how they go together. */
export function candidateMutexes(vocabulary: Vocabulary, unchanging: ReadonlySet<string>): Mutex[] {
  const changing = vocabulary.predicates.filter(({ name }) => !unchanging.has(name));
  const short = ({ parameters }: Signature): boolean => parameters.length <= MAX_ARITY;
  const fixed = vocabulary.predicates.filter(({ name }) => unchanging.has(name)).filter(short);
  const all = [...changing.filter(short), ...fixed];
  const pairs = fixed.flatMap((one) =>
    [...ofTwo(vocabulary, one, one)].filter(({ literals }) => literals.some(isEquality)),
  );
  for (const [at, first] of changing.filter(short).entries()) {
    for (const second of all.slice(at))
      if (pairs.length < MAX_CANDIDATES) pairs.push(...ofTwo(vocabulary, first, second));
  }
  const shared = ({ literals, variables }: Mutex): number =>
    literals[0].atom.length + literals[1].atom.length - variables.length;
  return [...changing.flatMap((one) => ofOne(vocabulary, one)), ...pairs.sort((a, b) => shared(a) - shared(b))];
}

/** Never true, always true, never true of a subtype, and never true of one object in two positions. */
function ofOne({ types }: Vocabulary, predicate: Signature): Mutex[] {
  const variables = variablesOf(predicate);
  const atom = [predicate.name, ...variables.map(({ name }) => name)];
  const found = [true, false].map((positive): Mutex => ({ kind: "mutex", variables, literals: [{ atom, positive }] }));
  for (const [second, { name: later, type: wanted }] of variables.entries()) {
    for (const type of types.keys()) {
      if (type !== wanted && isA(types, type, wanted))
        found.push({ ...found[0], variables: variables.with(second, { name: later, type }) });
    }
    for (const [first, { name, type: own }] of variables.slice(0, second).entries()) {
      const type = commonSubtype(types, [own, wanted]);
      if (!type) continue;
      const literals = [{ atom: atom.with(second + 1, name), positive: true }];
      found.push({ kind: "mutex", variables: variables.with(first, { name, type }).toSpliced(second, 1), literals });
    }
  }
  return found;
}

function* ofTwo({ types }: Vocabulary, first: Signature, second: Signature): Generator<Mutex> {
  const common = (from: number, to: number): string | undefined =>
    commonSubtype(types, [first.parameters[from].type, second.parameters[to].type]);
  const sharings = second.parameters.reduce<Sharing[]>(
    (heads, _, to) =>
      heads.flatMap((head) => {
        const free = [...first.parameters.keys()].filter((from) => !head.includes(from) && common(from, to));
        return [undefined, ...free].map((from) => [...head, from]);
      }),
    [[]],
  );
  for (const sharing of sharings) {
    const variables = variablesOf(first);
    const one = [first.name, ...variables.map(({ name }) => name)];
    const terms = sharing.map((from, to) => {
      const at = from ?? variables.length;
      const type = from === undefined ? second.parameters[to].type : (common(from, to) as string);
      variables[at] = { name: variable(at), type };
      return variable(at);
    });
    const other = [second.name, ...terms];
    const mutex = (left: boolean, right: boolean, ...more: Literal[]): Mutex => ({
      kind: "mutex",
      variables,
      literals: [{ atom: one, positive: left }, { atom: other, positive: right }, ...more],
    });
    if (first === second && sharing.every((from, to) => from === undefined || from === to)) {
      // Two atoms of one predicate that agree in the shared positions must agree in another, too.
      for (const [at, term] of terms.entries())
        if (sharing[at] === undefined) yield mutex(true, true, { atom: [EQUALS, one[at + 1], term], positive: false });
      continue;
    }
    // A negative literal names only objects that the other literal names, so that it reads as an implication.
    const [oneInOther, otherInOne] = [variables.length === terms.length, variables.length === first.parameters.length];
    yield mutex(true, true);
    if (otherInOne) yield mutex(true, false);
    if (oneInOther) yield mutex(false, true);
    if (oneInOther && otherInOne) yield mutex(false, false);
  }
}
