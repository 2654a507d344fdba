import { InputError } from "../../core/errors.js";
import { checked } from "../../core/options.js";
import { clientOptions, DEFAULT_KEY_NAME } from "./options.js";
import type { ClientOptions } from "./types.js";

export interface ClientSettings {
  readonly url: string;
  readonly key: string | undefined;
  readonly keyName: string;
  readonly concurrency: number;
  readonly budget: number;
  readonly timeout: number;
  readonly retries: number;
  readonly temperature?: number;
  readonly maxTokens?: number;
  readonly reasoning?: boolean;
  readonly parameters: Readonly<Record<string, unknown>>;
}

const RESERVED = ["model", "messages", "input", "stream", "n"];

export function settingsOf(options: ClientOptions): ClientSettings {
  const {
    baseUrl,
    apiKeyEnv,
    concurrency,
    budget,
    timeout,
    retries,
    temperature,
    maxTokens,
    reasoning,
    parameters = {},
  } = checked(clientOptions, options);
  const reserved = RESERVED.find((name) => Object.hasOwn(parameters, name));
  if (reserved) throw new InputError(`--param cannot set ${reserved}`);
  const server = { url: urlOf(baseUrl), ...keyOf(apiKeyEnv) };
  return {
    ...server,
    concurrency,
    budget: budget ?? Infinity,
    timeout,
    retries,
    temperature,
    maxTokens,
    reasoning,
    parameters,
  };
}

/** No message repeats the URL, which may hold a secret. */
function urlOf(given: string | undefined): string {
  const text = (given ?? process.env.OPENAI_BASE_URL ?? "").trim();
  const place = given === undefined ? "OPENAI_BASE_URL" : "--base-url";
  const example = "such as http://127.0.0.1:8080/v1";
  if (text === "")
    throw new InputError(`name an OpenAI-compatible server by --base-url or OPENAI_BASE_URL, ${example}`);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError(`${place} must be an http or https URL, ${example}`);
  if (url.username || url.password || url.search) {
    throw new InputError(`${place} may hold no password or query; a key goes in OPENAI_API_KEY`);
  }
  return url.origin + url.pathname.replace(/(\/chat\/completions|\/embeddings)?\/*$/, "");
}

function keyOf(given: string | undefined): Pick<ClientSettings, "key" | "keyName"> {
  const keyName = given ?? DEFAULT_KEY_NAME;
  const key = (Object.hasOwn(process.env, keyName) && process.env[keyName]?.trim()) || undefined;
  // The name is left out, in case the key itself was typed.
  if (given !== undefined && !key) throw new InputError("--api-key-env must name an environment variable that is set");
  if (key && /[^ -~]/.test(key))
    throw new InputError(`${keyName} holds a line break or other character that no key has`);
  return { key, keyName };
}
