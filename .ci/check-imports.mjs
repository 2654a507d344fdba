// Fails on an import that runs against the arrows of docs/architecture.md.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";

const below = {
  core: [],
  pddl: ["core"],
  traces: ["core", "pddl"],
  lifted: ["core"],
  formats: ["core"],
  evidence: ["core", "lifted", "formats", "agents"],
  planning: ["core", "lifted"],
  io: ["core", "formats"],
  agents: ["core", "lifted", "formats", "io"],
  assess: ["core", "lifted", "formats", "evidence", "planning", "agents"],
  folder: ["core", "lifted", "formats", "io", "pddl", "traces", "agents", "assess"],
  report: ["core", "lifted", "formats", "pddl", "traces", "evidence", "agents", "assess", "folder"],
  commands: [
    "core",
    "lifted",
    "formats",
    "pddl",
    "traces",
    "evidence",
    "planning",
    "agents",
    "assess",
    "io",
    "folder",
    "report",
  ],
  llm: ["core", "lifted", "formats", "io", "pddl", "planning", "agents", "folder", "report", "commands"],
  cli: ["core", "lifted", "formats", "folder", "commands", "llm"],
  "index.ts": ["core", "lifted", "formats", "agents", "assess", "commands"],
};
const pure = new Set(["core", "evidence", "assess"]);

const layerOf = (path) => relative("src", path).split(sep)[0];

function fault(file, specifier) {
  const layer = layerOf(file);
  if (!Object.hasOwn(below, layer)) return `${layer} is not a known layer`;
  if (specifier.startsWith("node:")) return pure.has(layer) ? `${layer} does no I/O` : undefined;
  if (!specifier.startsWith(".")) return undefined;
  const path = join(dirname(file), specifier);
  const target = layerOf(path);
  if (layer === "assess" && target === "agents" && !/(agent|exchange)\.js$/.test(path)) {
    return "a strategy sees an agent only through its interface";
  }
  return target === layer || below[layer].includes(target) ? undefined : `${layer} may not import ${target}`;
}

for (const name of readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"))) {
  const file = join("src", name);
  for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
    const problem = fault(file, fileName);
    if (problem) {
      console.error(`${file}: imports ${fileName}, but ${problem}`);
      process.exitCode = 1;
    }
  }
}
