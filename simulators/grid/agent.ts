// Makes a game, a vocabulary's view of it and a player into an agent that `assay discover` can question.
import { agentFromWorld, type DiscoveryAgent, type World } from "agent-assay";
import { type Board, FLOOR, OUTSIDE, put, WALL } from "./board.js";
import { type Game, level } from "./game.js";
import type { Player } from "./players.js";
import { boardOf, cellNames, predicatesOf, type View } from "./vocabulary.js";

export interface GridOptions {
  /** The side of the levels that the agent demonstrates on, 5 or more. Default 6. It answers `reach` on any size. */
  readonly size?: number;
}

export function gridWorld(game: Game, view: View, player: Player, { size = 6 }: GridOptions = {}): World<Board> {
  return {
    start: (random) => level(game, size, random),
    objects: (board) => ({
      ...Object.fromEntries(cellNames(board.size).map((name) => [name, "cell"])),
      ...view.things,
    }),
    predicates: predicatesOf(game, view),
    sample: (facts, random) => boardOf(game, view, facts, random),
    agent: {
      play: player.play,
      pursue(board, facts) {
        const target = boardOf(game, view, facts, () => 0);
        return target ? player.pursue(board, target) : [];
      },
    },
    draw(board) {
      const held = board.bag.at(-1);
      const [symbol, words] = held ? [held.toLowerCase(), `player with ${game.legend[held]}`] : ["@", "player"];
      const { cells } = board.player === OUTSIDE ? board : put(board, board.player, symbol);
      const side = board.size;
      return {
        rows: Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side)),
        legend: { [FLOOR]: "floor", [WALL]: "wall", [symbol]: words, ...game.legend },
        places: Object.fromEntries(
          cellNames(side).map((name, cell) => [name, [Math.floor(cell / side), cell % side] as const]),
        ),
      };
    },
  };
}

export function gridAgent(game: Game, view: View, player: Player, options?: GridOptions): DiscoveryAgent {
  return agentFromWorld(gridWorld(game, view, player, options));
}
