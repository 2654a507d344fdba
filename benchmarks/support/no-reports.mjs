/**
 * A module hook under which a build writes its output folders without the reports, which take longer than a tiny run.
 * @type {import("node:module").LoadHook}
 */
export const load = (url, context, next) => {
  if (!url.endsWith("/report/index.js")) return next(url, context);
  const source = `export * from "${url}?whole"; export async function writeReports() {}`;
  return { format: "module", source, shortCircuit: true };
};
