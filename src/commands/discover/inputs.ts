/** Reads and checks everything that `discover` is given, before any query is paid for. */
import { existsSync } from "node:fs";
import type { DiscoveryAgent } from "../../agents/agent.js";
import type { DiscoverySource } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Inputs } from "../../folder/write.js";
import { importTypeScript } from "../../io/typescript.js";
import { loadPddl, loadSource, readVocabulary, writeVocabulary } from "../../pddl/index.js";
import { type BundledEnvironment, bundledEnvironment, bundledGame, type Game } from "../bundled.js";
import type { DiscoverOptions } from "./options.js";
import type { SkilledAgent } from "./skills.js";

export interface DiscoveryTask {
  /** Without actions. */
  readonly vocabulary: Vocabulary;
  readonly agent: DiscoverySource;
  readonly inputs: Inputs;
  /** Only for learned skills. */
  readonly findings?: SkilledAgent["findings"];
}

interface GameModule {
  default(options: { size?: number }): DiscoveryAgent;
}

export async function readDiscoveryTask(options: DiscoverOptions): Promise<DiscoveryTask> {
  if (options.skills !== undefined) return readSkillsTask(options, bundledEnvironment(options.vocabulary));
  const game = bundledGame(options.vocabulary);
  if (game && "module" in game) return readSkillsTask(options, game);
  if (/\.[cm]?[jt]s$/.test(options.vocabulary))
    throw new InputError(
      `${options.vocabulary}: expected a PDDL vocabulary; for an environment, name its skills with --skills`,
    );
  const source = await loadPddl(game?.vocabulary ?? options.vocabulary, options.onWarning);
  const declared = readVocabulary(source);
  if (declared.predicates.length === 0)
    throw new InputError(`${source.name}: declares no predicates, so there are no words for a capability`);
  if (declared.actions.length > 0)
    options.onWarning?.(
      `${source.name}: its actions are ignored, since discover finds its own; learn asks for named ones`,
    );
  const vocabulary = { ...declared, actions: [] };
  const inputs = await inputsOf(vocabulary, options.glossary ?? game?.glossary);
  return { vocabulary, agent: await agentOf(options, game), inputs };
}

async function readSkillsTask(
  options: DiscoverOptions,
  bundle: BundledEnvironment | undefined,
): Promise<DiscoveryTask> {
  if (options.agent) throw new InputError(`${options.vocabulary}: its learned skills are the agent, so name no other`);
  if (options.rules || options.size !== undefined)
    throw new InputError(`--${options.rules ? "rules" : "size"} is for a grid game, and not for learned skills`);
  const skilled = await (await import("./skills.js")).skilledAgent(options);
  return { ...skilled, inputs: await inputsOf(skilled.vocabulary, options.glossary ?? bundle?.glossary) };
}

async function inputsOf(vocabulary: Vocabulary, glossaryPath: string | undefined): Promise<Inputs> {
  const glossary = glossaryPath === undefined ? undefined : await loadSource(glossaryPath);
  if (glossary) (await import("../../report/words/glossary.js")).checkGlossary(glossary, vocabulary);
  return { vocabulary: writeVocabulary(vocabulary), problems: [], glossary: glossary?.text, traces: [] };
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
