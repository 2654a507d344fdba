const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** The end of a message about a server out of reach, if the environment names a proxy that Node was not told to use. */
export function proxyAdvice({ protocol, hostname }: URL): string {
  const { env, execArgv } = process;
  const names = protocol === "https:" ? ["HTTPS_PROXY", "HTTP_PROXY"] : ["HTTP_PROXY"];
  const name = names.flatMap((one) => [one.toLowerCase(), one]).find((one) => env[one]);
  const told = env.NODE_USE_ENV_PROXY === "1" || [...execArgv, env.NODE_OPTIONS].join().includes("--use-env-proxy");
  const able = process.allowedNodeEnvironmentFlags.has("--use-env-proxy");
  if (!name || LOOPBACK.test(hostname) || (told && able)) return "";
  return `; ${name} is used only with NODE_USE_ENV_PROXY=1, in Node 22.21, 24.5 or later`;
}
