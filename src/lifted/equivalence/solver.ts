/**
 * A SAT solver by conflict-driven clause learning, after Eén and Sörensson's MiniSat ("An extensible SAT-solver", 2003).
 * Variable `v` has the literals `2v` and, negated, `2v + 1`. Clauses may be added between calls of `solve`.
 */

type Clause = number[];

const [UNSET, HOLDS, FAILS] = [0, 1, 2];
const DECAY = 0.95;
const FIRST_RESTART = 100;
/** Looking at a clause takes about this share of the time that making a gate does. */
const EFFORT_OF_VISIT = 0.02;

/** The unassigned variables, the one that took part in most recent conflicts first, and of equals the oldest. */
class VariableOrder {
  private readonly heap: number[] = [];
  /** -1 if it is not in the heap. */
  private readonly place: number[] = [];
  private readonly activity: number[] = [];
  private increment = 1;

  insert(variable: number): void {
    this.activity[variable] ??= 0;
    if (!(this.place[variable] >= 0)) this.raise(variable, this.heap.length);
  }

  pop(): number | undefined {
    const { heap } = this;
    const [first, last] = [heap[0], heap.pop()];
    if (last === undefined) return undefined;
    this.place[first] = -1;
    if (heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && this.precedes(heap[child + 1], heap[child])) child++;
      if (!this.precedes(heap[child], last)) break;
      this.put(heap[child], at);
      at = child;
    }
    this.put(last, at);
    return first;
  }

  bump(variable: number): void {
    this.activity[variable] += this.increment;
    if (this.place[variable] >= 0) this.raise(variable, this.place[variable]);
  }

  decay(): void {
    this.increment /= DECAY;
    if (this.increment < 1e100) return;
    for (let at = 0; at < this.activity.length; at++) this.activity[at] /= this.increment;
    this.increment = 1;
  }

  private precedes(one: number, other: number): boolean {
    return (this.activity[one] - this.activity[other] || other - one) > 0;
  }

  private raise(variable: number, from: number): void {
    let at = from;
    for (; at > 0 && this.precedes(variable, this.heap[(at - 1) >> 1]); at = (at - 1) >> 1) {
      this.put(this.heap[(at - 1) >> 1], at);
    }
    this.put(variable, at);
  }

  private put(variable: number, at: number): void {
    this.heap[at] = variable;
    this.place[variable] = at;
  }
}

export class Solver {
  /** By literal. A clause is watched at its first two. */
  private readonly values: number[] = [];
  private readonly watchers: Clause[][] = [];
  /** By variable. `phases` has the literal that it last took, and at first the negative one. */
  private readonly levels: number[] = [];
  private readonly reasons: (Clause | undefined)[] = [];
  private readonly phases: number[] = [];
  private readonly order = new VariableOrder();
  /** The true literals in order, and where among them each decision stands. */
  private readonly trail: number[] = [];
  private readonly decisions: number[] = [];
  private propagated = 0;
  private refuted = false;

  /** `spend` is told of the work done, and may throw to end it. */
  constructor(private readonly spend: (effort: number) => void) {}

  /** The positive literal of a new variable. */
  variable(): number {
    const literal = this.values.length;
    this.values.push(UNSET, UNSET);
    this.watchers.push([], []);
    this.levels.push(0);
    this.reasons.push(undefined);
    this.phases.push(literal ^ 1);
    this.order.insert(literal >> 1);
    return literal;
  }

  /** No variable may occur twice in it. */
  add(literals: readonly number[]): void {
    this.backtrack(0);
    if (literals.some((literal) => this.values[literal] === HOLDS)) return;
    const clause = literals.filter((literal) => this.values[literal] === UNSET);
    if (clause.length === 0) this.refuted = true;
    else if (clause.length === 1) this.assign(clause[0], undefined);
    else this.watch(clause);
  }

