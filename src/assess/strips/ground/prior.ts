/**
 * The prior for a domain whose actions are instances of a few schemas that it does not show. An action is expected to
 * need what the known actions need that delete the same kinds of atom, and above all those that change the same atoms.
 * Like any prior it only orders and groups the tests.
 */
import { isVariable } from "../../../core/atom.js";
import { AtomTable } from "../../../core/atom-table.js";
import { ADD, DELETE } from "../../../evidence/strips/effects.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { OPEN, PROVED, REFUTED } from "../../../evidence/strips/preconditions.js";
import { GUESSES, type Prior } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, literalFor, signOf } from "../../../lifted/candidates.js";
import { type Example, Frequencies } from "./frequencies.js";
import { type Kind, type Kinds, kindsOf, profileOf } from "./profile.js";

/** How many prevail conditions are expected before any action is known: on shared atoms, and for each parameter. */
const USUAL = { shared: 1.3, perParameter: 0.8 };
const NEGATIVE_SHARE = 0.25;
/** The atoms without arguments are expected to give as many conditions as up to this many other predicates. */
const NULLARY_WEIGHT = 4;
const NEIGHBOURS = 6;
/** What the frequencies say weighs as much as this many identical neighbours. */
const FREQUENCY_WEIGHT = 0.35;
const LARGE_FAMILY = 8;
const MOST_LIKELY = 0.95;

/** An action's candidates as other actions would know them. */
interface View extends Kinds {
  readonly deleted: string;
  readonly shapes: ReadonlyMap<string, { readonly size: number; readonly usual: number }>;
  /** For each candidate, the number of its atom with the parameters named by their positions. */
  readonly text: Uint32Array;
}

/** What an action adds to the counts. */
interface Entry {
  readonly revision: number;
  readonly family: string;
  /** Left out until the action is known. */
  readonly example?: Example;
  /** The same for the atoms that it deletes. */
  readonly deleting?: Example;
  /** Its effects and prevail conditions on shared atoms. */
  readonly features: readonly Feature[];
  /** The deleted atoms that it was found to need, or not to. */
  readonly deletions: readonly { readonly keys: readonly string[]; readonly required: boolean }[];
}

/** Twice a literal's number by its text, plus one if it is an effect. */
type Feature = number;

export class ResemblancePrior implements Prior {
  private readonly texts = new AtomTable();
  private readonly views = new Map<VersionSpace, View>();
  private readonly entries = new Map<VersionSpace, Entry>();
  private readonly all = new Frequencies();
  private readonly deleted = new Frequencies();
  private readonly families = new Map<string, Frequencies>();
  private readonly members = new Map<string, number>();
  private readonly deletions = new Map<string, { required: number; settled: number }>();
  /** The known actions that have each feature. */
  private readonly holders = new Map<Feature, Set<VersionSpace>>();

  constructor(private readonly evidence: Pick<Evidence, "spaces">) {}

  update(): void {
    for (const space of this.evidence.spaces.values()) {
      const earlier = this.entries.get(space);
      if (space.successes === 0 || earlier?.revision === space.revision) continue;
      if (earlier) this.count(space, earlier, -1);
      const entry = this.entryOf(space);
      this.entries.set(space, entry);
      this.count(space, entry, 1);
    }
  }

  chances(space: VersionSpace): Float64Array {
    const { status } = space.preconditions;
    const { count, restricted } = space.candidates;
    const { modes } = space.effects;
    const view = this.viewOf(space);
    const chances = new Float64Array(status.length);
    const byKind: ((text: number) => number)[] = [];
    const byNeighbours = this.neighbours(space, view);
    for (let literal = 0; literal < status.length; literal++) {
      if (status[literal] === PROVED) chances[literal] = 1;
      if (status[literal] !== OPEN) continue;
      const [candidate, sign] = [candidateOf(literal), signOf(literal)];
      if (candidate >= count) chances[literal] = sign ? GUESSES.equality : GUESSES.inequality;
      else if (sign && modes[candidate] === DELETE) chances[literal] = this.ifDeleted(view, candidate);
      else if (!sign && modes[candidate] === ADD) chances[literal] = GUESSES.addedIsForbidden;
      else {
        const [index, text] = [view.kindOf[candidate], literalFor(view.text[candidate], sign)];
        byKind[literalFor(index, sign)] ??= this.frequency(view, view.kinds[index], sign, space.successes > 0);
        const chance =
          byKind[literalFor(index, sign)](text) * (candidate < count - restricted.length ? 1 : GUESSES.restricted);
        chances[literal] = Math.min(MOST_LIKELY, view.kinds[index].relative ? chance : byNeighbours(text, chance));
      }
    }
    return chances;
  }

