/** Ground states as bit arrays. Predicates, objects and facts are numbers here, and names only at the edges. */
import type { Atom } from "../../../core/atom.js";
import { isA } from "../../../core/types.js";
import type { Vocabulary } from "../../../core/vocabulary.js";

export interface Fact {
  readonly id: number;
  readonly predicate: number;
  readonly objects: readonly number[];
}

export interface Change {
  readonly fact: Fact;
  readonly positive: boolean;
}

const NO_FACTS: readonly Fact[] = [];
const decoder = new TextDecoder();

/** A set of objects, with every fact that some state of theirs has held. The constants come first. */
export class Level {
  readonly names: readonly string[];
  /** The types of its objects, each once. */
  readonly kinds: readonly string[];
  readonly facts: Fact[] = [];
  readonly byPredicate: Fact[][];
  private readonly numbers: ReadonlyMap<string, number>;
  /** By predicate, then by position and object. */
  private readonly index: Fact[][][];
  private readonly byCode: Map<number | string, Fact>[];
  private readonly byAtom = new WeakMap<Atom, Fact>();
  private readonly members = new Map<string, Uint8Array>();
  private readonly states = new Map<string, State>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly objects: Readonly<Record<string, string>>,
  ) {
    this.names = [...new Set([...vocabulary.constants.keys(), ...Object.keys(objects)])];
    this.kinds = [...new Set(Object.values(objects))];
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
    this.byPredicate = vocabulary.predicates.map(() => []);
    this.index = vocabulary.predicates.map(() => []);
    this.byCode = vocabulary.predicates.map(() => new Map());
  }

  typeOf(object: number): string {
    return this.objects[this.names[object]];
  }

  /** 1 for each object of the type. */
  ofType(type: string): Uint8Array {
    let flags = this.members.get(type);
    if (!flags) {
      flags = Uint8Array.from(this.names, (name) => Number(isA(this.vocabulary.types, this.objects[name], type)));
      this.members.set(type, flags);
    }
    return flags;
  }

  factsWith(predicate: number, position: number, object: number): readonly Fact[] {
    return this.index[predicate][position * this.names.length + object] ?? NO_FACTS;
  }

  /** A term is a position in `args`, or `~constant`. */
  find(predicate: number, terms: readonly number[], args: readonly number[]): Fact | undefined {
    if (terms.length === 1) return this.index[predicate][objectOf(terms[0], args)]?.[0];
    return this.byCode[predicate].get(this.code(terms, args));
  }

  intern(predicate: number, objects: readonly number[]): Fact {
    const code = this.code([...objects.keys()], objects);
    const known = this.byCode[predicate].get(code);
    if (known) return known;
    const fact = { id: this.facts.length, predicate, objects };
    this.facts.push(fact);
    this.byCode[predicate].set(code, fact);
    this.byPredicate[predicate].push(fact);
    for (const [position, object] of objects.entries()) {
      const slot = position * this.names.length + object;
      this.index[predicate][slot] ??= [];
      this.index[predicate][slot].push(fact);
    }
    return fact;
  }

  atom({ predicate, objects }: Omit<Fact, "id">): Atom {
    return [this.vocabulary.predicates[predicate].name, ...objects.map((object) => this.names[object])];
  }

  read(atoms: readonly Atom[]): State {
    const facts = atoms.map((atom) => this.byAtom.get(atom) ?? this.factOf(atom));
    const bits = new Uint8Array(this.facts.length);
    for (const { id } of facts) bits[id] = 1;
    return this.state(bits);
  }

  /** Equal states are one object. */
  state(bits: Uint8Array): State {
    const key = decoder.decode(bits.subarray(0, bits.lastIndexOf(1) + 1));
    const state = this.states.get(key) ?? new State(this, bits);
    this.states.set(key, state);
    return state;
  }

  private factOf(atom: Atom): Fact {
    const predicate = this.vocabulary.predicates.findIndex(({ name }) => name === atom[0]);
    const fact = this.intern(
      predicate,
      atom.slice(1).map((name) => this.numbers.get(name) as number),
    );
    this.byAtom.set(atom, fact);
    return fact;
  }

  private code(terms: readonly number[], args: readonly number[]): number | string {
    let code = 0;
    for (let at = 0; at < terms.length; at++) code = code * this.names.length + objectOf(terms[at], args);
    return code <= Number.MAX_SAFE_INTEGER ? code : terms.map((term) => objectOf(term, args)).join();
  }
}

export function objectOf(term: number, args: readonly number[]): number {
  return term < 0 ? ~term : args[term];
}

export class State {
  private counts?: readonly number[];

  constructor(
    readonly level: Level,
    /** By fact. Those interned later are false. */
    private readonly bits: Uint8Array,
  ) {}

  has(fact: Fact | undefined): boolean {
    return fact !== undefined && fact.id < this.bits.length && this.bits[fact.id] === 1;
  }

  /** How many facts of the predicate hold. */
  count(predicate: number): number {
    this.counts ??= this.level.byPredicate.map((facts) => facts.reduce((sum, fact) => sum + Number(this.has(fact)), 0));
    return this.counts[predicate];
  }

  facts(): Fact[] {
    return this.level.facts.filter((fact) => this.has(fact));
  }

  atoms(): Atom[] {
    return this.facts().map((fact) => this.level.atom(fact));
  }

  with(changes: readonly Change[]): State {
    const bits = new Uint8Array(this.level.facts.length);
    bits.set(this.bits);
    for (const { fact, positive } of changes) bits[fact.id] = Number(positive);
    return this.level.state(bits);
  }

  changesTo(after: State): Change[] {
    const changed = this.level.facts.filter((fact) => this.has(fact) !== after.has(fact));
    return changed.map((fact) => ({ fact, positive: after.has(fact) }));
  }
}
