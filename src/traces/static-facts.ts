// Many loggers write only the atoms that can change. A learner would take the others for false, and so drop true
// preconditions, even from the safe model. A trace cannot show this by itself, but the problem it starts from can.
import { atomKey, atomText } from "../core/atom.js";
import type { Problem } from "../core/domain.js";
import { InputError } from "../core/errors.js";
import type { Vocabulary } from "../core/vocabulary.js";
import type { Survey } from "./survey.js";

const MOST_NAMED = 8;

export class StaticFacts {
  /** The traces that no problem vouches for, each with the predicates that it mentions. */
  private readonly unchecked: { readonly path: string; readonly predicates: ReadonlySet<string> }[] = [];
  private readonly changing = new Set<string>();
  private readonly doubts: string[] = [];

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly problems: readonly Problem[],
  ) {}

  /** Throws if the trace starts in a problem's initial state, less whole predicates that it never mentions. */
  check({ path, start = [], objects, predicates, changing, unknown, open }: Survey): void {
    if (open) return;
    for (const name of changing) this.changing.add(name);
    const keys = new Set(start.map(atomKey));
    const unseen = new Set(unknown.map(atomKey));
    const gaps = this.problems.flatMap((problem) => {
      const init = new Set(problem.init.map(atomKey));
      if (![...keys].every((key) => init.has(key)) || ![...objects].every((name) => problem.objects.has(name)))
        return [];
      const absent = problem.init.filter((atom) => !keys.has(atomKey(atom)) && !unseen.has(atomKey(atom)));
      // A fact about an object that the trace never names cannot matter to its steps.
      const missed = absent.filter((atom) =>
        atom.slice(1).every((name) => objects.has(name) || this.vocabulary.constants.has(name)),
      );
      return [{ problem, missed, whole: absent.every(([name]) => !predicates.has(name)) }];
    });
    if (gaps.some(({ missed }) => missed.length === 0)) return;
    const gap = gaps.find(({ whole }) => whole) ?? gaps.at(0);
    if (gap) {
      const { problem, missed, whole } = gap;
      const facts = `${listed(missed.map(([name]) => name))}, such as ${atomText(missed[0])}`;
      if (whole) {
        throw new InputError(
          `${path}: its states leave out the static facts of problem ${problem.name}: ${facts}. ` +
            "They would count as false, and the model would be wrong. List every true atom in every state; " +
            "or, if the trace is of another problem, name that one too",
        );
      }
      this.doubts.push(`${path} starts like problem ${problem.name}, but without some facts of ${facts}`);
    }
    this.unchecked.push({ path, predicates });
  }

  /** One warning about what may have been left out, where no problem could tell. `checkable` is whether one would be used. */
  warning(checkable: boolean): string | undefined {
    const steady = this.vocabulary.predicates.map(({ name }) => name).filter((name) => !this.changing.has(name));
    const byFiles = new Map<string, string[]>();
    for (const name of steady) {
      const files = listed(this.unchecked.filter(({ predicates }) => !predicates.has(name)).map(({ path }) => path));
      if (files) byFiles.set(files, [...(byFiles.get(files) ?? []), name]);
    }
    const unmentioned = [...byFiles].map(([files, names]) => `no state of ${files} mentions ${listed(names)}`);
    const doubts = [...unmentioned, ...this.doubts];
    if (doubts.length === 0) return undefined;
    const advice =
      checkable && unmentioned.length > 0 && ". Naming the problem that a trace starts from has this checked";
    return (
      `${listed(doubts, "; ")}. What a state does not list counts as false, so if true facts are left out, ` +
      `such as static ones, the model will be wrong${advice || ""}`
    );
  }
}

function listed(items: readonly string[], separator = ", "): string {
  const names = [...new Set(items)];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(separator) + more;
}
