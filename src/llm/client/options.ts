import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { flag, group, number, readPositive, text, toggle, whole } from "../../core/options.js";

/** Node's fetch waits no longer than this for a reply to start. */
const LONGEST_TIMEOUT = 300;
export const DEFAULT_KEY_NAME = "OPENAI_API_KEY";
/** Thoughts count against the limit on a reply, and often take thousands of tokens. */
export const REASONING_TOKENS = 25_000;

type Fields = Readonly<Record<string, unknown>>;

function readParameter(written: string, earlier: Fields = {}): Fields {
  const [, name, value] = /^\s*(\w+)\s*=(.*)$/s.exec(written) ?? [];
  if (!name) throw new InputError("It must be NAME=VALUE, such as top_p=0.9.");
  try {
    return { ...earlier, [name]: JSON.parse(value) };
  } catch {
    if (/^\s*[[{"]/.test(value)) throw new InputError("Its value is not valid JSON.");
    return { ...earlier, [name]: value };
  }
}

function readTemperature(written: string): number {
  if (!/^\s*(?:\d+\.?\d*|\.\d+)\s*$/.test(written)) throw new InputError("It must be a number such as 0.7.");
  return Number(written);
}

const temperature = number("a number from 0 to 2", (value) => value >= 0 && value <= 2, readTemperature);
const timeout = number(
  `above 0 and at most ${LONGEST_TIMEOUT}`,
  (seconds) => seconds > 0 && seconds <= LONGEST_TIMEOUT,
  readPositive,
);

export const clientOptions = z.object(
  group("The server:", {
    baseUrl: flag("--base-url <url>", "an OpenAI-compatible server (default: OPENAI_BASE_URL)", text.optional()),
    apiKeyEnv: flag(
      "--api-key-env <name>",
      `the environment variable with the key (default: ${DEFAULT_KEY_NAME})`,
      text.optional(),
    ),
    concurrency: flag("--concurrency <n>", "requests at a time", whole(1, 256).default(4)),
    budget: flag(
      "--budget <n>",
      "at most n requests, retries included; the journal's replies are free",
      whole(0).optional(),
    ),
    timeout: flag("--timeout <seconds>", "for one reply", timeout.default(120)),
    retries: flag("--retries <n>", "after a timeout, a rate limit or a server's fault", whole(0, 10).default(2)),
    temperature: flag("--temperature <t>", "for sampling (default: 0)", temperature.optional()),
    maxTokens: flag("--max-tokens <n>", "for one reply", whole(1).optional()),
    reasoning: flag(
      "--reasoning",
      `for a model that thinks first: send no temperature, and max_completion_tokens of ${REASONING_TOKENS} or --max-tokens`,
      toggle.optional(),
    ),
    parameters: flag(
      "--param <name=value>",
      "set a field of each request, or remove it by null; may be repeated",
      z.custom<Fields>().optional(),
      { read: readParameter },
    ),
  }),
);
