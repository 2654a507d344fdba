/** What `discover` adds to an output folder, checked: its fields of the record, and the exchanges that they cite. */
import { join } from "node:path";
import type { Inquiry } from "../../../agents/exchange.js";
import { readDiscoveryJournal } from "../../../agents/index.js";
import { InputError } from "../../../core/errors.js";
import { FILES } from "../../../folder/layout.js";
import { extraFields, type Folder } from "../../../folder/read.js";
import { type Citation, discoveryFields, type StoredDiscovery } from "../../../formats/discovery.js";

export type Findings = StoredDiscovery & { readonly exchanges: ReadonlyMap<number, Inquiry> };
export type Found = Findings["capabilities"][number];

export async function readFindings(folder: Folder): Promise<Findings> {
  const fields = extraFields(folder, discoveryFields);
  const path = join(folder.directory, FILES.journal);
  const exchanges = new Map((await readDiscoveryJournal(path)).exchanges.map((exchange) => [exchange.id, exchange]));
  const citations: Citation[] = [
    ...fields.discovery.ambiguities.flatMap(({ taken, missed }) => [taken, missed]),
    ...fields.capabilities.flatMap(({ example, claims, contradiction }) => [
      example,
      ...claims.flatMap(({ evidence }) => evidence),
      ...(contradiction?.evidence ?? []),
    ]),
  ];
  for (const { query, step, missed } of citations) {
    if (exchanges.get(query)?.answer?.trace[missed ? 0 : step + 1]) continue;
    throw new InputError(`${path}: has no step ${step + 1} of query ${query}, which ${FILES.assessment} cites`);
  }
  return { ...fields, exchanges };
}
