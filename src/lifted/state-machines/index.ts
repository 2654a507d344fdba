/**
 * For each kind of object, the states that one of them goes through and the actions that move it, as in LOCM
 * (Cresswell, McCluskey and West). LOCM finds them in plans. Here they come from a model's mutex groups.
 */
import type { Atom } from "../../core/atom.js";
import type { Domain, Problem } from "../../core/domain.js";
import { changesOf } from "./changes.js";
import { Groups, type Member } from "./groups.js";
import { type Kind, Kinds, namesOf } from "./kinds.js";
import { type Machine, machineOf } from "./machine.js";

export type { Move, ObjectState, StateTerm } from "./machine.js";

/** About a tenth of a second, since every report pays for it. */
const EFFORT = 150_000;

export interface StateMachine extends Machine {
  /** The types whose objects it describes, or the predicates that stand in for types. */
  readonly kinds: readonly string[];
}

/**
 * They hold in all that can be reached from `start`, or without one from any state in which each object is in at most
 * one of a machine's states. An object is in one state of each of its machines at once. `complete` is false if the
 * effort ran out, so that some may be missing.
 */
export function stateMachines(
  domain: Domain,
  start?: Pick<Problem, "objects" | "init">,
): { machines: StateMachine[]; complete: boolean } {
  const { objects = domain.constants, init = [] } = start ?? {};
  const changes = byPredicate(domain.actions.flatMap(changesOf), ({ atom }) => atom);
  const atoms = byPredicate(init, (atom) => atom);
  const kinds = new Kinds(domain, new Set(changes.keys()), objects, init);
  const effort = { left: EFFORT };
  const found = new Map<string, Machine & { kinds: Kind[] }>();
  for (const kind of kinds.all) {
    if (effort.left < 0) break;
    const members = domain.predicates.flatMap((predicate) =>
      predicate.parameters.flatMap((_, at): Member[] => {
        const [place, own] = [at + 1, changes.get(predicate.name) ?? []];
        const fitting = own.filter((change) => kinds.fits(kind, change, change.atom[place]));
        effort.left -= (1 + own.length) / 4;
        if (fitting.length === 0) return [];
        const atStart = (atoms.get(predicate.name) ?? [])
          .map((atom) => atom[place])
          .filter((one) => kind.objects.has(one));
        const member: Member = { predicate, place, events: [], atStart };
        for (const change of fitting) member.events.push({ change, member, subject: change.atom[place] });
        return [member];
      }),
    );
    const groups = new Groups(domain, members, effort);
    for (const group of groups.find()) {
      const [inside, events] = [group.flatMap(({ atStart }) => atStart), group.flatMap((member) => member.events)];
      const entered = inside.length > 0 || kind.objects.size === 0 || events.some(({ change }) => change.positive);
      effort.left -= events.length * kinds.all.length;
      if (!entered || effort.left < 0) continue;
      const machine = machineOf(group, groups, kinds, inside.length < kind.objects.size);
      const key = JSON.stringify(machine);
      found.set(key, { ...machine, kinds: [...(found.get(key)?.kinds ?? []), kind] });
    }
  }
  // With one state, there is nothing to tell.
  const machines = [...found.values()]
    .filter(({ moves }) => moves.some(({ from, to }) => from !== to))
    .map((machine) => ({ ...machine, kinds: namesOf(machine.kinds) }));
  return { machines, complete: effort.left >= 0 };
}

function byPredicate<Item>(items: readonly Item[], atomOf: (item: Item) => Atom): Map<string, Item[]> {
  const lists = new Map<string, Item[]>();
  for (const item of items) if (!lists.get(atomOf(item)[0])?.push(item)) lists.set(atomOf(item)[0], [item]);
  return lists;
}
