/** Lets an agent module import `agent-assay` where only the command is installed, as after `npm install -g`. */
import Module, { register } from "node:module";
import { fileURLToPath } from "node:url";
import { EXTENSION } from "../../io/typescript.js";

const ENTRY_POINTS = new Map(
  ["", "/llm", "/mcp", "/commands/skills"].map((path) => [
    `agent-assay${path.replace("/commands", "")}`,
    new URL(`../..${path}/index${EXTENSION}`, import.meta.url).href,
  ]),
);

const HOOK = `const entryPoints = new Map(${JSON.stringify([...ENTRY_POINTS])});
export const resolve = (specifier, context, next) =>
  next(specifier, context).catch((error) =>
    entryPoints.has(specifier) ? next(entryPoints.get(specifier), context) : Promise.reject(error),
  );`;

/** A copy that the module's own project has installed comes first. */
export function offerOwnPackage(): void {
  register(`data:text/javascript,${encodeURIComponent(HOOK)}`);
  // TypeScript outside a "type": "module" package becomes CommonJS, for which Node 20 has no public hook.
  const loader = Module as unknown as { _resolveFilename(request: string, ...rest: unknown[]): string };
  const resolve = loader._resolveFilename.bind(Module);
  loader._resolveFilename = (request, ...rest) => {
    try {
      return resolve(request, ...rest);
    } catch (error) {
      const own = ENTRY_POINTS.get(request);
      if (own === undefined) throw error;
      return resolve(fileURLToPath(own), ...rest);
    }
  };
}
