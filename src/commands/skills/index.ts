/** `agent-assay/skills`. Programs depend on all of it, so nothing here may be removed or narrowed. */
export type { Skills } from "../../formats/skills.js";
export type { Demonstration, Environment, FeatureState, Task } from "../../skills/environment.js";
export { type LearnSkillsOptions, learnSkills } from "./learn.js";
export { type MakeOptions, makeDemonstrations, makeTasks } from "./make.js";
export { type Solution, type SolveTasksOptions, solveTasks } from "./solve.js";
