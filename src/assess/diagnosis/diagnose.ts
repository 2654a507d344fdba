/** Names the likely cause of a conflict between single steps, and shrinks it to two answers that differ in one atom. */
import { atomKey, atomText } from "../../core/atom.js";
import type { ObservationLog } from "../../evidence/log.js";
import { type Conflict, citationsOf, citationText } from "../../evidence/proof.js";
import type { Contradiction } from "../../formats/assessment.js";
import { describeClash } from "./clash.js";
import { episodeEnd } from "./episode-end.js";
import { otherObjects } from "./other-objects.js";
import { OwnAtoms } from "./own-atoms.js";
import { difference, has, type Probe, type Prober } from "./prober.js";
import { contradiction, contrast, outcome } from "./wording.js";

/** How many of a conflict's steps are looked into. */
const DEPTH = 4;

export async function diagnose(conflict: Conflict, log: ObservationLog, prober: Prober): Promise<Contradiction> {
  const evidence = log.direct;
  const citations = citationsOf(conflict.proof);
  const probes = citations.flatMap((citation) => prober.recall(citation) ?? []);
  const atoms = new OwnAtoms(evidence.vocabulary, conflict.actions[0]);
  const inquiry = new Inquiry(atoms, prober);
  const failure = conflict.part === "precondition" ? probes.find(({ ran }) => !ran) : undefined;
  const found =
    (await inquiry.chance(probes.slice(0, DEPTH))) ??
    (failure && (await episodeEnd(log, prober, failure))) ??
    (conflict.part === "stray"
      ? probes[0] && inquiry.stray(probes[0])
      : await inquiry.bystanders(probes.slice(0, DEPTH))) ??
    (conflict.part === "effect" ? await inquiry.conditionalEffect(probes) : await inquiry.disjunction(probes));
  if (found) return found;
  const steps = citations.flatMap((citation) => prober.traced(citation) ?? prober.recall(citation) ?? []);
  const failed = conflict.part === "precondition" ? steps.find(({ ran }) => !ran) : undefined;
  const described =
    (failed && otherObjects(atoms, failed, prober.successes(conflict.actions[0]))) ??
    (steps.length > 0 && describeClash(conflict, atoms, steps));
  if (described) return described;
  if (conflict.part === "precondition" && citations.length === 1 && evidence.assumptions.positivePreconditions) {
    const explanation = `It failed with every fact about its objects true (${citationText(citations[0])}), as if it needed one to be false.`;
    return { cause: "unknown", explanation, evidence: citations };
  }
  if (failed && atoms.lifted.length === 0 && citations.length === 1) {
    const text = `${atomText(failed.step)} failed (${citationText(failed.citation)}), and no fact is about its objects alone. The likely cause is a condition on an object that it was not given.`;
    return contradiction("other-object", text, failed);
  }
  const places = citations.slice(0, DEPTH).map(citationText).join("; ");
  const negative = evidence.assumptions.positivePreconditions ? "a fact that must be false, " : "";
  const [cause, guess] = (
    {
      stray: ["other-object", "It changed a fact about an object that it was not given"],
      effect: ["conditional-effect", "Its effects differ between steps, as if they depended on the situation"],
      precondition: [
        probes.length > 1 ? "disjunction" : "unknown",
        `It failed where other steps show that it should work, as with ${negative}an either-or condition or a rule for certain objects`,
      ],
    } as const
  )[conflict.part];
  return { cause, explanation: `${guess} (${places}).`, evidence: citations };
}

class Inquiry {
  constructor(
    private readonly atoms: OwnAtoms,
    private readonly prober: Prober,
  ) {}

  async chance(probes: readonly Probe[]): Promise<Contradiction | undefined> {
    // A failure by chance may well repeat once.
    const failures = probes.filter(({ ran }) => !ran);
    for (const probe of [...failures, ...failures, ...probes]) {
      const again = await this.prober.ask(probe);
      if (!again || (again.ran === probe.ran && difference(again.after, probe.after).length === 0)) continue;
      const memory = probe.citation.step > 0 ? ", or a memory of earlier steps that no fact shows" : "";
      const text =
        `From one and the same state, ${atomText(probe.step)} ${outcome(probe, again)} (${citationText(probe.citation)}) and ` +
        `${outcome(again, probe)} (${citationText(again.citation)}). The likely cause is chance${memory}.`;
      return contradiction("chance", text, probe, again);
    }
    return undefined;
  }

  stray(probe: Probe): Contradiction {
    const changed = difference(probe.state, probe.after);
    const own = this.atoms.keys(probe);
    const atom = changed.find((one) => !own.has(atomKey(one))) ?? changed[0];
    const change = `made ${atomText(atom)} ${has(probe.after, atom)} (${citationText(probe.citation)})`;
    const step = atomText(probe.step);
    const [cause, text] = probe.ran
      ? (["other-object", `${step} ${change}: a change to an object that it was not given.`] as const)
      : (["unknown", `${step} failed, and yet ${change}. A step that fails must change nothing.`] as const);
    return contradiction(cause, text, probe);
  }

