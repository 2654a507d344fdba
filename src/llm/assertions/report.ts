import { clipped } from "../../core/text.js";
import {
  type Block,
  type Document,
  list,
  paragraph,
  remark,
  type Section,
  type Tone,
  type Verdict,
} from "../../report/document.js";
import type { Output } from "./outputs.js";
import type { AssertionsResult } from "./results.js";

const MOST_ROWS = 200;

const rate = (value: number | null): string => value?.toFixed(3) ?? "–";

function table(head: string[], rows: readonly string[][]): Block[] {
  if (rows.length === 0) return [paragraph("None.")];
  const rest = rows.length > MOST_ROWS ? [remark(`${rows.length - MOST_ROWS} more are in results.json.`)] : [];
  return [{ kind: "table", head, rows: rows.slice(0, MOST_ROWS) }, ...rest];
}

const GRADE = { text: "Grade more outputs, both good and bad: run the same command with --grade." };

function verdictOf({ selection, assertions }: AssertionsResult): Verdict {
  if (!selection) {
    const isEmpty = assertions.length === 0;
    return {
      badge: { tone: "open", label: "Nothing selected" },
      text: isEmpty ? "There is no assertion to choose from." : "No output is graded yet.",
      grounds: "Assertions are judged by graded outputs, so nothing shows yet that any of them is right.",
      next: isEmpty ? { text: "Reword the criteria or name another model, and run the command again." } : GRADE,
    };
  }
  const { feasible, status, selected, caught, bad, falseFailures, good } = selection;
  const found = {
    text: `The ${selected.length} selected of ${assertions.length} assertions catch ${caught} of ${bad} bad outputs, and fail ${falseFailures} of ${good} good ones.`,
    grounds: "These figures come from the grades that chose the assertions. Expect worse on new outputs.",
  };
  const verdict = (tone: Tone, label: string, text: string): Verdict => ({
    ...found,
    badge: { tone, label },
    next: { text },
  });
  if (status === "time-limit")
    return verdict(
      "open",
      "Time ran out",
      "A better choice may exist. Run the same command with a higher --time-limit.",
    );
  if (good === 0 || bad === 0) return verdict("open", "Too few grades", GRADE.text);
  return feasible
    ? verdict("likely", "Fits the grades", "Try the selected assertions on outputs that had no part in choosing them.")
    : verdict(
        "contradicted",
        "Misses the limits",
        "Add criteria for the bad outputs that pass, or loosen --alpha or --tau.",
      );
}

function summary({ selection, outputs, notes }: AssertionsResult): Section {
  const items = [
    { value: `${outputs.good + outputs.bad} of ${outputs.total}`, label: "outputs graded" },
    { value: rate(selection?.coverage ?? null), label: "coverage" },
    { value: rate(selection?.falseFailureRate ?? null), label: "false failure rate" },
    { value: rate(selection?.alignment ?? null), label: "alignment" },
  ];
  const blocks: Block[] = [{ kind: "numbers", items }];
  if (selection) {
    const { method, alpha, tau } = selection;
    blocks.push(
      paragraph(`Selected by ${method}, for coverage of at least ${alpha} and a false failure rate of at most ${tau}.`),
    );
  }
  return { id: "summary", title: "Summary", blocks: notes.length > 0 ? [...blocks, list(notes)] : blocks };
}

function criteriaSection({ criteria, assertions, selection, rejected }: AssertionsResult): Section {
  const head = ["No.", "Assertion", "Selected", "Fails", "No verdict", "Coverage", "False failures", "Alignment"];
  const blocks = criteria.flatMap(({ text, category, version }, criterion): Block[] => {
    const rows = [...assertions.entries()]
      .filter(([, one]) => one.criterion === criterion)
      .map(([at, { name, failed, unknown, coverage, falseFailureRate, alignment }]) => [
        ...[at, name, selection?.selected.includes(at) ? "yes" : "", failed, unknown].map(String),
        ...[coverage, falseFailureRate, alignment].map(rate),
      ]);
    const origin =
      version === undefined
        ? []
        : [remark(`Proposed by a model from version ${version} of the prompt${category ? ` (${category})` : ""}.`)];
    return [{ kind: "heading", text }, ...origin, ...table(head, rows)];
  });
  if (rejected.length > 0)
    blocks.push({ kind: "details", summary: `Rejected candidates: ${rejected.length}`, blocks: [list(rejected)] });
  return { id: "criteria", title: "Criteria", blocks };
}

export function reportOf(result: AssertionsResult, outputs: readonly Output[]): Document {
  const textAt = new Map(outputs.map(({ line, text }) => [line, clipped(text, 300)]));
  const named = (at: number): string => `${at}: ${result.assertions[at].name}`;
  const flagged = result.flagged.map(({ line, failed, unknown }) => [
    String(line),
    textAt.get(line) ?? "",
    failed.join(", "),
    unknown.join(", "),
  ]);
  const pairs = result.subsumption.map(({ strong, weak, basis }) => [named(strong), named(weak), basis]);
  const caution = remark(
    "Only a proved pair holds for every output. The others are not contradicted by these outputs.",
  );
  return {
    title: "Assertions",
    verdict: verdictOf(result),
    sections: [
      summary(result),
      criteriaSection(result),
      {
        id: "flagged",
        title: "Flagged outputs",
        blocks: table(["Line", "Output", "Failed by", "No verdict from"], flagged),
      },
      {
        id: "subsumption",
        title: "Subsumption",
        blocks: [caution, ...table(["Assertion", "Subsumes", "Basis"], pairs)],
      },
    ],
  };
}
