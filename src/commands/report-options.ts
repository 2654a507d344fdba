import { z } from "zod";
import { choice, flag } from "../core/options.js";

export const reportOptions = z.object({
  states: flag(
    "--states <language>",
    "print the model's state machines for Graphviz or Mermaid",
    choice(["dot", "mermaid"]).optional(),
  ),
});
