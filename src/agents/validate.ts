import { type Atom, atomKey, atomText } from "../core/atom.js";
import type { AtomTable } from "../core/atom-table.js";
import { Fault } from "../core/errors.js";
import { isRecord, isTuple, jsonText } from "../core/json.js";
import { Names } from "../core/names.js";
import type { Vocabulary } from "../core/vocabulary.js";
import { toolHints } from "../formats/journal.js";
import type { Answer, Query } from "./agent.js";
import { type Conceal, quoted } from "./transports/connection.js";

/** Each is left out unless it says something. The message goes into the journal and the report, so it holds no secret. */
function remarksIn(
  result: Readonly<Record<string, unknown>>,
  conceal?: Conceal,
): Pick<Answer, "message" | "ended" | "truncated"> {
  const [message, ended] = [result.message ?? "", result.ended ?? false];
  if (typeof message !== "string") throw new Fault(`"message" must be text, but is ${jsonText(message)}`);
  if (typeof ended !== "boolean") throw new Fault(`"ended" must be true or false, but is ${jsonText(ended)}`);
  const shown = quoted(message.trim(), conceal);
  return {
    ...(shown && { message: shown }),
    ...(ended && { ended }),
    ...(ended && result.truncated === true && { truncated: true }),
  };
}

function toolsIn({ tools }: Readonly<Record<string, unknown>>, most: number): Pick<Answer, "tools"> {
  if (tools === undefined || tools === null) return {};
  const { data } = toolHints.max(most).safeParse(tools);
  if (!data) throw new Fault('"tools" must list a {"name"} with its hints for each step that was tried');
  return { tools: data };
}

/** Checks answers against the vocabulary, and gives equivalent answers one form. */
export class Validator {
  private readonly arities: ReadonlyMap<string, number>;
  private readonly predicates: Names;
  private readonly objects = new WeakMap<Query["objects"], Names>();
  /** By atom id: sets of atoms without a `Set`. Each state takes new marks, so none is ever cleared. */
  private readonly marks: number[] = [];
  private lastMark = 0;

  constructor(
    readonly vocabulary: Vocabulary,
    private readonly table: AtomTable,
  ) {
    this.arities = new Map(vocabulary.predicates.map(({ name, parameters }) => [name, parameters.length]));
    this.predicates = new Names(this.arities.keys());
  }

  /** Throws a `Fault` if `result` is no answer to `query`. */
  answer(query: Query, result: unknown, conceal?: Conceal): Answer {
    if (!isRecord(result)) throw new Fault('it must be an object with "executed" and "state"');
    const { executed, trace } = result;
    if (typeof executed !== "number" || !Number.isInteger(executed) || executed < 0 || executed > query.plan.length) {
      const range = `a whole number from 0 to ${query.plan.length}, the length of the plan`;
      throw new Fault(`"executed" must be ${range}, but is ${jsonText(executed)}`);
    }
    const start = query.state.map((atom) => this.idOf(atom));
    const read = (value: unknown, place: string): Atom[] => this.state(value, place, query, start);
    const state = read(result.state, '"state"');
    const remarks = { ...remarksIn(result, conceal), ...toolsIn(result, Math.min(executed + 1, query.plan.length)) };
    if (trace === undefined || trace === null) return { executed, state, ...remarks };

    if (!Array.isArray(trace) || trace.length < executed || trace.length > executed + 1) {
      throw new Fault(`"trace" must list one state for each of the ${executed} executed steps`);
    }
    const states = trace.map((item: unknown, index) => read(item, `state ${index} of "trace"`));
    if (states.length > executed && !this.same(states.splice(0, 1)[0], read(query.state, "the query"))) {
      throw new Fault('"trace" has one state more than the executed steps, but the first is not the start state');
    }
    if (executed > 0 && !this.same(states[executed - 1], state)) throw new Fault('"trace" does not end in "state"');
    return { executed, state, trace: states, ...remarks };
  }

