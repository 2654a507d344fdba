// Fails on an import that runs against the arrows of docs/architecture.md, reaches into a model class, or closes a cycle.
// Imports of types and dynamic imports count like any other.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import ts from "typescript";

const below = {
  core: [],
  pddl: ["core"],
  traces: ["core", "pddl", "io"],
  lifted: ["core"],
  formats: ["core"],
  evidence: ["core", "lifted", "formats", "pddl", "agents"],
  planning: ["core", "lifted"],
  io: ["core", "formats"],
  agents: ["core", "lifted", "formats", "io"],
  mcp: ["core", "agents"],
  assess: ["core", "lifted", "formats", "evidence", "planning", "agents"],
  folder: ["core", "lifted", "formats", "io", "pddl", "traces", "agents", "assess"],
  report: ["core", "lifted", "formats", "pddl", "traces", "evidence", "agents", "assess", "folder"],
  skills: ["core", "lifted", "formats", "io", "pddl", "traces", "planning", "agents", "assess", "folder"],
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
    "mcp",
    "skills",
  ],
  llm: ["core", "lifted", "formats", "io", "pddl", "planning", "agents", "folder", "report", "commands"],
  cli: ["core", "lifted", "formats", "folder", "commands", "llm"],
  "index.ts": ["core", "lifted", "formats", "agents", "assess", "commands"],
};
const pure = new Set(["core", "lifted", "formats", "evidence", "planning", "assess"]);

/**
 * Each subfolder of `evidence` is a model class, whose strategies are in the subfolder of `assess` of the same name.
 * But `rules`, the inducer, and `likelihood`, which weighs imperfect traces, belong to no class.
 */
const classes = readdirSync("src/evidence", { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !["rules", "likelihood"].includes(entry.name))
  .map(({ name }) => name);

const layerOf = (path) => path.split("/")[1];
const classOf = (path) =>
  classes.find((name) => path.startsWith(`src/evidence/${name}/`) || path.startsWith(`src/assess/${name}/`));

/** `ts.preProcessFile` would be shorter, but misses `export * as name from`. */
function specifiersIn(node, found = []) {
  const dynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  const literal = dynamic
    ? node.arguments[0]
    : ts.isImportTypeNode(node)
      ? node.argument.literal
      : node.moduleSpecifier;
  if (literal && ts.isStringLiteralLike(literal)) found.push(literal.text);
  ts.forEachChild(node, (child) => void specifiersIn(child, found));
  return found;
}

function importsOf(file) {
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
  return specifiersIn(source).map((specifier) => ({
    file,
    specifier,
    // A package has none.
    target: specifier.startsWith(".") ? join(dirname(file), specifier).replace(/\.js$/, ".ts") : undefined,
  }));
}

function fault({ file, specifier, target }) {
  const layer = layerOf(file);
  if (!Object.hasOwn(below, layer)) return `${layer} is not a known layer`;
  if (specifier.startsWith("node:")) return pure.has(layer) ? `${layer} does no I/O` : undefined;
  if (!target) return undefined;
  const [other, modelClass] = [layerOf(target), classOf(target)];
  if (other !== layer && !below[layer].includes(other)) return `${layer} may not import ${other}`;
  if (pure.has(layer) && other === "agents" && !/(agent|exchange)\.ts$/.test(target)) {
    return `${layer} sees an agent only through its interface`;
  }
  const entry = `src/assess/${modelClass}/index.ts`;
  if (modelClass && modelClass !== classOf(file) && target !== entry) {
    return `${modelClass} is imported from outside only through ${entry}`;
  }
  return undefined;
}

/**
 * The two entries of one folder that an import connects: from `a/b/c.ts` to `a/d.ts`, they are `a/b` and `a/d.ts`.
 * Any cycle of files or of folders is a cycle of such entries, in the deepest folder that holds all of it.
 */
function siblings({ file, target }) {
  const [from, to] = [file.split("/"), target.split("/")];
  const depth = from.findIndex((name, at) => name !== to[at]) + 1;
  return [from, to].map((names) => names.slice(0, depth).join("/"));
}

/** Depth-first search. Each cycle is a list of edges, with the imports that make each edge. */
function cyclesOf(imports) {
  const graph = new Map();
  for (const one of imports.filter(({ target }) => target)) {
    const [from, to] = siblings(one);
    const edges = graph.get(from) ?? new Map();
    graph.set(from, edges.set(to, [...(edges.get(to) ?? []), one]));
  }
  const cycles = [];
  const visited = new Set();
  function visit(from, path) {
    const start = path.findIndex((edge) => edge.from === from);
    if (start >= 0) cycles.push(path.slice(start));
    if (visited.has(from)) return;
    visited.add(from);
    for (const [to, causes] of graph.get(from) ?? []) visit(to, [...path, { from, causes }]);
  }
  for (const from of graph.keys()) visit(from, []);
  return cycles;
}

function cycleText(edges) {
  const causes = edges.map(({ causes: [{ file, specifier }, ...more] }) => {
    return `  ${file} imports ${specifier}${more.length > 0 ? ` (and ${more.length} more)` : ""}`;
  });
  return [`A cycle: ${[...edges, edges[0]].map(({ from }) => from).join(" -> ")}`, ...causes].join("\n");
}

const imports = ts.sys.readDirectory("src", [".ts"]).flatMap(importsOf);
const problems = [
  ...imports.filter(fault).map((one) => `${one.file}: imports ${one.specifier}, but ${fault(one)}`),
  ...cyclesOf(imports).map(cycleText),
];
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
