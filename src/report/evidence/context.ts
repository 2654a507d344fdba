import type { Folder } from "../../folder/read.js";
import type { Wording } from "../words/wording.js";
import type { Witness } from "./attempt.js";

/** What it takes to show a claim's evidence. */
export interface EvidenceContext extends Folder {
  readonly words: Wording;
  readonly witness: Witness;
}
