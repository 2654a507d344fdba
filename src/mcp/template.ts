/** The files that `assay init --mcp` writes. A server's words are not trusted: they become names, strings or comments. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Tool } from "@modelcontextprotocol/client";
import { AgentFault } from "../agents/transports/in-process.js";
import { AgentError } from "../core/errors.js";
import { printable } from "../core/text.js";
import { McpConnection } from "./connection.js";
import { type Shape, shapeOf } from "./schema.js";
import { checkServer, type McpServer } from "./server.js";

/** A type of the vocabulary, with its sample objects and the JSON value of each. */
interface Kind {
  readonly type: string;
  readonly samples: ReadonlyMap<string, unknown>;
}

interface Action {
  readonly name: string;
  readonly tool: Tool;
  /** One for each required argument. */
  readonly parameters: readonly { readonly name: string; readonly argument: string; readonly kind: Kind }[];
}

export interface Template {
  readonly vocabulary: string;
  readonly problem: string;
  readonly adapter: string;
}

const kind = (type: string, samples: Record<string, unknown>): Kind => ({
  type,
  samples: new Map(Object.entries(samples)),
});
const TEXT = kind("text", { alpha: "alpha", beta: "beta" });
const AMOUNT = kind("amount", { one: 1, two: 2 });
/** Arguments of one JSON type share a type, since nothing tells whether `source` and `path` name the same things. */
const KINDS = new Map([
  ["number", AMOUNT],
  ["integer", AMOUNT],
  ["boolean", kind("flag", { yes: true, no: false })],
]);
/** Words that PDDL keeps for itself. */
const KEYWORDS = ["object", "number", "either", "and", "or", "not", "imply", "exists", "forall", "when"];

/** Lists the tools of a server, and calls none. */
export async function templateFor(server: McpServer, seconds: number, signal?: AbortSignal): Promise<Template> {
  checkServer(server);
  const connection = new McpConnection(server);
  try {
    const late = async (): Promise<never> => {
      await sleep(Math.min(1000 * seconds, 2 ** 31 - 1), undefined, { signal, ref: false });
      throw new AgentError(
        `the MCP server did not list its tools within ${seconds} s. If it is slow, raise --timeout${connection.log}`,
      );
    };
    const tools = await Promise.race([connection.tools(), late()]);
    if (tools.length === 0) throw new AgentError("the MCP server has no tools");
    return templateOf(server, nameOf(connection.name ?? "", "server"), tools);
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof AgentFault ? new AgentError(error.message) : error;
  } finally {
    await connection.close();
  }
}

function templateOf(server: McpServer, domain: string, tools: readonly Tool[]): Template {
  const actions = actionsOf(tools);
  const kinds = [...new Set([TEXT, ...actions.flatMap(({ parameters }) => parameters.map((one) => one.kind))])];
  return {
    vocabulary: vocabularyText(domain, kinds, actions),
    problem: problemText(domain, kinds),
    adapter: adapterText(server, kinds, actions),
  };
}

/** A name that any PDDL reader takes. */
function nameOf(text: string, otherwise: string): string {
  const words =
    text
      .replace(/([a-z0-9])([A-Z])/g, "$1-$2")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = words.join("-");
  return /^[a-z]/.test(name) ? name : [otherwise, ...words].join("-");
}

/** Gives each name once: `a`, and then `a-2`. */
function namer(reserved: readonly string[] = []): (wanted: string) => string {
  const taken = new Set(reserved);
  return (wanted) => {
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
    taken.add(name);
    return name;
  };
}

function actionsOf(tools: readonly Tool[]): Action[] {
  const fixed = [TEXT, ...KINDS.values()];
  const actionName = namer(KEYWORDS);
  const typeName = namer([...KEYWORDS, ...fixed.map(({ type }) => type)]);
  const objectName = namer([...KEYWORDS, ...fixed.flatMap(({ samples }) => [...samples.keys()])]);
  const made = new Map<string, Kind>();

  function kindOf(name: string, { type, choices }: Shape): Kind {
    const listed = choices.length > 0;
    const values = listed ? choices : type === "array" ? [[]] : type === "object" ? [{}] : undefined;
    if (!values) return KINDS.get(type) ?? TEXT;
    const key = JSON.stringify([name, values]);
    const sampleName = (value: unknown): string => objectName(listed ? nameOf(String(value), name) : `sample-${name}`);
    if (!made.has(key))
      made.set(key, { type: typeName(name), samples: new Map(values.map((value) => [sampleName(value), value])) });
    return made.get(key) as Kind;
  }

  return tools.map((tool) => {
    const { required = [], properties = {} } = tool.inputSchema;
    const parameterName = namer();
    const parameters = [...new Set(required)].map((argument) => {
      const name = nameOf(argument, "argument");
      return {
        name: parameterName(name),
        argument,
        kind: kindOf(name, shapeOf(properties[argument], tool.inputSchema)),
      };
    });
    return { name: actionName(nameOf(tool.name, "tool")), tool, parameters };
  });
}

