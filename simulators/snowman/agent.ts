// The search agent. The default export is a factory, which takes the size of the levels.
import type { DiscoveryAgent } from "agent-assay";
import { type GridOptions, gridAgent } from "../grid/agent.js";
import { searcher } from "../grid/players.js";
import { game } from "./game.js";
import { view } from "./view.js";

export default function searchAgent(options?: GridOptions): DiscoveryAgent {
  return gridAgent(game, view, searcher(game), options);
}
