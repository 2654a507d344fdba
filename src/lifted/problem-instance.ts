/** Predicates, objects and ground atoms as numbers. Names appear only at the edges. */
import { type Atom, atomText } from "../core/atom.js";
import { isA } from "../core/types.js";
import type { Objects, Vocabulary } from "../core/vocabulary.js";

/** A ground atom. Within one problem instance, equal facts are one object. */
export interface Fact {
  readonly id: number;
  /** Its position among the vocabulary's predicates. */
  readonly predicate: number;
  readonly objects: readonly number[];
}

/** An object for each variable, or `UNBOUND`. */
export type Binding = readonly number[];

export const UNBOUND = -1;

/** A term is a variable's position in a binding, or `~object` for a constant. */
export function objectOf(term: number, binding: ArrayLike<number>): number {
  return term < 0 ? ~term : binding[term];
}

/** The objects of one type, as a list and as a flag for each object. */
export interface Extension {
  readonly members: readonly number[];
  readonly flags: Uint8Array;
}

type Branch = (Branch | Fact | undefined)[];

/** A branch has a slot for every object, which wastes memory on long atoms over more objects than this. */
const FEW_OBJECTS = 128;
/** In a compact instance, this holds for atoms of two objects too. */
const FEW_IF_COMPACT = 48;
const NO_FACTS: readonly Fact[] = [];
/** Experiments make many instances of one vocabulary. */
const subtypeTables = new WeakMap<Vocabulary["types"], Map<string, Map<string, number>>>();
const predicateTables = new WeakMap<Vocabulary["predicates"], ReadonlyMap<string, number>>();

export function predicateNumber({ predicates }: Vocabulary, atom: Atom): number {
  let table = predicateTables.get(predicates);
  if (!table) {
    table = new Map(predicates.map(({ name }, number) => [name, number]));
    predicateTables.set(predicates, table);
  }
  const number = table.get(atom[0]);
  if (number === undefined) throw new Error(`the vocabulary has no predicate for ${atomText(atom)}`);
  return number;
}

/**
 * A set of objects, with every fact that some state of theirs has held. Nothing is grounded beforehand.
 * The constants come first, so that they have the same numbers in every instance of a vocabulary.
 */
export class ProblemInstance {
  /** The constants included. */
  readonly objects: Objects;
  readonly names: readonly string[];
  /** By id, which is the order in which they were first met. */
  readonly facts: Fact[] = [];
  private readonly numbers: ReadonlyMap<string, number>;
  /** By predicate, then by position and object. */
  private readonly index: Fact[][][] = [];
  /** By predicate, then by each object in turn. Faster than `byCode`, which has the facts that are too sparse for it. */
  private readonly trie: Branch = [];
  private readonly byCode: (Map<number | string, Fact> | undefined)[] = [];
  private typesByName?: Readonly<Record<string, string>>;
  private readonly extensions = new Map<string, Extension>();

  constructor(
    readonly vocabulary: Vocabulary,
    objects: Iterable<readonly [name: string, type: string]>,
    /** Trades some speed for memory, where thousands of instances are kept. */
    private readonly compact = false,
  ) {
    this.objects = new Map([...vocabulary.constants, ...objects]);
    this.names = [...this.objects.keys()];
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
  }

  /** The objects as a query names them. */
  get types(): Readonly<Record<string, string>> {
    this.typesByName ??= Object.fromEntries(this.objects);
    return this.typesByName;
  }

  number(name: string): number {
    const number = this.numbers.get(name);
    if (number === undefined) throw new Error(`the problem has no object ${name}`);
    return number;
  }

  /** The objects that an atom or a step names. */
  argumentsOf(atom: Atom): number[] {
    return atom.slice(1).map((name) => this.number(name));
  }

  typeOf(object: number): string {
    return this.objects.get(this.names[object]) as string;
  }

  ofType(type: string): Extension {
    let extension = this.extensions.get(type);
    if (!extension) {
      const { types } = this.vocabulary;
      const answers = subtypeTables.get(types) ?? new Map<string, Map<string, number>>();
      const fits = answers.get(type) ?? new Map<string, number>();
      subtypeTables.set(types, answers.set(type, fits));
      const flags = new Uint8Array(this.names.length);
      let object = 0;
      for (const own of this.objects.values()) {
        if (!fits.has(own)) fits.set(own, Number(isA(types, own, type)));
        flags[object++] = fits.get(own) as number;
      }
      extension = { flags, members: [...flags.keys()].filter((object) => flags[object]) };
      this.extensions.set(type, extension);
    }
    return extension;
  }

  /** The facts met so far that have `object` at `position`, by rising id. */
  factsWith(predicate: number, position: number, object: number): readonly Fact[] {
    return this.index[predicate]?.[position * this.names.length + object] ?? NO_FACTS;
  }

  /** Undefined if no state has held it. */
  find(predicate: number, terms: readonly number[], binding: Binding): Fact | undefined {
    if (this.isSparse(terms)) return this.byCode[predicate]?.get(this.code(terms, binding));
    let node = this.trie[predicate];
    for (let at = 0; node !== undefined && at < terms.length; at++)
      node = (node as Branch)[objectOf(terms[at], binding)];
    return node as Fact | undefined;
  }

  intern(predicate: number, terms: readonly number[], binding: Binding): Fact {
    const known = this.find(predicate, terms, binding);
    if (known) return known;
    const fact = { id: this.facts.length, predicate, objects: terms.map((term) => objectOf(term, binding)) };
    this.facts.push(fact);
    if (this.isSparse(terms)) {
      this.byCode[predicate] ??= new Map();
      this.byCode[predicate].set(this.code(terms, binding), fact);
    } else {
      let [branch, key] = [this.trie, predicate];
      for (const object of fact.objects) {
        branch[key] ??= [];
        [branch, key] = [branch[key] as Branch, object];
      }
      branch[key] = fact;
    }
    this.index[predicate] ??= [];
    for (const [position, object] of fact.objects.entries()) {
      const slot = position * this.names.length + object;
      if (this.index[predicate][slot]) this.index[predicate][slot].push(fact);
      else this.index[predicate][slot] = [fact];
    }
    return fact;
  }

  fact(atom: Atom): Fact {
    const terms: number[] = [];
    for (let at = 1; at < atom.length; at++) terms.push(~this.number(atom[at]));
    return this.intern(predicateNumber(this.vocabulary, atom), terms, terms);
  }

  atom({ predicate, objects }: Omit<Fact, "id">): Atom {
    return [this.vocabulary.predicates[predicate].name, ...objects.map((object) => this.names[object])];
  }

  private isSparse(terms: readonly number[]): boolean {
    const { length } = this.names;
    return this.compact ? terms.length > 1 && length > FEW_IF_COMPACT : terms.length > 2 && length > FEW_OBJECTS;
  }

  private code(terms: readonly number[], binding: Binding): number | string {
    let code = 0;
    for (let at = 0; at < terms.length; at++) code = code * this.names.length + objectOf(terms[at], binding);
    return code <= Number.MAX_SAFE_INTEGER ? code : terms.map((term) => objectOf(term, binding)).join();
  }
}
