/** English meanings for a formula's names, as in "p1: it is raining". */
import type { Atom } from "../../core/atom.js";
import { InputError } from "../../core/errors.js";
import { clipped } from "../../core/text.js";
import { loadSource } from "../../pddl/index.js";

/** Given a name's arguments, a statement about them; for an object, what it is called. */
type Meaning = (terms: readonly string[]) => string;

/** By name and number of arguments, since `pred1` has one in some formulas and two in others. */
export type Glossary = ReadonlyMap<string, Meaning>;

/** A name with stand-ins for its arguments, and as its language writes that. */
export interface Name {
  readonly atom: Atom;
  readonly text: string;
}

const keyOf = ([name, ...terms]: Atom): string => `${name}/${terms.length}`;

export const meaningOf = (atom: Atom, glossary: Glossary): string | undefined =>
  glossary.get(keyOf(atom))?.(atom.slice(1));

/** A line such as "p1: it is raining" for each of the names that has a meaning. */
export function meaningsIn(names: readonly Name[], glossary: Glossary): string[] {
  return names.flatMap(({ text, atom }) => {
    const meaning = meaningOf(atom, glossary);
    return meaning === undefined ? [] : `${text}: ${meaning}`;
  });
}

/** With objects by their meanings too. Without a meaning, it is still in words. */
export function atomInWords([name, ...given]: Atom, glossary: Glossary): string {
  const terms = given.map((term) => meaningOf([term], glossary) ?? term);
  const plain = terms.length > 0 ? `${name} holds of ${terms.join(" followed by ")}` : `${name} is true`;
  return meaningOf([name, ...terms], glossary) ?? plain;
}

// None of these implies or excludes another, so what a model knows of the world cannot change a formula's meaning.
const PROPOSITIONS = `it is raining, the shop is open, the kettle is hot, the train is late, the dog is asleep,
  the radio is on, the gate is locked, the bread is fresh, the phone is ringing, the piano is in tune,
  the letter has arrived, the museum is crowded`;
const PROPERTIES = `tall, hungry, famous, polite, rich, curious, barefoot, married, punctual, blond, honest, sleepy,
  left-handed, musical, brave, tidy, lucky, thirsty, generous, stubborn, bilingual, freckled, patient, ticklish,
  vegetarian, sunburnt, witty, shy, athletic, superstitious, forgetful, ambitious, hoarse, tattooed, retired, clumsy,
  homesick, artistic, insured, vaccinated, nearsighted, jealous, thrifty, dizzy, fashionable, optimistic, muddy, loyal,
  seated, outdoors, busy, bearded, religious, nervous, literate, wet, young, strong, masked, injured, lost, whistling`;
const RELATIONS = `likes, teaches, follows, pays, trusts, visits, calls, admires, helps, watches, feeds, thanks, warns,
  quotes, employs, fears, greets, paints, blames, invites, imitates, protects, remembers, interrupts, photographs,
  forgives, advises, tickles, nominates, describes, amuses, surprises, interviews, sponsors, misses, challenges,
  wakes, carries, questions, recommends, pushes, envies, defends, corrects, bores, measures, hears, chases, praises,
  obeys, sues, dresses, shelters, examines, rescues, supplies, confuses, inspires, mentions, awaits, tests, outwits`;
const OBJECTS = "Ada, Ben, Cleo";

function entries(stem: string, arity: number, words: string, mean: (word: string) => Meaning): [string, Meaning][] {
  return words.split(/,\s+/).map((word, index) => [`${stem}${index + 1}/${arity}`, mean(word)]);
}

export const BUILT_IN: Glossary = new Map([
  ...entries("p", 0, PROPOSITIONS, (statement) => () => statement),
  ...entries("c", 0, OBJECTS, (name) => () => name),
  ...entries("pred", 1, PROPERTIES, (adjective) => (terms) => `${terms[0]} is ${adjective}`),
  ...entries("pred", 2, RELATIONS, (verb) => (terms) => terms.join(` ${verb} `)),
]);

const LINE = /^(\w+)\s*(?:\(\s*(\w+)\s*(?:,\s*(\w+)\s*)?\))?\s*:\s*(.+)$/;
const FORMS = '"p1: it is raining", "pred1(x): x is tall", "pred1(x, y): x likes y" or "c1: Ada"';

/** A meaning a line. Blank lines and those that start with # are passed over. */
export async function readGlossary(path: string): Promise<Glossary> {
  const glossary = new Map<string, Meaning>();
  const lineOf = new Map<string, number>();
  for (const [index, written] of (await loadSource(path)).text.split(/\r\n?|\n/).entries()) {
    const line = written.normalize("NFC").replace(/\s+/g, " ").trim();
    if (line === "" || line.startsWith("#")) continue;
    const fail = (cause: string): never => {
      throw new InputError(`${path}:${index + 1}: ${cause}`);
    };
    const [, name, first, second, text] = LINE.exec(line) ?? fail(`expected a line such as ${FORMS}`);
    const variables = [first, second].filter(Boolean);
    const key = keyOf([name.toLowerCase().replace("_", ""), ...variables]);
    if (!BUILT_IN.has(key)) fail(`no formula has ${clipped(line.split(":")[0], 40)}; write ${FORMS}`);
    if (first !== undefined && first === second) fail("the two arguments need different names");
    const pieces = text.split(/([\p{L}\p{N}_]+)/u);
    const absent = variables.find((variable) => !pieces.includes(variable));
    if (absent) fail(`the meaning does not speak of the argument ${absent}`);
    const meaning: Meaning = (terms) => pieces.map((piece) => terms[variables.indexOf(piece)] ?? piece).join("");
    // Two names with one meaning could not be told apart on the way back.
    for (const [what, mark] of Object.entries({ name: key, meaning: meaning(["\0", "\0"]).toLowerCase() })) {
      if (lineOf.has(mark)) fail(`line ${lineOf.get(mark)} has the same ${what}`);
      lineOf.set(mark, index + 1);
    }
    glossary.set(key, meaning);
  }
  if (glossary.size === 0) throw new InputError(`${path}: has no meanings; write lines such as ${FORMS}`);
  return glossary;
}
