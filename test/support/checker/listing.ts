/**
 * Lists every model that fits some runs. It tries each joint choice of effects, which fixes the states inside a plan,
 * and then each precondition against those states. Nothing is inferred.
 */
import type { Run } from "./result.js";
import { allows, allSigns, type Schema, type Signs, valueAfter } from "./schema.js";
import { type Tried, type Walk, waysOf } from "./walks.js";

/** Each of these preconditions with each of these effects is a model of the action, in some model of all that fits. */
export interface Block {
  readonly preconditions: readonly Signs[];
  readonly effects: Set<Signs>;
}

/** By action. If no model fits, no action has a block. */
export type Listing = ReadonlyMap<string, readonly Block[]>;

/** A run over numbered atoms. Those that no step names are left out. */
interface Replay {
  readonly before: readonly boolean[];
  readonly after: readonly boolean[];
  readonly steps: readonly {
    readonly action: number;
    readonly equal: number;
    readonly groups: readonly { readonly atom: number; readonly mask: number }[];
  }[];
}

/** The candidates that held before every step of an action, and those that held before some. */
interface Held {
  always: number;
  ever: number;
}

export function listModels(
  schemas: readonly Schema[],
  runs: readonly Run[],
  positivePreconditions = false,
  walks: readonly Walk[] = [],
): Listing {
  const blocks = schemas.map(() => new Map<string, Block>());
  const replays = runs.map((run) => replayOf(schemas, run));
  const explaining = schemas.map((schema) => {
    const failures = runs.flatMap(({ failed, after }) =>
      failed?.[0] === schema.name ? schema.situationOf(failed, after) : [],
    );
    const values = [...new Set(failures.map((one) => one.values))];
    const assumedAway = positivePreconditions ? (1 << schema.atoms.length) - 1 : 0;
    return allSigns(schema.candidates.length).filter(
      (one) => (one.minus & assumedAway) === 0 && !values.some((failure) => allows(one, failure)),
    );
  });
  const tables = schemas.map(({ atoms }) => allSigns(atoms.length));
  const ways = waysOf(schemas, walks);
  const keep = (effects: readonly Signs[], walked: readonly Tried[]): void => {
    const held = schemas.map(() => ({ always: -1, ever: 0 }));
    for (const replay of replays) fits(replay as Replay, effects, held);
    const failures = schemas.map((): number[] => []);
    for (const { action, values, failed } of walked) {
      if (failed) failures[action].push(values);
      else held[action] = { always: held[action].always & values, ever: held[action].ever | values };
    }
    const found = held.map(({ always, ever }, action) => {
      const key = `${always} ${ever} ${failures[action]}`;
      const block = blocks[action].get(key) ?? {
        preconditions: explaining[action].filter(
          (one) =>
            (one.plus & ~always) === 0 &&
            (one.minus & ever) === 0 &&
            !failures[action].some((values) => allows(one, values)),
        ),
        effects: new Set<Signs>(),
      };
      blocks[action].set(key, block);
      return block;
    });
    if (found.every(({ preconditions }) => preconditions.length > 0))
      for (const [action, block] of found.entries()) block.effects.add(effects[action]);
  };
  if (replays.every((replay) => replay !== undefined)) {
    // A run is tried as soon as each of its actions has an effect.
    const due = schemas.map((_, at) =>
      replays.filter(({ steps }) => Math.max(...steps.map((one) => one.action)) === at),
    );
    const choose = (chosen: readonly Signs[]): void => {
      if (chosen.length === schemas.length) for (const walked of ways(chosen)) keep(chosen, walked);
      for (const effect of tables[chosen.length] ?? []) {
        const effects = [...chosen, effect];
        if (due[chosen.length].every((replay) => fits(replay, effects))) choose(effects);
      }
    };
    choose([]);
  }
  return new Map(
    schemas.map(({ name }, at) => [name, [...blocks[at].values()].filter(({ effects }) => effects.size > 0)]),
  );
}

export function sizeOf(blocks: readonly Block[]): number {
  return blocks.reduce((sum, { preconditions, effects }) => sum + preconditions.length * effects.size, 0);
}

/** Undefined if an atom changed that no step names. */
function replayOf(schemas: readonly Schema[], { before, steps, after }: Run): Replay | undefined {
  const numbers = new Map<string, number>();
  const numberOf = (atom: string): number => numbers.get(atom) ?? numbers.set(atom, numbers.size).size - 1;
  const numbered = steps.map((step) => {
    const action = schemas.findIndex(({ name }) => name === step[0]);
    const { groups, equal } = schemas[action].ground(step);
    return { action, equal, groups: groups.map(({ atom, mask }) => ({ atom: numberOf(atom), mask })) };
  });
  if ([...before, ...after].some((atom) => before.has(atom) !== after.has(atom) && !numbers.has(atom)))
    return undefined;
  const atoms = [...numbers.keys()];
  return {
    before: atoms.map((atom) => before.has(atom)),
    after: atoms.map((atom) => after.has(atom)),
    steps: numbered,
  };
}

/** Whether these effects lead to the state that was seen. It notes in `held` what was true on the way. */
function fits({ before, after, steps }: Replay, effects: readonly Signs[], held?: readonly Held[]): boolean {
  const state = before.slice();
  for (const { action, equal, groups } of steps) {
    let values = equal;
    for (const { atom, mask } of groups) {
      if (state[atom]) values |= mask;
      state[atom] = valueAfter(effects[action], mask, state[atom]);
    }
    if (!held) continue;
    held[action].always &= values;
    held[action].ever |= values;
  }
  return state.every((value, atom) => value === after[atom]);
}