  /** Whether many actions look like instances of the same schema as this one, and none of them is known. */
  wouldInformMany(space: VersionSpace): boolean {
    const { family } = this.viewOf(space);
    return !this.families.get(family)?.actions && (this.members.get(family) ?? 0) >= LARGE_FAMILY;
  }

  /** From the widest set of actions to the narrowest, each estimate is the guess of the next. */
  private frequency(view: View, kind: Kind, sign: Bit, hasRun: boolean): (text: number) => number {
    const [shape, role] = keysOf(kind, sign);
    const { size, usual } = view.shapes.get(kind.shape) as { size: number; usual: number };
    const overall = this.all.rate(role, kind.size, this.all.rate(shape, size, usual * (sign ? 1 : NEGATIVE_SHARE)));
    const family = this.families.get(view.family) ?? new Frequencies();
    const within = family.rate(role, kind.size, overall);
    if (kind.relative) return () => within;
    const [anywhere, inFamily] = [this.all.correction(shape), family.correction(shape)];
    const scale = Math.min(1, within / overall);
    // Until it has run, any atom may be one that it deletes, and so needs.
    const deleted = sign && !hasRun ? this.deleted.rate(shape, size, 0) : 0;
    return (text) => deleted + (1 - deleted) * inFamily(text, scale * anywhere(text, within / scale));
  }

  private ifDeleted(view: View, candidate: number): number {
    const chance = deletionKeys(view, candidate).reduce((guess, key) => {
      const { required = 0, settled = 0 } = this.deletions.get(key) ?? {};
      return (required + guess * 0.7) / (settled + 0.7);
    }, GUESSES.deletedIsRequired);
    return Math.min(MOST_LIKELY, chance);
  }

  /** Corrects a literal's chance by the known actions that agree most with this one. */
  private neighbours(space: VersionSpace, { text }: View): (text: number, chance: number) => number {
    const own = this.entries.get(space)?.features ?? [];
    const agreements = new Map<VersionSpace, number>();
    for (const feature of own) {
      for (const other of this.holders.get(feature) ?? []) agreements.set(other, (agreements.get(other) ?? 0) + 1);
    }
    agreements.delete(space);
    const { shared } = space.candidates;
    const hasBeenRefuted = (feature: Feature): boolean => {
      // Shared atoms were numbered first, and in this order.
      const [candidate, sign] = [shared[candidateOf(feature >> 1)], signOf(feature >> 1)];
      if (text[candidate] !== candidateOf(feature >> 1)) return false;
      if (feature & 1) return !(space.effects.modes[candidate] & (sign ? ADD : DELETE));
      return space.preconditions.status[literalFor(candidate, sign)] === REFUTED;
    };
    const nearest = [...agreements]
      .map(([other, agreed]) => {
        const entry = this.entries.get(other) as Entry;
        const weight = (agreed / (own.length + entry.features.filter(hasBeenRefuted).length)) ** 2;
        return { entry, weight, name: other.action.name };
      })
      .sort((a, b) => b.weight - a.weight || (a.name < b.name ? -1 : 1))
      .slice(0, NEIGHBOURS);
    const votes = new Map<number | undefined, number>();
    for (const { entry, weight } of nearest) {
      for (const { text } of entry.example?.conditions ?? []) votes.set(text, (votes.get(text) ?? 0) + weight);
    }
    const total = nearest.reduce((sum, { weight }) => sum + weight, 0);
    const scale = total > 0 ? Math.min(1, (2 * nearest[0].weight) / total) : 0;
    return (literal, chance) =>
      (scale * (votes.get(literal) ?? 0) + FREQUENCY_WEIGHT * chance) / (scale * total + FREQUENCY_WEIGHT);
  }

  private count(space: VersionSpace, { family, example, deleting, features, deletions }: Entry, times: 1 | -1): void {
    for (const { keys, required } of deletions) {
      for (const key of keys) {
        const counts = this.deletions.get(key) ?? { required: 0, settled: 0 };
        this.deletions.set(key, {
          required: counts.required + times * Number(required),
          settled: counts.settled + times,
        });
      }
    }
    this.members.set(family, (this.members.get(family) ?? 0) + times);
    if (!example || !deleting) return;
    this.deleted.count(deleting, times);
    if (!this.families.has(family)) this.families.set(family, new Frequencies());
    for (const frequencies of [this.all, this.families.get(family)]) frequencies?.count(example, times);
    for (const feature of features) {
      const holders = this.holders.get(feature) ?? new Set();
      this.holders.set(feature, holders);
      if (times > 0) holders.add(space);
      else holders.delete(space);
    }
  }

