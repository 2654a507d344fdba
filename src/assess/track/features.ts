/** A model as a bit vector. Each candidate atom of each action has four features, one for each role it can play. */
import { atomKey, EQUALS, type Literal, literalText } from "../../core/atom.js";
import { InputError } from "../../core/errors.js";
import type { ActionModel, Model } from "../../core/model.js";
import { tidyLiterals } from "../../core/normal-form.js";
import { widenedPredicates } from "../../core/typing.js";
import { Candidates } from "../../lifted/candidates.js";

export const [FORBIDS, REQUIRES, DELETES, ADDS, ROLES] = [0, 1, 2, 3, 4];
export const MAX_FEATURES = 200_000;

export type Part = "precondition" | "effect";
export const PARTS: readonly Part[] = ["precondition", "effect"];

/** "This literal is a precondition, or an effect, of that capability." */
export interface FeatureName {
  readonly capability: string;
  readonly part: Part;
  readonly literal: string;
}

export interface ActionFeatures {
  readonly action: ActionModel;
  readonly candidates: Candidates;
  /** Candidate `c` in a role is feature `first + ROLES * c + role`. */
  readonly first: number;
  /** Without the effects of equalities, which have numbers but mean nothing. */
  readonly features: readonly number[];
}

export class Features {
  readonly actions = new Map<string, ActionFeatures>();
  /** The length of a bit vector. */
  readonly width: number = 0;
  readonly all: readonly number[];
  /** The bits of the model that tracking starts from. */
  readonly given: Uint8Array;
  /** Whether that model is a bare vocabulary. */
  readonly bare: boolean;
  private readonly owners: ActionFeatures[] = [];
  private readonly atoms = new Map<string, number>();

  constructor(readonly start: Model) {
    for (const action of start.actions) {
      const [candidates, first] = [candidatesOf(start, action), this.width];
      this.width += ROLES * candidates.atoms.length;
      if (this.width > MAX_FEATURES)
        throw new InputError(`the model has more than ${MAX_FEATURES} features; give its parameters narrower types`);
      const features = [...Array(this.width - first).keys()]
        .filter((at) => at < ROLES * candidates.count || at % ROLES < DELETES)
        .map((at) => first + at);
      const owner = { action, candidates, first, features };
      this.actions.set(action.name, owner);
      for (const [at, atom] of candidates.atoms.entries()) {
        this.atoms.set(`${action.name} ${atomKey(atom)}`, first + ROLES * at);
        this.owners.push(owner);
      }
    }
    this.all = [...this.actions.values()].flatMap(({ features }) => features);
    this.given = this.bitsOf(start);
    this.bare = !this.given.includes(1);
  }

  /** Undefined for a literal that is ill-typed, or that can never matter. */
  find(action: ActionModel, part: Part, literal: Literal): number | undefined {
    const [{ atom, positive }] = tidyLiterals(action, [literal]);
    const base = this.atoms.get(`${action.name} ${atomKey(atom)}`);
    if (base === undefined || (part === "effect" && atom[0] === EQUALS)) return undefined;
    return base + (part === "effect" ? DELETES : FORBIDS) + Number(positive);
  }

  ownerOf(feature: number): ActionFeatures {
    return this.owners[Math.floor(feature / ROLES)];
  }

  literal(feature: number): Literal {
    const { candidates, first } = this.ownerOf(feature);
    return { atom: candidates.atoms[Math.floor((feature - first) / ROLES)], positive: feature % 2 === 1 };
  }

  name(feature: number): FeatureName {
    const capability = this.ownerOf(feature).action.name;
    return { capability, part: partOf(feature), literal: literalText(this.literal(feature)) };
  }

  bitsOf(model: Model): Uint8Array {
    const bits = new Uint8Array(this.width);
    for (const action of model.actions) {
      for (const part of PARTS) {
        for (const literal of action[part]) {
          const feature = this.find(action, part, literal);
          const { atom, positive } = literal;
          if (feature !== undefined) bits[feature] = 1;
          // An equality is no candidate if it has one value whatever the arguments.
          else if (atom[0] !== EQUALS || positive !== (atom[1] === atom[2]))
            throw new InputError(`action ${action.name}: ${literalText(literal)} does not fit the declared types`);
        }
      }
    }
    return bits;
  }

  modelOf(bits: Uint8Array): Model {
    const actions = [...this.actions.values()].map(({ action, features }): ActionModel => {
      const held = features.filter((feature) => bits[feature]);
      const [precondition, effect] = PARTS.map((part) =>
        held.filter((feature) => partOf(feature) === part).map((feature) => this.literal(feature)),
      );
      return { ...action, precondition, effect };
    });
    return { ...this.start, actions };
  }
}

/** Stored beliefs number the well-typed atoms alone. The others count only for an action that uses one. */
function candidatesOf(model: Model, action: ActionModel): Candidates {
  const uses = widenedPredicates({ ...model, actions: [action] }).some((one, at) => one !== model.predicates[at]);
  return new Candidates(model, action, { wellTypedOnly: !uses });
}

export function partOf(feature: number): Part {
  return feature % ROLES < DELETES ? "precondition" : "effect";
}
