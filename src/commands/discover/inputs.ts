/** Reads and checks everything that `discover` is given, before any query is paid for. */
import { existsSync } from "node:fs";
import type { DiscoveryAgent } from "../../agents/agent.js";
import type { DiscoverySource } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Inputs } from "../../folder/write.js";
import { importTypeScript } from "../../io/typescript.js";
import { loadPddl, loadSource, readVocabulary, writeVocabulary } from "../../pddl/index.js";
import { bundledGame, type Game } from "../bundled.js";
import type { DiscoverOptions } from "./options.js";

export interface DiscoveryTask {
  /** Without actions. */
  readonly vocabulary: Vocabulary;
  readonly agent: DiscoverySource;
  readonly inputs: Inputs;
}

interface GameModule {
  default(options: { size?: number }): DiscoveryAgent;
}

export async function readDiscoveryTask(options: DiscoverOptions): Promise<DiscoveryTask> {
  const game = bundledGame(options.vocabulary);
  const source = await loadPddl(game?.vocabulary ?? options.vocabulary, options.onWarning);
  const declared = readVocabulary(source);
  if (declared.predicates.length === 0)
    throw new InputError(`${source.name}: declares no predicates, so there are no words for a capability`);
  if (declared.actions.length > 0)
    options.onWarning?.(
      `${source.name}: its actions are ignored, since discover finds its own; learn asks for named ones`,
    );
  const vocabulary = { ...declared, actions: [] };
  const glossaryPath = options.glossary ?? game?.glossary;
  const glossary = glossaryPath === undefined ? undefined : await loadSource(glossaryPath);
  if (glossary) (await import("../../report/words/glossary.js")).checkGlossary(glossary, vocabulary);
  const inputs = { vocabulary: writeVocabulary(vocabulary), problems: [], glossary: glossary?.text, traces: [] };
  return { vocabulary, agent: await agentOf(options, game), inputs };
}

async function agentOf(
  { vocabulary, agent, rules, size }: DiscoverOptions,
  game: Game | undefined,
): Promise<DiscoverySource> {
  if ((agent || !game) && (rules || size !== undefined))
    throw new InputError(`--${rules ? "rules" : "size"} is for the agent of a bundled game, and not for your own`);
  if (agent && "pddl" in agent)
    throw new InputError("--agent-pddl simulates an agent whose actions have names; assess that one with assay learn");
  if (agent) return agent;
  if (!game) throw new InputError("there is no agent: name yours with --agent-cmd, --agent-url or --agent-module");
  if (rules && !existsSync(game.ruleAgent)) throw new InputError(`--rules: ${vocabulary} has no rule-based agent`);
  const module = await importTypeScript<GameModule>(rules ? game.ruleAgent : game.searchAgent);
  return module.default({ size });
}
