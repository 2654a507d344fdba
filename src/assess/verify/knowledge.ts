import type { Domain } from "../../core/domain.js";
import type { Verification } from "../../formats/verification.js";
import type { OpenAction } from "../strategy/focus.js";

export type { OpenAction };

/** What is known of an agent, from which a verdict can be drawn. */
export interface Knowledge {
  /** The most likely model. */
  readonly domain: Domain;
  readonly status: Verification["modelStatus"];
  /** A model whose plans all run on the agent as predicted. */
  readonly safe?: Domain;
  /** One for every action that the agent has. */
  readonly bounds?: readonly OpenAction[];
  /** Whether the agent has ended an episode. No model says when it does, so any plan may be cut short. */
  readonly episodic?: boolean;
}
