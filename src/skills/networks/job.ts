import type { Layer } from "../../formats/skills.js";
import type { Row } from "./network.js";

/** One network to train, on standardised rows. */
export interface TrainingJob {
  readonly inputs: readonly Row[];
  readonly targets: readonly Row[];
  /** `normal`: the network gives the means and then the log deviations under which the targets are likeliest. */
  readonly loss: "squared" | "normal";
  /** The width of each hidden layer. */
  readonly hidden: readonly number[];
  readonly updates: number;
  readonly seed: string;
}

export type Trainer = (job: TrainingJob) => Promise<Layer[]>;
