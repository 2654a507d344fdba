/**
 * How well a model predicts single abstract steps. The truth comes from pressing keys in the game, and from asking
 * the agent whether it takes each step so found. No model has a part in it.
 */
import { gridWorld } from "../../simulators/grid/agent.js";
import { type Board, cellsWith, DIRECTIONS, neighbours, press } from "../../simulators/grid/board.js";
import { level } from "../../simulators/grid/game.js";
import { searcher } from "../../simulators/grid/players.js";
import { walkTo } from "../../simulators/grid/search.js";
import { type Atom, atomKey } from "../../src/core/atom.js";
import type { Model } from "../../src/core/model.js";
import { type Random, shuffled } from "../../src/core/random.js";
import { predictions, signed } from "./predictions.js";
import type { Subject } from "./runs.js";

export interface Levels {
  readonly size: number;
  readonly levels: number;
}

export interface Tally {
  actual: number;
  predicted: number;
  both: number;
}

/** Of each level, this many states from play, and as many beside things, where more than walking can happen. */
const STATES = 25;
const { signal } = new AbortController();

/** The sums are over all the models. `rare` leaves out the steps in which the player only walks. */
export async function scoreSteps(subject: Subject, models: readonly Model[], { size, levels }: Levels, random: Random) {
  const [all, rare] = [0, 1].map((): Tally => ({ actual: 0, predicted: 0, both: 0 }));
  const { objectsOf, observe } = observer(subject);
  const agent = subject.agent({ size });
  let states = 0;
  for (const board of Array.from({ length: levels }, () => statesOf(subject, size, random)).flat()) {
    const [objects, from] = [objectsOf(board), observe(board)];
    const actual = new Set<string>();
    for (const to of nextBoards(subject, board).map(observe)) {
      const { reached, trace } = await agent.reach({ objects, from, to }, { signal });
      if (reached && trace.length === 2) actual.add(change(from, to));
    }
    states++;
    for (const predicted of models.map((model) => predictions(model, objects, from))) {
      for (const step of new Set([...actual, ...predicted])) {
        for (const tally of isWalk(step) ? [all] : [all, rare]) {
          tally.actual += Number(actual.has(step));
          tally.predicted += Number(predicted.has(step));
          tally.both += Number(actual.has(step) && predicted.has(step));
        }
      }
    }
  }
  return { states: states * models.length, all, rare };
}

const isWalk = (step: string): boolean => step.split(",").every((fact) => /^[+-](player-at|clear) /.test(fact));

function observer({ game, view }: Subject) {
  const world = gridWorld(game, view, searcher(game));
  const observe = (board: Board): Atom[] =>
    Object.entries(world.predicates).flatMap(([name, evaluator]) => {
      if ("all" in evaluator) return evaluator.all(board).map((args) => [name, ...args]);
      const named = Object.entries(world.objects(board));
      const tuples = evaluator.types.reduce<string[][]>(
        (heads, wanted) =>
          heads.flatMap((head) => named.filter(([, type]) => type === wanted).map(([object]) => [...head, object])),
        [[]],
      );
      return tuples.filter((args) => evaluator.holds(board, ...args)).map((args) => [name, ...args]);
    });
  return { objectsOf: world.objects, observe };
}

function statesOf({ game }: Subject, size: number, random: Random): Board[] {
  const start = level(game, size, random);
  const played = [start, ...searcher(game).play(start, random)];
  const layouts = new Map(played.map((board) => [board.cells + board.bag, board]));
  const beside = [...layouts.values()].flatMap((board) =>
    cellsWith(board, Object.keys(game.legend).join(""))
      .flatMap((thing) => neighbours(size, thing))
      .flatMap((cell) => walkTo(game, board, cell)?.board ?? []),
  );
  // The moments before something happens are always among them.
  const eventful = played.filter(
    (board, at) => at + 1 < played.length && played[at + 1].cells + played[at + 1].bag !== board.cells + board.bag,
  );
  const all = [...shuffled(random, played).slice(0, STATES), ...shuffled(random, beside).slice(0, STATES), ...eventful];
  return [...new Map(all.map((board) => [identity(board), board])).values()];
}

const identity = ({ cells, bag, player }: Board): string => `${cells} ${bag} ${player}`;

/** Whichever way the player faces, each key is pressed. */
function nextBoards({ game }: Subject, board: Board): Board[] {
  const after = DIRECTIONS.flatMap((facing) =>
    [...DIRECTIONS, "use" as const].map((key) => press(game, { ...board, facing }, key)),
  );
  return after.filter((next) => identity(next) !== identity(board));
}

function change(before: readonly Atom[], after: readonly Atom[]): string {
  const [was, is] = [before, after].map((state) => new Set(state.map(atomKey)));
  return signed(
    [...is].filter((key) => !was.has(key)),
    [...was].filter((key) => !is.has(key)),
  );
}