  /** Whether a step does something else once the atoms about other objects are gone. */
  async bystanders(probes: readonly Probe[]): Promise<Contradiction | undefined> {
    for (const probe of probes) {
      const own = this.atoms.keys(probe);
      const state = probe.state.filter((atom) => own.has(atomKey(atom)));
      const alike = (other: Probe): boolean =>
        other.ran === probe.ran && !difference(other.after, probe.after).some((atom) => own.has(atomKey(atom)));
      const bare = state.length < probe.state.length ? await this.prober.ask({ ...probe, state }) : undefined;
      if (!bare || alike(bare)) continue;
      const [one, other] = await this.narrow(probe, bare, alike);
      const text = `${contrast(one, other)} That is a condition on an object that it was not given.`;
      return contradiction("other-object", text, one, other);
    }
    return undefined;
  }

  async conditionalEffect([first, ...rest]: readonly Probe[]): Promise<Contradiction | undefined> {
    for (const probe of rest.slice(0, DEPTH)) {
      const moved = await this.transplant(probe, first);
      if (!moved?.ran) continue;
      const before = difference(first.state, moved.state);
      // An atom that is true after starting false, and false after starting true, is its own condition.
      const odd = difference(first.after, moved.after).find(
        (atom) => !has(before, atom) || has(first.state, atom) !== has(first.after, atom),
      );
      if (!odd || before.length === 0) continue;
      const alike = (other: Probe): boolean => other.ran && has(other.after, odd) === has(first.after, odd);
      const [one, other] = await this.narrow(first, moved, alike);
      const idle = [one, other].some(({ state, after }) => difference(state, after).length === 0);
      const slip = idle ? ", unless the agent counts a step that it could not do as executed" : "";
      const text = `${contrast(one, other)} That is an effect that depends on the situation${slip}.`;
      return contradiction("conditional-effect", text, one, other);
    }
    return undefined;
  }

  async disjunction(probes: readonly Probe[]): Promise<Contradiction | undefined> {
    const failure = probes.find(({ ran }) => !ran);
    const successes = probes.filter(({ ran }) => ran);
    const moved = failure && successes[0] && (await this.transplant(successes[0], failure));
    if (!failure || !moved?.ran || difference(failure.state, moved.state).length === 0) return undefined;
    const [failed, worked] = await this.narrow(failure, moved, ({ ran }) => !ran);
    const [atom, ...more] = difference(failed.state, worked.state);
    // Equal arguments make several candidates this one atom, and any of them might be required.
    const lifted = this.atoms.lifted.filter((one) => `${this.atoms.ground(one, failure)}` === `${atom}`);
    const value = has(failed.state, atom);
    const other = successes.find((probe) =>
      lifted.every((one) => has(probe.state, this.atoms.ground(one, probe)) === value),
    );
    if (!other || lifted.length === 0 || more.length > 0) return undefined;
    const same = [...new Set(lifted.map((one) => atomText(this.atoms.ground(one, other))))];
    const text =
      `${contrast(failed, worked)} Yet ${atomText(other.step)} worked when ${same.join(" and ")} ` +
      `${same.length > 1 ? "were" : "was"} ${value} (${citationText(other.citation)}). That is an either-or condition: one condition can stand in for another.`;
    return contradiction("disjunction", text, failed, worked, other);
  }

  /** Tries the step of `target` with its own atoms set as they were for the step of `source`, as far as the types allow. */
  private transplant(source: Probe, target: Probe): Promise<Probe | undefined> {
    const [own, from] = [this.atoms.keys(target), new Set(source.state.map(atomKey))];
    const copied = this.atoms.lifted.filter((atom) => from.has(atomKey(this.atoms.ground(atom, source))));
    const grounded = new Map(
      copied
        .map((atom) => this.atoms.ground(atom, target))
        // An agent may reject an ill-typed atom that it has never had.
        .filter((atom) => this.atoms.fits(atom, target.objects) || has(target.state, atom))
        .map((atom) => [atomKey(atom), atom]),
    );
    return this.prober.ask({
      ...target,
      state: [...target.state.filter((atom) => !own.has(atomKey(atom))), ...grounded.values()],
    });
  }

  /** Halves the difference between two states, keeping one on each side of `alike`. */
  private async narrow(near: Probe, far: Probe, alike: (probe: Probe) => boolean): Promise<[Probe, Probe]> {
    const differing = difference(near.state, far.state);
    const half = differing.slice(0, differing.length >> 1);
    const middle =
      half.length > 0 ? await this.prober.ask({ ...near, state: difference(near.state, half) }) : undefined;
    if (!middle) return [near, far];
    return alike(middle) ? this.narrow(middle, far, alike) : this.narrow(near, middle, alike);
  }
}
