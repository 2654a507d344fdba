/** The evidence for one rule: a witness for each of its literals, or else a step that shows it at work. */
import { type Atom, atomKey, EQUALS, isVariable, literalOf } from "../../core/atom.js";
import type { Effect } from "../../core/domain.js";
import { changesIn, type Formula, partsOf } from "../../core/formula.js";
import type { StoredCapability, StoredRule } from "../../formats/assessment.js";
import { type Block, type Panel, paragraph, plain, remark } from "../document.js";
import { placeOf } from "../evidence/attempt.js";
import type { EvidenceContext } from "../evidence/context.js";
import { changesOf, differing, facts } from "../evidence/contradiction.js";
import { attemptPanel, type Exhibit, exhibitsOf, factText } from "../evidence/exhibits.js";
import { counted, listed } from "../words/english.js";

/** A quantified atom that matches more facts than this is shown only for the objects that matter. */
const FEW_MATCHES = 2;

interface Subject {
  readonly context: EvidenceContext;
  readonly capability: StoredCapability;
  readonly rule: StoredRule;
  readonly formula: Formula;
}

export function ruleEvidence(subject: Subject): Block[] {
  const { context, capability, rule } = subject;
  const pairs = rule.literals.map(({ literal, witness }) => ({
    literal,
    pair: exhibitsOf(context, capability, witness),
  }));
  const [witnessed, bare] = [true, false].map((wanted) => pairs.filter(({ pair }) => (pair.length === 2) === wanted));
  const blocks = witnessed.flatMap(({ literal, pair }) => witnessBlocks(subject, literal, pair));
  if (bare.length > 0) {
    const which = witnessed.length > 0 ? listed(bare.map(({ literal }) => [{ code: literal }])) : ["one of its facts"];
    blocks.push(paragraph(["No two attempts differ only in ", ...which, ", so the rule rests on its examples."]));
  }
  if (witnessed.length === 0 || bare.length > 0) {
    const panels = exhibitsOf(context, capability, rule.evidence.slice(0, 2)).map((one) => examplePanel(subject, one));
    if (panels.length > 0) blocks.push({ kind: "panels", panels });
  }
  const examples =
    rule.part === "effect"
      ? `It was seen at work in ${counted(rule.examples, "step")} whose states are on record`
      : `It explains ${counted(rule.examples, "failure")}`;
  const cited = rule.evidence.length > 0 ? [rule.examples > 1 ? ", such as " : ": ", placeOf(rule.evidence[0])] : [];
  return [...blocks, remark([examples, ...cited, ". In PDDL: ", { code: rule.formula }])];
}

function witnessBlocks(subject: Subject, literal: string, pair: readonly Exhibit[]): Block[] {
  const { context, capability } = subject;
  const before = differing(pair.map(({ stateBefore }) => stateBefore));
  const [first, second] = pair.map((exhibit) => new Set(ownChanges(subject, exhibit).map(atomKey)));
  const panels = pair.map((exhibit) => {
    const telling = ownChanges(subject, exhibit).filter(
      (atom) => first.has(atomKey(atom)) !== second.has(atomKey(atom)),
    );
    return attemptPanel(context, capability, exhibit, [
      ...facts("Before:", before, (atom) => [{ strong: plain(factText(context, atom, exhibit.before)) }]),
      ...outcome(subject, exhibit, telling),
    ]);
  });
  // What is said to differ is read from the journal, and not taken on the record's word.
  const alone = before.length === 1 && atomKey(pair[0].step) === atomKey(pair[1].step);
  const lead =
    literalOf(literal).atom[0] === EQUALS
      ? ["Two attempts that differ only in whether two objects are one and the same: ", { code: literal }]
      : alone
        ? ["Two attempts that differ only in whether ", ...context.words.fact(before[0]), ":"]
        : ["Two attempts that differ in ", { code: literal }];
  return [paragraph(lead), { kind: "panels", panels }];
}

function examplePanel(subject: Subject, exhibit: Exhibit): Panel {
  const { context, capability, formula } = subject;
  const changes = ownChanges(subject, exhibit);
  return attemptPanel(context, capability, exhibit, [
    ...facts("Before:", factsRead(formula, exhibit, changes), (atom) => factText(context, atom, exhibit.before)),
    ...outcome(subject, exhibit, changes),
  ]);
}

function outcome({ context, rule }: Subject, exhibit: Exhibit, changes: readonly Atom[]): Block[] {
  if (rule.part !== "effect" || !exhibit.stateAfter) return [];
  if (changes.length === 0) return [remark("It did not make this change.")];
  return facts("What it changed:", changes, (atom) => factText(context, atom, exhibit.after));
}

/** The changes of a step that are of the kind that the rule makes. */
function ownChanges({ rule, formula }: Subject, exhibit: Exhibit): Atom[] {
  const made = rule.part === "effect" ? changesIn(formula as Effect) : [];
  return changesOf(exhibit).filter((fact) =>
    made.some(({ atom, positive }) => positive === exhibit.after(fact) && matches(exhibit.ground(atom), fact)),
  );
}

/** The facts that a rule's conditions look at in one attempt. */
function factsRead(formula: Formula, exhibit: Exhibit, changes: readonly Atom[]): Atom[] {
  const groups = atomsRead(formula)
    .map(exhibit.ground)
    .map((atom) =>
      atom.some(isVariable) ? (exhibit.stateBefore ?? []).filter((fact) => matches(atom, fact)) : [atom],
    );
  const few = groups.filter(({ length }) => length <= FEW_MATCHES).flat();
  const objects = new Set([exhibit.step, ...changes, ...few].flatMap((atom) => atom.slice(1)));
  const shown = groups.flat().filter(([, ...terms]) => terms.every((term) => objects.has(term)));
  return [...new Map(shown.map((atom) => [atomKey(atom), atom])).values()];
}

function atomsRead(formula: Formula): Atom[] {
  return formula.kind === "atom" ? [formula.atom] : partsOf(formula).flatMap(atomsRead);
}

function matches(pattern: Atom, fact: Atom): boolean {
  return pattern.every((term, at) => isVariable(term) || term === fact[at]);
}
