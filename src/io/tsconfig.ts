import { dirname, resolve } from "node:path";
import { getTsconfig } from "get-tsconfig";

/**
 * The environment in which to load a TypeScript `module`. By itself, tsx takes the working directory's tsconfig.json, and
 * modules have come to rely on that. So the module's own takes its place only where it says how to find imports.
 */
export function typescriptEnvironment(module: string): Record<string, string> {
  const own = /\.[cm]?tsx?$/.test(module) && configWithPaths(dirname(resolve(module)));
  return { ...(own && { TSX_TSCONFIG_PATH: own }), ...(process.env as Record<string, string>) };
}

function configWithPaths(folder: string): string | undefined {
  try {
    const found = getTsconfig(folder);
    const { paths, baseUrl } = found?.config.compilerOptions ?? {};
    return paths || baseUrl ? found?.path : undefined;
  } catch {
    // One that cannot be read may merely lie above the module. If the module needs it, its import names what is missing.
    return undefined;
  }
}
