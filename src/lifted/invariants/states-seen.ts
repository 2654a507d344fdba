import { literalText } from "../../core/atom.js";
import { conjunction } from "../../core/model.js";
import type { Parameter, Vocabulary } from "../../core/vocabulary.js";
import type { Effort } from "../join.js";
import { Matcher } from "../matcher.js";
import type { State } from "../state.js";
import type { Mutex } from "./invariant.js";

type Pattern = Pick<Mutex, "variables" | "literals">;

/** The states that are known to occur. Where the effort runs out, any pattern is taken to occur in them. */
export class StatesSeen {
  /** One state for each combination of objects and unchanging facts. */
  private readonly backgrounds: readonly State[];
  private readonly answers = new Map<string, boolean>();

  constructor(
    readonly vocabulary: Vocabulary,
    private readonly states: readonly State[],
    readonly unchanging: ReadonlySet<string>,
    readonly effort: Effort,
  ) {
    const fixed = vocabulary.predicates.map(({ name }) => unchanging.has(name));
    const instances = [...new Set(states.map(({ instance }) => instance))];
    const keyOf = (state: State): string =>
      [
        instances.indexOf(state.instance),
        state.facts().flatMap(({ predicate, id }) => (fixed[predicate] ? id : [])),
      ].join();
    this.backgrounds = [...new Map(states.map((state) => [keyOf(state), state])).values()];
  }

  has(pattern: Pattern): boolean {
    return this.occurs(pattern, this.states);
  }

  /** The same, but faster, for a pattern that names only unchanging predicates. */
  hasInBackground(pattern: Pattern): boolean {
    const typed = ({ name, type }: Parameter): string => `${name} ${type}`;
    const key = [...pattern.variables.map(typed), ...pattern.literals.map(literalText)].sort().join();
    const answer = this.answers.get(key) ?? this.occurs(pattern, this.backgrounds);
    this.answers.set(key, answer);
    return answer;
  }

  private occurs({ variables, literals }: Pattern, states: readonly State[]): boolean {
    const { effort } = this;
    const matcher = Matcher.of(this.vocabulary, variables, conjunction(literals));
    return states.some((state) => matcher.holdsWithin(effort, state, []) || effort.left < 0);
  }
}
