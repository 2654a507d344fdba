export { loadPddl } from "./comments.js";
export { propertyText, readProperties } from "./constraints.js";
export { readDomain, readVocabulary } from "./domain.js";
export { readPlan } from "./plan.js";
export { lacksInit, RESET_MARK, readProblem, refuseConstraints, withInit } from "./problem.js";
export { readRule } from "./rule.js";
export { loadSource, type Source } from "./source.js";
export { type DomainNotes, writeDomain, writeModel, writeVocabulary } from "./write.js";
