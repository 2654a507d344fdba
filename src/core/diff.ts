import { type Literal, literalText, substitute } from "./atom.js";
import type { ActionModel, Model } from "./model.js";
import { type NormalForm, normalForm, tidyLiterals } from "./normal-form.js";
import { isA, membersOf } from "./types.js";
import { bind, type Signature, type Vocabulary } from "./vocabulary.js";

export interface LiteralChange {
  readonly capability: string;
  readonly part: "precondition" | "effect";
  /** Over the later model's parameter names. */
  readonly literal: string;
  readonly change: "added" | "removed";
}

export interface SignatureChange {
  readonly kind: "capability" | "predicate";
  readonly name: string;
  readonly change: "added" | "removed" | "parameters";
}

export interface ModelDiff {
  /** Between STRIPS models, true exactly when both lists are empty. */
  readonly equal: boolean;
  readonly changes: readonly LiteralChange[];
  readonly signatures: readonly SignatureChange[];
}

function byName<T extends Signature>(signatures: readonly T[]): Map<string, T> {
  return new Map(signatures.map((signature) => [signature.name, signature]));
}

/** Whether the two types admit the same objects, among the types and constants that both models know. */
function admitSame(before: Vocabulary, was: string, after: Vocabulary, now: string): boolean {
  const shared = [...before.types.keys()].filter((type) => after.types.has(type));
  const agree = (old: string, current: string | undefined): boolean =>
    current === undefined || isA(before.types, old, was) === isA(after.types, current, now);
  return (
    [...membersOf(was), ...membersOf(now), ...shared].every((type) => agree(type, type)) &&
    [...before.constants].every(([name, type]) => agree(type, after.constants.get(name)))
  );
}

function changesOfKind(before: Vocabulary, after: Vocabulary, kind: SignatureChange["kind"]): SignatureChange[] {
  const [old, current] = [before, after].map((side) => byName(kind === "predicate" ? side.predicates : side.actions));
  // Each comparison goes through all the types and constants, and few pairs of types occur.
  const verdicts = new Map<string, boolean>();
  const alike = (was: string, now: string): boolean => {
    const key = `${was}\n${now}`;
    const verdict = verdicts.get(key) ?? admitSame(before, was, after, now);
    verdicts.set(key, verdict);
    return verdict;
  };
  return [...new Set([...old.keys(), ...current.keys()])].flatMap((name): SignatureChange[] => {
    const [was, now] = [old.get(name)?.parameters, current.get(name)?.parameters];
    if (!was || !now) return [{ kind, name, change: was ? "removed" : "added" }];
    const same = was.length === now.length && was.every(({ type }, index) => alike(type, now[index].type));
    return same ? [] : [{ kind, name, change: "parameters" }];
  });
}

export function signatureChanges(before: Vocabulary, after: Vocabulary): SignatureChange[] {
  return [...changesOfKind(before, after, "capability"), ...changesOfKind(before, after, "predicate")];
}

function withParameterNames(action: ActionModel, names: readonly string[]): ActionModel {
  const binding = bind(action, names);
  const rename = ({ atom, positive }: Literal): Literal => ({ atom: substitute(atom, binding), positive });
  return {
    ...action,
    parameters: action.parameters.map(({ type }, index) => ({ name: names[index], type })),
    precondition: action.precondition.map(rename),
    effect: action.effect.map(rename),
  };
}

function literalChanges(vocabulary: Vocabulary, before: ActionModel, after: ActionModel): LiteralChange[] {
  const names = after.parameters.map(({ name }) => name);
  const actions = [withParameterNames(before, names), after];
  const [first, second] = actions.map((action) => normalForm(vocabulary, action));
  if (!first && !second) return [];
  // If just one of them never applies, the cause is in the preconditions as they are written.
  const written = (action: ActionModel): NormalForm => ({
    precondition: tidyLiterals(action, action.precondition),
    effect: [],
  });
  const forms = first && second ? [first, second] : actions.map(written);
  return (["precondition", "effect"] as const).flatMap((part) => {
    const [was, now] = forms.map((form) => new Set(form[part].map(literalText)));
    const only = (side: Set<string>, other: Set<string>, change: LiteralChange["change"]): LiteralChange[] =>
      [...side]
        .filter((literal) => !other.has(literal))
        .map((literal) => ({ capability: after.name, part, literal, change }));
    return [...only(was, now, "removed"), ...only(now, was, "added")];
  });
}

/**
 * Compares two models by behaviour. Parameters match by position, and costs are ignored. A capability that only one
 * model has, or whose number of parameters differs, is listed under `signatures` alone.
 */
export function diffModels(before: Model, after: Model): ModelDiff {
  const vocabulary: Vocabulary = {
    ...after,
    types: new Map([...before.types, ...after.types]),
    constants: new Map([...before.constants, ...after.constants]),
  };
  const earlier = byName(before.actions);
  const changes = after.actions.flatMap((action) => {
    const old = earlier.get(action.name);
    return old?.parameters.length === action.parameters.length ? literalChanges(vocabulary, old, action) : [];
  });
  const signatures = signatureChanges(before, after);
  return { equal: changes.length === 0 && signatures.length === 0, changes, signatures };
}
