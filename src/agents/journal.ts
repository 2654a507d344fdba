/** The journal of queries, whose lines `formats/journal.ts` describes. */
import { AtomTable } from "../core/atom-table.js";
import { Fault } from "../core/errors.js";
import { damaged, type Entry, JOURNAL } from "../formats/journal.js";
import { openLog, readLog } from "../io/log.js";
import type { Exchange, Inquiry } from "./exchange.js";
import { DISCOVERY } from "./protocols/discovery.js";
import { EXECUTE } from "./protocols/execute.js";
import type { AnyExchange, AnyRequest, Protocol } from "./protocols/protocol.js";

export interface Journal<Told = Exchange> {
  /** The fingerprint of the vocabulary. Undefined if the run was killed before it had written its header. */
  readonly vocabulary?: string;
  /** By rising id. */
  readonly exchanges: readonly Told[];
}

export interface JournalOptions {
  readonly path: string;
  /** Go on from the journal at `path`, if there is one. Otherwise there must be none. */
  readonly resume: boolean;
}

export interface JournalWriter {
  append(method: string, exchange: AnyExchange): void;
  close(): void;
}

export function readJournal(path: string): Promise<Journal> {
  return readAll(path, EXECUTE);
}

/** Likewise for `demonstrate` and `reach`. Each of the two passes over the other's exchanges. */
export function readDiscoveryJournal(path: string): Promise<Journal<Inquiry>> {
  return readAll(path, DISCOVERY);
}

async function readAll<Asked extends AnyRequest, Told extends Asked & AnyExchange>(
  path: string,
  protocol: Protocol<Asked, Told>,
): Promise<Journal<Told>> {
  const table = new AtomTable();
  const exchanges: Told[] = [];
  const onEntry = refusingRepeats((entry) => {
    const exchange = protocol.parse(entry, table);
    if (exchange) exchanges.push(exchange);
  });
  const { header } = readLog(path, JOURNAL, { onEntry });
  return { vocabulary: header?.vocabulary, exchanges: exchanges.sort((a, b) => a.id - b.id) };
}

/** `visit` is given each earlier entry, and may throw a `Fault`. */
export async function openJournal(
  { path, resume }: JournalOptions,
  fingerprint: string,
  visit: (entry: Entry) => void,
): Promise<JournalWriter> {
  const log = await openLog(path, JOURNAL, {
    header: { journal: "assay", format: 1, vocabulary: fingerprint },
    resume,
    onHeader({ vocabulary }) {
      if (vocabulary === fingerprint) return;
      const cause = "the journal was made with another vocabulary: its types, constants, predicates or actions differ";
      throw new Fault(`${cause}. Resume with the vocabulary of that run, or choose another --out`);
    },
    onEntry: refusingRepeats(visit),
  });
  return {
    append(method, exchange) {
      const { id, purpose, query, answer, refusal } = exchange;
      const reset = exchange.answer ? undefined : exchange.reset;
      log.append({ id, purpose, method, params: query, result: answer, refusal, reset } as Entry);
    },
    close: log.close,
  };
}

function refusingRepeats(visit: (entry: Entry) => void): (entry: Entry) => void {
  const ids = new Set<number>();
  return (entry) => {
    if (ids.has(entry.id)) throw new Fault(damaged(`query ${entry.id} is recorded twice`));
    ids.add(entry.id);
    visit(entry);
  };
}
