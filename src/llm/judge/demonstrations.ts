/** Items that are graded already, which a judge is shown before the one that it is to grade. */
import { InputError } from "../../core/errors.js";
import { didYouMean } from "../../core/suggest.js";
import { hashOf } from "../hash.js";
import { findColumn, folded, labels, readTable, shown, texts } from "../table/index.js";
import { type Columns, type Item, itemsOf } from "./items.js";
import type { Criterion, Rubric } from "./rubric.js";

export interface Demonstration extends Item {
  /** For each output, from 0 (worst) to 1 (best). */
  readonly merits: readonly number[];
  readonly rationale?: string;
  /** The one criterion that it is about, by its folded name. */
  readonly criterion?: string;
}

const MOST = 50;

/** Labels from 0 to 1, which include words such as "pass", span the scale. Others are on it. */
function meritsOfScores(items: readonly Item[], [least, most]: Rubric["scale"]): number[][] {
  const scores = items.map(({ label }) => Number(label));
  if (least <= 1 && most > 1 && scores.every((score) => score === 1)) {
    throw new InputError(
      `${items[0].place}: every label is 1, which may mean good or a score of 1; add a demonstration with another label`,
    );
  }
  if (scores.every((score) => score >= 0 && score <= 1)) return scores.map((score) => [score]);
  return scores.map((score, index) => {
    if (score >= least && score <= most) return [(score - least) / (most - least)];
    throw new InputError(`${items[index].place}: the label ${score} is not on the scale from ${least} to ${most}`);
  });
}

function meritsOfChoice({ place, outputs, label }: Item): number[] {
  if (outputs.length !== 2) throw new InputError(`${place}: a judge compares two outputs at a time, so show it two`);
  const right = [1, 2].map((number) => [label].flat().includes(number));
  return right[0] === right[1] ? [0.5, 0.5] : right.map(Number);
}

export interface Graded {
  readonly items: readonly Item[];
  readonly columns: Columns;
  readonly scale: Rubric["scale"];
}

/** The table is laid out like that of the items that are to be graded. */
export async function readDemonstrations(
  path: string,
  graded: Graded,
): Promise<{ demonstrations: Demonstration[]; notes: string[] }> {
  const table = await readTable(path, [graded.columns.input ?? "input", ...(graded.columns.output ?? [])]);
  if (table.rows.length > MOST)
    throw new InputError(`${path}: ${table.rows.length} demonstrations, and the limit is ${MOST}; choose a few`);
  const present = (name?: string): string | undefined => name && findColumn(table, name);
  const { input, output, reference, label } = graded.columns;
  const columns = {
    input: present(input),
    output: output?.every(present) ? output : undefined,
    reference: present(reference),
    label: present(label) ?? "label",
  };
  const items = itemsOf(table, columns, "input");
  const unlabelled = items.find((item) => item.label === undefined);
  if (unlabelled) throw new InputError(`${unlabelled.place}: a demonstration needs a label`);
  const single = graded.items[0].outputs.length === 1;
  if (single !== (items[0].outputs.length === 1))
    throw new InputError(
      `${path}: each demonstration needs ${single ? "one output" : "two outputs"}, to be like the items`,
    );

  const merits = single ? meritsOfScores(items, graded.scale) : items.map(meritsOfChoice);
  const rationales = present("rationale") ? texts(table, "rationale") : [];
  const about = present("criterion") ? labels(table, "criterion") : [];
  const names = new Set(graded.items.flatMap(({ criteria }) => criteria.map(({ name }) => folded(name))));
  const demonstrations = items.map((item, index): Demonstration => {
    const criterion = about[index] && folded(about[index]);
    if (criterion && !names.has(criterion)) {
      const hint = didYouMean(criterion, [...names]) || `; the names are ${shown([...names])}`;
      throw new InputError(`${item.place}: no criterion is named ${shown(about[index])}${hint}`);
    }
    return { ...item, merits: merits[index], rationale: rationales[index]?.trim() || undefined, criterion };
  });
  const { length } = graded.items.filter((item) => demonstrations.some((one) => givesAway(one, item)));
  const overlap = `${path}: items that are also demonstrations, each graded without its own: ${length}`;
  return { demonstrations, notes: [...table.notes, ...(length > 0 ? [overlap] : [])] };
}

/** An item's label must never reach its judge. */
function givesAway(demonstration: Item, item: Item): boolean {
  return [...contentsOf(item)].some((one) => contentsOf(demonstration).has(one));
}

const CONTENTS = new WeakMap<Item, Set<string>>();

/** A hash of each output with its task, whatever their spacing. */
function contentsOf(item: Item): Set<string> {
  const { input = "", outputs } = item;
  const contents = CONTENTS.get(item) ?? new Set(outputs.map((text) => hashOf([folded(input), folded(text)])));
  CONTENTS.set(item, contents);
  return contents;
}

export function demonstrationsFor(all: readonly Demonstration[], item: Item, { name }: Criterion): Demonstration[] {
  return all.filter((one) => (one.criterion ?? folded(name)) === folded(name) && !givesAway(one, item));
}
