/**
 * Which effects still fit. Each candidate is added, deleted or left alone. Where equal arguments make several
 * candidates one atom, it ends up true if any of them is added, so an observation may only be a clause over them.
 */
import type { Bit, Group } from "../../lifted/candidates.js";
import type { Proof } from "../proof.js";

export const ADD = 1;
export const DELETE = 2;
export const NONE = 4;
const MODES = [ADD, DELETE, NONE];

/** `add`: some member is added. `delete`: some member is deleted. `keep`: some member is added, or none is deleted. */
export interface EffectClause {
  readonly kind: "add" | "delete" | "keep";
  readonly members: Group;
  readonly proof: Proof;
}

export class Effects {
  /** The modes still possible for each candidate. */
  readonly modes: Uint8Array;
  /** Observations on several candidates that the modes do not capture. */
  clauses: EffectClause[] = [];
  revision = 0;
  private propagated = 0;
  private readonly exclusions: Proof[];

  constructor(
    candidates: number,
    private readonly onConflict: (proof: Proof) => void,
  ) {
    this.modes = new Uint8Array(candidates).fill(ADD | DELETE | NONE);
    this.exclusions = new Array<Proof>(3 * candidates);
  }

  /** The value of the group's atom after a step, if every model that fits agrees on it. */
  outcome(group: Group, before: Bit): Bit | undefined {
    if (group.length > 1) return this.explain(group, before)?.value;
    const modes = this.modes[group[0]];
    const yieldsTrue = before ? ADD | NONE : ADD;
    return modes & yieldsTrue ? (modes & ~yieldsTrue ? undefined : 1) : 0;
  }

  leavesAlone(group: Group): boolean {
    for (let at = 0; at < group.length; at++) if (this.modes[group[at]] !== NONE) return false;
    return true;
  }

  /** The same as `outcome`, with the reason. */
  explain(group: Group, before: Bit): { value: Bit; proof: Proof } | undefined {
    const added = this.certain(group, ADD);
    if (added) return { value: 1, proof: added };
    if (before && this.able(group, DELETE).length === 0) return { value: 1, proof: this.why(group, DELETE) };
    if (this.able(group, ADD).length === 0) {
      const deleted = before ? this.certain(group, DELETE) : [];
      if (deleted) return { value: 0, proof: [deleted, this.why(group, ADD)] };
    }
    if (!before) return undefined;
    const deletable = this.able(group, DELETE);
    const kept = this.clauses.find(
      ({ kind, members }) => kind === "keep" && within(members, group) && within(deletable, members),
    );
    return kept && { value: 1, proof: [kept.proof, this.why(group, DELETE)] };
  }

  observe(group: Group, before: Bit, after: Bit, proof: Proof): void {
    const known = this.outcome(group, before);
    if (known === after) return;
    if (known !== undefined) this.onConflict([proof, this.explain(group, before)?.proof ?? []]);
    else if (group.length === 1) {
      const yieldsTrue = before ? ADD | NONE : ADD;
      this.exclude(group[0], after ? ~yieldsTrue : yieldsTrue, proof);
    } else {
      if (!after) for (const member of group) this.exclude(member, ADD, proof);
      if (before || after)
        this.clauses.push({ kind: after ? (before ? "keep" : "add") : "delete", members: group, proof });
      this.revision++;
    }
  }

  exclude(candidate: number, modes: number, proof: Proof): void {
    const lost = this.modes[candidate] & modes;
    if (lost === 0) return;
    if (lost === this.modes[candidate]) {
      this.onConflict([proof, this.why([candidate], ~lost)]);
      return;
    }
    this.modes[candidate] &= ~lost;
    for (let index = 0; index < 3; index++) if (lost & MODES[index]) this.exclusions[3 * candidate + index] = proof;
    this.revision++;
  }

  /** The proofs by which these candidates lost any of `modes`. */
  why(candidates: Group, modes: number): Proof {
    const proofs: Proof[] = [];
    for (const candidate of candidates) {
      const lost = modes & ~this.modes[candidate];
      for (let index = 0; index < 3; index++)
        if (lost & MODES[index]) proofs.push(this.exclusions[3 * candidate + index]);
    }
    return proofs.length === 1 ? proofs[0] : proofs;
  }

  propagate(): void {
    while (this.propagated !== this.revision) {
      this.propagated = this.revision;
      this.clauses = this.clauses.flatMap((clause) => this.reduce(clause) ?? []);
    }
  }

  /** What is left of a clause once the modes have taken in all they can. */
  private reduce(clause: EffectClause): EffectClause | undefined {
    const { kind, members } = clause;
    const mode = kind === "delete" ? DELETE : ADD;
    const able = this.able(members, mode);
    if (able.some((member) => this.modes[member] === mode)) return undefined;
    const proof = [clause.proof, this.why(members, mode)];
    if (kind === "keep") {
      const deleted = this.certain(members, DELETE);
      if (deleted) return this.reduce({ kind: "add", members, proof: [clause.proof, deleted] });
      if (able.length <= 1) for (const member of able.length ? able : members) this.exclude(member, DELETE, proof);
      return this.able(members, DELETE).length > 0 ? clause : undefined;
    }
    if (able.length === 0) this.onConflict(proof);
    if (able.length === 1) this.exclude(able[0], ~mode, proof);
    return able.length > 1 ? clause : undefined;
  }

  private able(group: Group, mode: number): number[] {
    return group.filter((member) => this.modes[member] & mode);
  }

  /** A proof that some member of the group has this mode. */
  private certain(group: Group, mode: typeof ADD | typeof DELETE): Proof | undefined {
    const member = group.find((candidate) => this.modes[candidate] === mode);
    if (member !== undefined) return this.why([member], ~mode);
    const kind = mode === ADD ? "add" : "delete";
    const clause = this.clauses.find((one) => one.kind === kind && within(this.able(one.members, mode), group));
    return clause && [clause.proof, this.why(clause.members, mode)];
  }
}

function within(part: Group, whole: Group): boolean {
  return part.every((member) => whole.includes(member));
}