  private entryOf(space: VersionSpace): Entry {
    const [profile, view] = [profileOf(space), this.viewOf(space)];
    const [{ revision }, { family, kinds, kindOf, text }] = [space, view];
    const textOf = (literal: number): number => literalFor(text[candidateOf(literal)], signOf(literal));
    const isShared = (literal: number): boolean => text[candidateOf(literal)] < space.candidates.shared.length;
    const effects = [profile.deleted, profile.added].flatMap((some, sign) => some.map((one) => literalFor(one, sign)));
    const features = [profile.prevail, effects].flatMap((some, isEffect) =>
      some.filter(isShared).map((literal) => 2 * textOf(literal) + isEffect),
    );
    const deletions = profile.deleted.flatMap((candidate) => {
      const status = space.preconditions.status[literalFor(candidate, 1)];
      return status === OPEN ? [] : { keys: deletionKeys(view, candidate), required: status === PROVED };
    });
    if (!profile.known) return { revision, family, features, deletions };
    const sizes = new Map<string, number>();
    for (const kind of kinds) {
      for (const key of [...keysOf(kind, 0), ...keysOf(kind, 1)]) sizes.set(key, (sizes.get(key) ?? 0) + kind.size);
    }
    const conditions = profile.prevail.map((literal) => {
      const kind = kinds[kindOf[candidateOf(literal)]];
      return { keys: keysOf(kind, signOf(literal)), text: kind.relative ? undefined : textOf(literal) };
    });
    const gone = profile.deleted.map((candidate) => ({ keys: keysOf(kinds[kindOf[candidate]], 1), text: undefined }));
    return {
      revision,
      family,
      features,
      deletions,
      example: { sizes, conditions },
      deleting: { sizes, conditions: gone },
    };
  }

  private viewOf(space: VersionSpace): View {
    const { deleted } = profileOf(space);
    const earlier = this.views.get(space);
    if (earlier?.deleted === deleted.join()) return earlier;
    const kinds = kindsOf(space, deleted);
    const view = {
      ...kinds,
      shapes: shapesOf(space, kinds.kinds),
      deleted: deleted.join(),
      text: earlier?.text ?? this.textsOf(space),
    };
    this.views.set(space, view);
    return view;
  }

  private textsOf({ action, candidates: { atoms, count, shared } }: VersionSpace): Uint32Array {
    const positions = new Map(action.parameters.map(({ name }, at) => [name, `?${at}`]));
    const text = new Uint32Array(count);
    for (const candidate of shared) text[candidate] = this.texts.id(atoms[candidate]);
    for (let candidate = 0; candidate < count; candidate++) {
      const [predicate, ...terms] = atoms[candidate];
      if (terms.some(isVariable))
        text[candidate] = this.texts.id([predicate, ...terms.map((term) => positions.get(term) ?? term)]);
    }
    return text;
  }
}

const keysOf = ({ shape, role }: Kind, sign: Bit): [string, string] => [`${sign}${shape}`, `${sign}${role}`];

const deletionKeys = ({ kinds, kindOf, text }: View, candidate: number): string[] => [
  `shape ${kinds[kindOf[candidate]].shape}`,
  `text ${text[candidate]}`,
];

/** For each shape: how many candidates have it, and the chance of each before any action is known. */
function shapesOf({ action }: VersionSpace, kinds: readonly Kind[]): View["shapes"] {
  const sizes = new Map<string, number>();
  for (const { shape, size } of kinds) sizes.set(shape, (sizes.get(shape) ?? 0) + size);
  const weighed = [...sizes].map(([shape, size]) => {
    const parameters = shape.split(" ").filter(isVariable);
    const repeats = new Set(parameters).size < parameters.length;
    const weight = shape === "" ? Math.min(NULLARY_WEIGHT, size) : repeats ? GUESSES.repeatedArgument : 1;
    return { shape, size, weight, isOwn: parameters.length > 0 };
  });
  const [shared, own] = [false, true].map((wanted) =>
    weighed.reduce((sum, { weight, isOwn }) => sum + (isOwn === wanted ? weight : 0), 0),
  );
  return new Map(
    weighed.map(({ shape, size, weight, isOwn }) => {
      const expected = isOwn ? (USUAL.perParameter * (1 + action.parameters.length)) / own : USUAL.shared / shared;
      return [shape, { size, usual: Math.min(0.5, (expected * weight) / size) }];
    }),
  );
}