  /** Whether each literal is true in some assignment that meets all clauses, or undefined if there is none. */
  solve(): boolean[] | undefined {
    for (let conflicts = 0, restart = FIRST_RESTART; !this.refuted; ) {
      const conflict = this.propagate();
      if (conflict) {
        if (this.decisions.length === 0) this.refuted = true;
        else this.learn(conflict);
        conflicts++;
      } else if (conflicts >= restart) {
        [conflicts, restart] = [0, restart * 1.2];
        this.backtrack(0);
      } else if (!this.decide()) return this.values.map((value) => value === HOLDS);
    }
    return undefined;
  }

  private decide(): boolean {
    for (let variable = this.order.pop(); variable !== undefined; variable = this.order.pop()) {
      if (this.values[2 * variable] !== UNSET) continue;
      this.decisions.push(this.trail.length);
      this.assign(this.phases[variable], undefined);
      return true;
    }
    return false;
  }

  private watch(clause: Clause): void {
    this.watchers[clause[0]].push(clause);
    this.watchers[clause[1]].push(clause);
  }

  private assign(literal: number, reason: Clause | undefined): void {
    this.values[literal] = HOLDS;
    this.values[literal ^ 1] = FAILS;
    this.levels[literal >> 1] = this.decisions.length;
    this.reasons[literal >> 1] = reason;
    this.trail.push(literal);
  }

  private backtrack(level: number): void {
    if (this.decisions.length <= level) return;
    this.propagated = this.decisions[level];
    this.decisions.length = level;
    for (const literal of this.trail.splice(this.propagated)) {
      this.values[literal] = this.values[literal ^ 1] = UNSET;
      this.phases[literal >> 1] = literal;
      this.order.insert(literal >> 1);
    }
  }

  /** Assigns the last open literal of each clause that needs it. Gives a clause that has become false, if one does. */
  private propagate(): Clause | undefined {
    const { values } = this;
    let conflict: Clause | undefined;
    let visits = 0;
    while (!conflict && this.propagated < this.trail.length) {
      const failed = this.trail[this.propagated++] ^ 1;
      const clauses = this.watchers[failed];
      visits += clauses.length + 1;
      let kept = 0;
      for (const clause of clauses) {
        if (clause[0] === failed) [clause[0], clause[1]] = [clause[1], failed];
        if (!conflict && values[clause[0]] !== HOLDS) {
          let at = 2;
          while (at < clause.length && values[clause[at]] === FAILS) at++;
          visits += at >> 3;
          if (at < clause.length) {
            [clause[1], clause[at]] = [clause[at], failed];
            this.watchers[clause[1]].push(clause);
            continue;
          }
          if (values[clause[0]] === FAILS) conflict = clause;
          else this.assign(clause[0], clause);
        }
        clauses[kept++] = clause;
      }
      if (kept < clauses.length) clauses.length = kept;
    }
    this.spend(visits * EFFORT_OF_VISIT);
    return conflict;
  }

  /** Resolves the conflict down to one literal of the current level, and goes back to where that one is forced. */
  private learn(conflict: Clause): void {
    const { levels, reasons, trail } = this;
    const seen = new Set<number>();
    const earlier: number[] = [];
    let at = trail.length;
    let open = 0;
    for (let clause: Clause | undefined = conflict; clause; clause = --open > 0 ? reasons[trail[at] >> 1] : undefined) {
      for (const literal of clause) {
        const variable = literal >> 1;
        if (seen.has(variable) || levels[variable] === 0) continue;
        seen.add(variable);
        this.order.bump(variable);
        if (levels[variable] === this.decisions.length) open++;
        else earlier.push(literal);
      }
      do at--;
      while (!seen.has(trail[at] >> 1));
    }
    const isImplied = (literal: number): boolean | undefined =>
      reasons[literal >> 1]?.every((other) => seen.has(other >> 1) || levels[other >> 1] === 0);
    const rest = earlier.filter((literal) => !isImplied(literal)).sort((a, b) => levels[b >> 1] - levels[a >> 1]);
    const learned = [trail[at] ^ 1, ...rest];
    this.backtrack(rest.length > 0 ? levels[rest[0] >> 1] : 0);
    if (rest.length > 0) this.watch(learned);
    this.assign(learned[0], learned);
    this.order.decay();
    this.spend(seen.size * EFFORT_OF_VISIT * 5);
  }
}
