/** What `assay --help` says of each command. A command's flags, and zod with them, load only when it is named. */
import type { z } from "zod";

interface CommandModule {
  readonly flags: z.ZodObject;
  /** Takes the arguments, and then the flags that were typed. */
  run(...values: unknown[]): Promise<void>;
}

export interface Entry {
  readonly description: string;
  /** The help of each, under its name as commander takes it. */
  readonly arguments?: Readonly<Record<string, string>>;
  readonly load?: () => Promise<CommandModule>;
  readonly commands?: Commands;
}

export type Commands = Readonly<Record<string, Entry>>;

const MODEL = "a PDDL domain, an output folder or a bundled domain";
const PROBLEM = "a PDDL problem, or an output folder or bundled domain for the one that it holds";

const LLM_COMMANDS: Commands = {
  truth: {
    description: "test whether a model keeps the meaning of formulas, into English and back",
    load: () => import("./llm/truth.js"),
  },
  power: {
    description: "how well one table of models' scores predicts their order in another",
    arguments: {
      "<first>": "CSV, TSV or JSON Lines, such as the scores.jsonl of `llm truth`",
      "<second>": "the same models on another benchmark",
    },
    load: () => import("./llm/power.js"),
  },
  judge: {
    description: "grade outputs against a rubric, or pick the best of several; with labels, calibrate the judge",
    arguments: { "<file>": "JSON Lines, CSV or TSV: a task a row, with one output or several" },
    load: () => import("./llm/judge.js"),
  },
  plans: {
    description: "print valid and subtly broken plans with exact labels, to calibrate a judge on",
    arguments: {
      "<model>": MODEL,
      "[problems...]": "problems to draw tasks from (default: that of the folder or bundled domain)",
    },
    load: () => import("./llm/plans.js"),
  },
  agreement: {
    description: "measure how far a judge agrees with a reference",
    arguments: { "<file>": "CSV, TSV or JSON Lines" },
    load: () => import("./llm/agreement.js"),
  },
  assertions: {
    description: "propose assertions from a prompt's history, and keep those that agree with your grades",
    arguments: { "<outputs>": "the pipeline's outputs, as CSV, TSV or JSON Lines" },
    load: () => import("./llm/assertions.js"),
  },
  select: {
    description: "choose assertions that catch the bad outputs and spare the good; exit 1 if no set can",
    arguments: { "<file>": "JSON with labels, passes and subsumes, such as the matrix.json of `llm assertions`" },
    load: () => import("./llm/select.js"),
  },
};

const ENVIRONMENT = {
  "<environment>": "a module whose default export is an environment, or a bundled one such as cover",
};

const SKILLS_COMMANDS: Commands = {
  demonstrate: {
    description: "print demonstrations by the environment's own demonstrator, as JSON Lines",
    arguments: ENVIRONMENT,
    load: () => import("./skills/demonstrate.js"),
  },
  learn: {
    description: "learn an operator, a policy and a sampler for each kind of step in some demonstrations",
    arguments: { ...ENVIRONMENT, "<demonstrations>": "JSON Lines, with objects, states and actions on each line" },
    load: () => import("./skills/learn.js"),
  },
  tasks: {
    description: "print test tasks that the environment makes up, as JSON Lines",
    arguments: ENVIRONMENT,
    load: () => import("./skills/tasks.js"),
  },
  solve: {
    description: "plan with learned skills; exit 1 if a task is not solved",
    arguments: { ...ENVIRONMENT, "<tasks>": "JSON Lines, with objects, a state and a goal on each line" },
    load: () => import("./skills/solve.js"),
  },
};

export const COMMANDS: Commands = {
  learn: {
    description: "question an agent and learn its model, with the evidence for each claim",
    arguments: {
      "<vocabulary>": "a PDDL domain whose actions need only :parameters, or a bundled one such as rovers",
      "[problems...]": "PDDL problems, which supply the objects",
    },
    load: () => import("./learn.js"),
  },
  drift: {
    description: "find what has changed since an old model; exit 1 if something has, 4 if it cannot tell",
    arguments: {
      "<old-model>": MODEL,
      "[problems...]": "PDDL problems, which supply the objects (default: the folder's own)",
    },
    load: () => import("./drift.js"),
  },
  discover: {
    description: "find and describe the capabilities of an agent that names no actions",
    arguments: {
      "<vocabulary>":
        "a PDDL domain with only types and predicates, a bundled game such as zelda or cover, or the environment of --skills",
    },
    load: () => import("./discover.js"),
  },
  track: {
    description: "keep a belief over a model that keeps changing, and raise an alert when it does",
    arguments: {
      "<model>": "the model to start from: a PDDL domain or vocabulary, an output folder or a bundled domain",
      "<problem>": "a PDDL problem, which supplies the objects and the state that plans start from",
    },
    load: () => import("./track.js"),
  },
  plan: {
    description: "find a plan in a model, and have an agent carry it out; exit 1 if none exists, 4 if that is unknown",
    arguments: { "<model>": MODEL, "<problem>": PROBLEM },
    load: () => import("./plan.js"),
  },
  verify: {
    description: "check what an agent can never do; exit 1 if a property is violated, 4 if one is unknown",
    arguments: {
      "<model>": `${MODEL}; with an agent, also a vocabulary`,
      "<problem>": PROBLEM,
      "[properties]": "a file with (:constraints ...), beside those of the problem itself",
    },
    load: () => import("./verify.js"),
  },
  validate: {
    description: "check a plan in a model, and say which step fails and why; exit 1 if it is invalid",
    arguments: { "<model>": MODEL, "<problem>": PROBLEM, "<plan>": "a file with a step a line, such as (move a b)" },
    load: () => import("./validate.js"),
  },
  diff: {
    description: "compare two models by behaviour; exit 1 if they differ",
    arguments: { "<before>": MODEL, "<after>": "likewise" },
    load: () => import("./diff.js"),
  },
  report: {
    description: "write report.html and report.md again from an output folder, with no agent",
    arguments: { "<dir>": "the output folder of an assessment" },
    load: () => import("./report.js"),
  },
  init: {
    description: "write a vocabulary, a problem and an agent to start from, or an adapter for an MCP server",
    arguments: { "<dir>": "created if need be; nothing in it is overwritten" },
    load: () => import("./init.js"),
  },
  bench: {
    description: "learn every domain found, over several seeds, and compare with the truth and a baseline",
    arguments: { "[folders...]": "folders of PDDL domains and problems (default: the bundled domains)" },
    load: () => import("./bench.js"),
  },
  skills: { description: "learn a continuous agent from demonstrations, and plan with it", commands: SKILLS_COMMANDS },
  llm: { description: "assess language models, and the judges that grade them", commands: LLM_COMMANDS },
};
