/** Marks the open claims that make no difference in any reachable state. It changes no status and no model. */
import { type Atom, literalOf, literalText, substitute } from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import type { ObservationLog } from "../../evidence/log.js";
import { isFailure, type ObjectTypes } from "../../evidence/observation.js";
import { boundsOf } from "../../evidence/strips/bounds.js";
import type { Evidence } from "../../evidence/strips/evidence.js";
import type { AssessmentRecord, Claim, Invariants } from "../../formats/assessment.js";
import { inferInvariants } from "../../lifted/invariants/infer.js";
import { type Invariant, isEquality, type Mutex, negated } from "../../lifted/invariants/invariant.js";
import { Relevance } from "../../lifted/invariants/relevance.js";
import { ProblemInstance } from "../../lifted/problem-instance.js";
import { State } from "../../lifted/state.js";

export function foldClaims(
  log: ObservationLog<Evidence>,
  record: AssessmentRecord,
  problems: readonly Problem[],
): AssessmentRecord {
  const { evidence } = log;
  // A capability without a model could lead to any state.
  const whole = record.capabilities.every(({ name }) => evidence.covers(name));
  if (record.status !== "partial" || !whole) return record;
  const bounds = record.capabilities.map(({ name }) => boundsOf(evidence.space(name)));
  const inferred = inferInvariants(log.vocabulary, bounds, statesSeen(log, problems));
  const relevance = new Relevance(inferred);
  const capabilities = record.capabilities.map((capability, at) => {
    const irrelevant = ({ status, part, literal }: Claim): boolean =>
      status === "open" &&
      capability.successes > 0 &&
      !capability.unlisted?.open &&
      relevance.isIrrelevant(bounds[at], part, literalOf(literal));
    return {
      ...capability,
      claims: capability.claims.map((one) => (irrelevant(one) ? { ...one, folded: true } : one)),
    };
  });
  const used = inferred.invariants.filter((invariant) => relevance.used.includes(invariant));
  return used.length > 0 ? { ...record, capabilities, invariants: stored(used) } : record;
}

function statesSeen({ vocabulary, observations }: ObservationLog, problems: readonly Problem[]): State[] {
  const byObjects = new Map<string, { instance: ProblemInstance; states: Map<string, State> }>();
  const note = (objects: ObjectTypes, ...states: (readonly Atom[] | undefined)[]): void => {
    const key = Object.entries(objects).sort().join();
    const known = byObjects.get(key) ?? {
      instance: new ProblemInstance(vocabulary, Object.entries(objects)),
      states: new Map(),
    };
    byObjects.set(key, known);
    for (const atoms of states) {
      const state = atoms && State.of(known.instance, atoms);
      if (state) known.states.set(state.key(), state);
    }
  };
  for (const { objects, init } of problems) note(Object.fromEntries(objects), init);
  for (const one of observations) note(one.objects, one.before, isFailure(one) ? one.state : one.after);
  return [...byObjects.values()].flatMap(({ states }) => [...states.values()]);
}

function stored(invariants: readonly Invariant[]): Invariants {
  return {
    static: invariants.flatMap((one) => (one.kind === "static" ? one.predicate : [])),
    rules: invariants.flatMap((one) => (one.kind === "mutex" ? ruleOf(one) : [])),
  };
}

/** "Never both" as "if one, then not the other", with the variables `?a`, `?b` and so on. */
function ruleOf({ variables, literals }: Mutex): Invariants["rules"][number] {
  const [first, second] = literals;
  // The conclusion is the literal that names fewer objects, or else the negative one, which it turns positive.
  const turned = second && !literals.some(isEquality) && (!first.positive || first.atom.length < second.atom.length);
  const ordered = turned && second.positive ? [second, first] : literals;
  const order = [...new Set(ordered.flatMap(({ atom }) => atom.slice(1)))];
  const names = new Map(order.map((name, at) => [name, `?${(at + 10).toString(36)}`]));
  const renamed = ordered.map(({ atom, positive }) => ({ atom: substitute(atom, names), positive }));
  return {
    variables: variables
      .map(({ name, type }) => ({ name: names.get(name) as string, type }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    premises: renamed.slice(0, -1).map(literalText),
    conclusion: literalText(negated(renamed[renamed.length - 1])),
  };
}
