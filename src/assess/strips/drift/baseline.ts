/** The old model, in the terms of today's version spaces. */
import { atomKey, EQUALS, type Literal, literalText, substitute } from "../../../core/atom.js";
import { type ActionModel, type Model, modelOf } from "../../../core/model.js";
import { normalForm, tidyLiterals } from "../../../core/normal-form.js";
import { bind } from "../../../core/vocabulary.js";
import type { Choice } from "../../../evidence/strips/likely-model.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Claim } from "../../../formats/assessment.js";
import { literalFor } from "../../../lifted/candidates.js";
import type { OldModel } from "../../drift/comparison.js";
import { numbering } from "./numbering.js";

export type Part = Claim["part"];
export const PARTS = ["precondition", "effect"] as const;

/** The normal form of an old action, as numbered literals. */
export interface Expectation extends Choice {
  /** The literals that the old model only guessed at, either way. */
  readonly unsure: Choice;
  /** Those of the unsure preconditions that were assumed away. The old proofs rest on their absence. */
  readonly assumedAway: ReadonlySet<number>;
  /** The candidates whose predicate the old model did not have. */
  readonly novel: ReadonlySet<number>;
  readonly numberOf: (literal: Literal) => number | undefined;
}

export class Baseline {
  private readonly cache = new WeakMap<VersionSpace, { merged: number; expectation: Expectation | undefined }>();

  readonly model: Model;

  constructor(readonly old: OldModel) {
    this.model = modelOf(old.domain, old.domain.name);
  }

  /** Undefined if the old model says nothing of this action. */
  of(space: VersionSpace): Expectation | undefined {
    const merged = space.redundant.size;
    if (this.cache.get(space)?.merged !== merged) this.cache.set(space, { merged, expectation: this.expect(space) });
    return this.cache.get(space)?.expectation;
  }

  private expect(space: VersionSpace): Expectation | undefined {
    const [model, gaps] = [this.model, this.old.gaps];
    const { name, parameters } = space.action;
    const action = model.actions.find((one) => one.name === name && one.parameters.length === parameters.length);
    const gap = gaps.get(name);
    if (!action || gap === "all") return undefined;
    const numberOf = numbering(space);
    const names = bind(
      action,
      parameters.map((parameter) => parameter.name),
    );
    const renamed = ({ atom, positive }: Literal): Literal => ({ atom: substitute(atom, names), positive });
    const form = normalForm(model, action);
    const required = form?.precondition ?? tidyLiterals(action, action.precondition);
    const equalities = required.map(renamed).filter(({ atom, positive }) => positive && atom[0] === EQUALS);
    const equal = equalities.reduce((last, { atom }) => last.merge(atom[1], atom[2]) ?? last, space.aliasing([]));
    const { atoms, count } = space.candidates;
    // A normal form names equal terms by the first, whose type may be too wide for a candidate.
    const twinOf = ({ atom, positive }: Literal): number | undefined => {
      const twin = atoms.find((other) => atomKey(equal.apply(other)) === atomKey(atom));
      return twin && numberOf({ atom: twin, positive });
    };
    const numbered = (literals: readonly Literal[]): Set<number> =>
      new Set(literals.map(renamed).flatMap((literal) => numberOf(literal) ?? twinOf(literal) ?? []));
    const precondition = numbered(required);
    // Two equalities imply a third, and the evidence may prove any two of them.
    for (let candidate = count; candidate < atoms.length; candidate++) {
      const [, first, second] = equal.apply(atoms[candidate]);
      if (first === second && !space.redundant.has(candidate)) precondition.add(literalFor(candidate, 1));
    }
    const known = new Set(model.predicates.map((predicate) => predicate.name));
    const unsure = (part: Part): Set<number> =>
      numbered(gap ? [...gap[part], ...idle(action, form?.[part] ?? [], part)] : []);
    // Under the old equalities, one literal stood for all that they made alike.
    const merged = (atom: Literal["atom"]): string => atomKey(equal.apply(atom));
    const untested = new Set(this.old.assumedAway?.get(name)?.map((literal) => merged(renamed(literal).atom)));
    const assumedAway = new Set(
      atoms.flatMap((atom) => (untested.has(merged(atom)) ? (numberOf({ atom, positive: false }) ?? []) : [])),
    );
    return {
      precondition,
      effect: numbered(form?.effect ?? []),
      unsure: {
        precondition: new Set([...unsure("precondition"), ...assumedAway]),
        // An action that never applied said nothing by its effects.
        effect: form ? unsure("effect") : new Set(Array(2 * count).keys()),
      },
      assumedAway,
      novel: new Set([...space.effects.modes.keys()].filter((candidate) => !known.has(atoms[candidate][0]))),
      numberOf,
    };
  }
}

/** What the normal form drops. In a partial model that may be only because of a guess. */
function idle(action: ActionModel, kept: readonly Literal[], part: Part): Literal[] {
  const texts = new Set(kept.map(literalText));
  return action[part].filter((literal) => !texts.has(literalText(literal)));
}
