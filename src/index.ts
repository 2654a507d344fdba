/** The public interface. Programs depend on all of it, so nothing here may be removed or narrowed. */
export { type Agent, type Answer, type DiscoveryAgent, type Query, Refusal } from "./agents/agent.js";
export { agentFromSimulator, type Simulator } from "./agents/from-simulator.js";
export { agentFromWorld, type World } from "./agents/from-world.js";
export type { Capability, Claim } from "./assess/assessment.js";
export { type DiffOptions, diff } from "./commands/diff.js";
export { type InitOptions, init } from "./commands/init.js";
export type { LearnOptions, Progress } from "./commands/learn/options.js";
export { type Assessment, learn } from "./commands/learn.js";
export { type PlanOptions, type PlanResult, plan } from "./commands/plan.js";
export { type ReportOptions, type Reports, report } from "./commands/report.js";
export { type ValidateOptions, type Validation, validate } from "./commands/validate.js";
export type { ModelDiff } from "./core/diff.js";
export { AgentError, InputError } from "./core/errors.js";
