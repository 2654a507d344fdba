/** What is learned from traces whose states are only partly observed. Name parts to run only those. */
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atomText } from "../src/core/atom.js";
import { seeded } from "../src/core/random.js";
import { loadSource, readDomain, readProblem } from "../src/pddl/index.js";
import { groundings } from "../test/support/reachable.js";
import { inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { foldersOf, learn, referee, score, type Task, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";
import { observation, walkIn } from "./support/walks.js";

const SHARES = [0.1, 0.3];
/** OffLAM did not run on these, so they stay out of the mean that is compared with it. */
const UNCOMPARED = ["driverlog", "zenotravel"];
/** Those of OLAM's domains that the published traces lack. */
const WALKED = ["barman", "depots", "elevators", "floortile", "matching-bw", "n-puzzle", "satellite", "tpp"];
const WALKS = { count: 10, length: 20, problems: 3 };
const STEPS = 100_000;

/** Writes the traces of one domain into a folder, with this share of the atoms observed. */
type Writer = (task: Task, name: string, share: number, folder: string) => Promise<void> | void;

async function measured(set: string, name: string, share: number, write: Writer) {
  const task = taskOf(set, name, WALKS.problems);
  const folder = mkdtempSync(join(tmpdir(), "assay-benchmark-"));
  try {
    await write(task, name, share, folder);
    const run = learn({ ...task, problems: [] }, ["--trace", folder, "--positive-preconditions"], null);
    const { precision, recall } = score(task, run.model);
    const { capabilities } = run.assessment;
    const claims = capabilities.flatMap((one) => one.claims);
    const proved = claims.filter(({ status }) => status === "proved").length / claims.length;
    const actions = `${run.safeModel.split("(:action").length - 1} of ${capabilities.length}`;
    return { name, precision, recall, proved, actions, safe: score(task, run.safeModel).safe, cpu: run.cpuSeconds };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function accuracy(set: string, names: readonly string[], write: Writer): Promise<void> {
  const row = table("Observed", "Domain", "Precision", "Recall", "Claims proved", "Safe actions", "Safe", "CPU s");
  const fixed = (...values: number[]): string[] => values.map((value) => value.toFixed(2));
  for (const share of SHARES) {
    const observed = `${100 * share}%`;
    const results: Awaited<ReturnType<typeof measured>>[] = [];
    for (const name of names) {
      const one = await measured(set, name, share, write);
      row(observed, name, ...fixed(one.precision, one.recall, one.proved), one.actions, one.safe, one.cpu.toFixed(1));
      results.push(one);
    }
    const compared = results.filter(({ name }) => !UNCOMPARED.includes(name));
    const means = (["precision", "recall", "proved"] as const).map(
      (key) => sum(compared.map((one) => one[key])) / compared.length,
    );
    const safe = results.every((one) => one.safe);
    row(observed, `**Mean of ${compared.length}**`, ...means.map((mean) => mean.toFixed(3)), "", safe, "");
  }
}

const published: Writer = (_, name, share, folder) => {
  const clean = data("noisy", name, "0.0");
  for (const file of readdirSync(clean))
    writeFileSync(join(folder, file), referee("hide.py", join(clean, file), String(share)));
};

const walked: Writer = async ({ domain, problems }, _, share, folder) => {
  for (let seed = 0; seed < WALKS.count; seed++) {
    const task = { domain, problems: [problems[seed % problems.length]] };
    writeFileSync(join(folder, String(seed)), await hidden(task, walkIn(task, WALKS.length, seed), share, seed));
  }
};

/** Each well-typed atom of each state is kept with the chance `share`. */
async function hidden(task: Task, walk: string, share: number, seed = 0): Promise<string> {
  const domain = readDomain(await loadSource(task.domain));
  const { objects } = readProblem(await loadSource(task.problems[0]), domain);
  const all = groundings(domain.predicates, domain, new Map([...domain.constants, ...objects])).map(atomText);
  const random = seeded(seed);
  return observation(walk, () => all.filter(() => random() < share));
}

async function scale(): Promise<void> {
  const row = table("Domain", "Observed", "File MB", "CPU s", "Peak MB", "Precision", "Recall", "Safe");
  for (const name of ["satellite", "rovers"]) {
    const task = taskOf("aia", name);
    const walk = walkIn(task, STEPS);
    for (const share of SHARES) {
      const text = await hidden(task, walk, share);
      inScratch((folder) => {
        const path = join(folder, "walk");
        writeFileSync(path, text);
        const run = learn(task, ["--trace", path], null);
        if (run.assessment.traceSteps !== STEPS) throw new Error(`${name}: the walk ended early`);
        const { precision, recall } = score(task, run.model);
        const costs = [(text.length / 2 ** 20).toFixed(1), run.cpuSeconds.toFixed(1), run.megabytes];
        const scores = [precision.toFixed(2), recall.toFixed(2), score(task, run.safeModel).safe];
        row(name, `${100 * share}%`, ...costs, ...scores);
      });
    }
  }
}

const PARTS: Record<string, () => Promise<void>> = {
  published: () => accuracy("noisy", foldersOf("noisy"), published),
  walks: () => accuracy("online", WALKED, walked),
  scale,
};
for (const part of chosen(Object.keys(PARTS))) await PARTS[part]();