function vocabularyText(domain: string, kinds: readonly Kind[], actions: readonly Action[]): string {
  const lines = actions.map(({ name, parameters }) => {
    const typed = parameters.map((one) => `?${one.name} - ${one.kind.type}`);
    return `  (:action ${name} :parameters (${typed.join(" ")}))`;
  });
  return `; An action for each tool. Delete those that must not be called. Finer types, such as path, save queries.
(define (domain ${domain})
  (:requirements :typing)
  (:types ${kinds.map(({ type }) => type).join(" ")})
  ; The facts that observe gives, in agent.ts. Replace this example.
  (:predicates (present ?x - text))
${lines.join("\n")}
)
`;
}

function problemText(domain: string, kinds: readonly Kind[]): string {
  const lines = kinds.map(({ type, samples }) => `    ${[...samples.keys()].join(" ")} - ${type}`);
  return `; The objects that tools are called with. Replace these samples. The initial state is the one that reset leads to.
(define (problem samples)
  (:domain ${domain})
  (:objects
${lines.join("\n")})
  (:goal (and)))
`;
}

const literal = (value: unknown): string => printable(JSON.stringify(value));
const keyOf = (name: string): string =>
  name === "__proto__" ? `[${literal(name)}]` : /^[a-z_]\w*$/i.test(name) ? name : literal(name);

/** A header's value is often a secret, so the adapter reads it from the environment. */
export const variableFor = (header: string): string => `MCP_${header.toUpperCase().replace(/\W/g, "_")}`;

function serverText(server: McpServer): string {
  if (!("url" in server))
    return `{ command: ${literal(server.command)}, args: [${server.args?.map(literal).join(", ")}], env: {} }`;
  const headers = Object.keys(server.headers ?? {}).map(
    (name) => `${keyOf(name)}: process.env.${variableFor(name)} ?? ""`,
  );
  return `{ url: ${literal(server.url)}, headers: {${headers.length > 0 ? ` ${headers.join(", ")} ` : ""}} }`;
}

function actionText({ name, tool, parameters }: Action): string {
  const summary = printable(
    (tool.description ?? tool.title ?? "")
      .split(/(?<=\.)\s/)[0]
      .replace(/\s+/g, " ")
      .trim(),
  );
  const optional = Object.keys(tool.inputSchema.properties ?? {}).filter(
    (one) => !parameters.some(({ argument }) => argument === one),
  );
  const comment = [summary.slice(0, 110), optional.length > 0 ? `Optional: ${optional.map(keyOf).join(", ")}` : ""];
  // With a sign in front, no argument's name is a word of JavaScript.
  const variable = (parameter: string): string => `$${parameter.replaceAll("-", "_")}`;
  const fields = parameters.map((one) => ` ${keyOf(one.argument)}: value(${variable(one.name)})`).join(",");
  const call = `{ tool: ${literal(tool.name)}, arguments: {${fields && `${fields} `}} }`;
  return [
    ...comment.filter(Boolean).map((line) => `    // ${line}`),
    `    ${keyOf(name)}: (${parameters.map((one) => variable(one.name)).join(", ")}) => (${call}),`,
  ].join("\n");
}

function adapterText(server: McpServer, kinds: readonly Kind[], actions: readonly Action[]): string {
  const values = kinds.flatMap(({ samples }) => [...samples].filter(([name, value]) => name !== value));
  return `// Assessment really calls these tools, the destructive ones too. Use a throwaway instance of the server.
import { agentFromMcp } from "agent-assay/mcp";

// What an object of problem.pddl stands for in a call. One that is not listed here stands for its own name.
const VALUES: Record<string, unknown> = {${values.map(([name, value]) => `\n  ${keyOf(name)}: ${literal(value)},`).join("")}${values.length > 0 ? "\n" : ""}};
const value = (object: string): unknown => (Object.hasOwn(VALUES, object) ? VALUES[object] : object);

export default agentFromMcp({
  server: ${serverText(server)},

  // Both may use \`await call(tool, arguments)\`, which gives the tool's result, or go round the server.
  async reset(call) {
    throw new Error("write reset in agent.ts: it brings the server to the same state every time");
  },
  async observe(call) {
    throw new Error('write observe in agent.ts: it returns every true atom, as in [["present", "alpha"]]');
  },

  actions: {
${actions.map(actionText).join("\n")}
  },
});
`;
}
