/** The experiment of docs/benchmarks/tracking.md. Prints its tables and draws its plot. Names choose domains. */
import { writeFileSync } from "node:fs";
import { PROPOSALS, type Proposal } from "../src/formats/track.js";
import { data } from "./support/data.js";
import { plot } from "./support/plot.js";
import { chosen, sum, table } from "./support/table.js";
import { CHANGES, loadTask, PLANS, type Round, rounds } from "./track/stream.js";
import { type Outcome, type Setup, trial } from "./track/trial.js";

const ALL = ["rovers", "satellite", "blocksworld"];
const [DOMAINS, SEEDS] = [chosen(ALL), Number(process.env.SEEDS ?? 10)];
const [QUESTIONS, PARTICLES] = [
  [0, 1, 2, 3],
  [128, 256, 512, 1024],
];
/** Particles vary with one question a plan, and questions with 128 particles. */
const CELLS: Setup[] = [
  ...QUESTIONS.map((questions) => ({ questions, particles: 128 })),
  ...PARTICLES.slice(1).map((particles) => ({ questions: 1, particles })),
];
/** The headline figures come first. */
const HEADLINE: Setup[] = [
  { questions: 1, particles: 128, proposal: "repair" },
  { questions: 1, particles: 128, proposal: "repair", wrong: 0.05 },
  ...PROPOSALS.slice(1).map((proposal) => ({ questions: 1, particles: 1024, proposal })),
];

const label = (proposal: Proposal): string => (proposal === "repair" ? "default" : proposal.toUpperCase());
const mean = (values: readonly number[]): number => sum(values) / values.length;
const errorOf = (outcomes: readonly Outcome[]): number => mean(outcomes.flatMap(({ errors }) => errors));
const alertsOf = (outcomes: readonly Outcome[]): (string | number)[] => [
  (mean(outcomes.map(({ asked }) => asked)) / (CHANGES * PLANS)).toFixed(2),
  sum(outcomes.map(({ alerts }) => alerts)),
  sum(outcomes.map(({ falseAlerts }) => falseAlerts)),
];

const tasks = await Promise.all(DOMAINS.map((name) => loadTask(data("aia", name))));
const streamsOf = (changing: boolean): Round[][][] =>
  tasks.map((task) => Array.from({ length: SEEDS }, (_, seed) => rounds(task, seed, changing)));

/** By domain and seed. */
async function run(streams: Round[][][], setup: Setup): Promise<Outcome[][]> {
  const outcomes = tasks.map((): Outcome[] => []);
  for (const [at, task] of tasks.entries()) {
    for (const [seed, stream] of streams[at].entries())
      outcomes[at].push(await trial(task, stream, { ...setup, seed }));
  }
  return outcomes;
}

const head = ["Stream", "Proposal", "Questions", "Particles", "Wrong", ...DOMAINS, "All"];
const row = table(...head, "Asked a plan", "Changes reported", "False alerts", "CPU s so far");
const [changing, errors] = [streamsOf(true), new Map<string, number>()];

/** The mean error. Each setup runs once, and prints a row. */
async function error(setup: Setup, streams = changing): Promise<number> {
  const { proposal = "repair", questions, particles = 0, wrong = 0 } = setup;
  const name = [streams === changing ? "changing" : "steady", label(proposal), questions, particles, `${100 * wrong}%`];
  if (!errors.has(name.join())) {
    const outcomes = await run(streams, setup);
    const means = [...outcomes, outcomes.flat()].map((some) => errorOf(some).toFixed(4));
    row(...name, ...means, ...alertsOf(outcomes.flat()), Math.round(process.cpuUsage().user / 1e6));
    errors.set(name.join(), errorOf(outcomes.flat()));
  }
  return errors.get(name.join()) as number;
}

for (const setup of HEADLINE) await error(setup);
const steady = streamsOf(false);
for (const questions of [1, 0]) await error({ questions, particles: 128 }, steady);
const results = new Map<string, number>();
for (const cell of CELLS) {
  for (const proposal of PROPOSALS) results.set(proposal + JSON.stringify(cell), await error({ ...cell, proposal }));
}

const panel = (title: string, xLabel: string, xs: readonly number[], cell: (x: number) => Setup) => ({
  ...{ title, xLabel, yLabel: "Mean error" },
  lines: PROPOSALS.map((one) => ({
    label: label(one),
    points: xs.map((x) => [x, results.get(one + JSON.stringify(cell(x))) as number] as const),
  })),
});
const panels = [
  panel("With 128 particles", "Questions a plan", QUESTIONS, (questions) => ({ questions, particles: 128 })),
  panel("With one question a plan", "Particles", PARTICLES, (particles) => ({ questions: 1, particles })),
];
if (DOMAINS.length === ALL.length) writeFileSync(new URL("../docs/images/tracking.svg", import.meta.url), plot(panels));