  /** The state that a system's reset leads to. */
  reset(query: Query, value: unknown): Atom[] {
    return this.state(value, "the state after a reset", { ...query, state: [] }, []);
  }

  /** Each state of a trace in the form that follows from the one before it, or from `first`. Repeats are dropped. */
  trace(value: unknown, objects: Query["objects"], first?: readonly Atom[]): Atom[][] {
    if (!Array.isArray(value)) throw new Fault(`"trace" must be a list of states, but is ${jsonText(value)}`);
    const states: Atom[][] = [];
    const read = (item: unknown, place: string, state: readonly Atom[]): Atom[] =>
      this.state(
        item,
        place,
        { objects, state },
        state.map((atom) => this.idOf(atom)),
      );
    for (const [index, item] of value.entries()) {
      const last = states.at(-1);
      const state = read(item, `state ${index} of "trace"`, last ?? first ?? []);
      if (!last || !this.same(last, state)) states.push(state);
    }
    return states;
  }

  /** Whether two lists hold the same atoms. */
  equal(first: readonly Atom[], second: readonly Atom[]): boolean {
    const [some, others] = [this.table.ids(first), this.table.ids(second)];
    return some.size === others.size && [...some].every((id) => others.has(id));
  }

  /** The atoms of `start` that still hold, in their order, and then the new ones sorted. The agent's order is lost. */
  private state(value: unknown, place: string, query: Omit<Query, "plan">, start: readonly number[]): Atom[] {
    if (!Array.isArray(value)) throw new Fault(`${place} must be a list of atoms, but is ${jsonText(value)}`);
    const { marks } = this;
    const absent = ++this.lastMark;
    const present = ++this.lastMark;
    for (const id of start) marks[id] = absent;
    const added: Atom[] = [];
    for (const item of value) {
      if (!isTuple(item)) {
        throw new Fault(`${place} holds ${jsonText(item)}, but an atom is a list of strings such as ["at","a"]`);
      }
      let id = this.table.find(item);
      // Most atoms come straight from the query, and need no further check.
      if (id === undefined || (marks[id] ?? 0) < absent) {
        const atom = this.checked(item, place, query);
        id = this.idOf(atom);
        if (marks[id] < absent) added.push(atom);
      }
      marks[id] = present;
    }
    const kept = query.state.filter((_, index) => {
      const holds = marks[start[index]] === present;
      marks[start[index]] = absent;
      return holds;
    });
    return kept.concat(added.sort((a, b) => (atomKey(a) < atomKey(b) ? -1 : 1)));
  }

  private idOf(atom: Atom): number {
    const id = this.table.id(atom);
    while (this.marks.length <= id) this.marks.push(0);
    return id;
  }

  /** Both are in normal form. */
  private same(first: readonly Atom[], second: readonly Atom[]): boolean {
    return first.length === second.length && first.every((atom, at) => this.idOf(atom) === this.idOf(second[at]));
  }

  /** Types are not checked: real problems hold ill-typed atoms. */
  private checked(item: Atom, place: string, query: Pick<Query, "objects">): Atom {
    const predicate = this.predicates.of(item[0]);
    const fault = (cause: string): Fault => new Fault(`${place} holds ${atomText(item)}, but ${cause}`);
    const arity = this.arities.get(predicate);
    if (arity === undefined) throw fault(`the vocabulary has no predicate "${predicate}"`);
    if (arity !== item.length - 1) throw fault(`"${predicate}" takes ${arity} argument${arity === 1 ? "" : "s"}`);
    const args = item.slice(1).map((written) => this.objectOf(written, query.objects));
    const stranger = args.find((name) => !Object.hasOwn(query.objects, name));
    if (stranger !== undefined)
      throw fault(`${"plan" in query ? "the query" : '"objects"'} has no object "${stranger}"`);
    return [predicate, ...args];
  }

  private objectOf(written: string, objects: Query["objects"]): string {
    if (Object.hasOwn(objects, written)) return written;
    const names = this.objects.get(objects) ?? new Names(Object.keys(objects));
    this.objects.set(objects, names);
    return names.of(written);
  }
}
