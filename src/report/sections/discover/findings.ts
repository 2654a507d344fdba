/** What `discover` adds to an output folder, checked: its fields of the record, and the exchanges that they cite. */
import { join } from "node:path";
import { z } from "zod";
import type { Inquiry } from "../../../agents/exchange.js";
import { readDiscoveryJournal } from "../../../agents/index.js";
import type { Citation } from "../../../assess/discover/record.js";
import { InputError } from "../../../core/errors.js";
import { FILES } from "../../../folder/layout.js";
import { extraFields, type Folder } from "../../../folder/read.js";

const count = z.int().nonnegative();
const atoms = z.array(z.array(z.string()).min(1));
const citation = z.object({
  query: count,
  step: count,
  args: z.array(z.string()),
  missed: z.enum(["detour", "unreached"]).optional(),
});
const picture = z.object({
  rows: z.array(z.string().max(400)).max(200),
  legend: z.record(z.string(), z.string()),
  places: z.record(z.string(), z.tuple([count, count])).optional(),
});

const schema = z.object({
  discovery: z.object({
    demonstrations: count,
    quietDemonstrations: count,
    reaches: count,
    detours: count,
    unreached: count,
    transitions: count,
    undescribed: count,
    ambiguities: z.array(z.object({ capability: z.string(), kind: z.string(), taken: citation, missed: citation })),
  }),
  capabilities: z.array(
    z.object({
      firstSeen: count.optional(),
      example: citation.extend({ added: atoms, deleted: atoms, before: picture.optional(), after: picture.optional() }),
      claims: z.array(z.object({ evidence: z.array(citation) })),
      contradiction: z.object({ evidence: z.array(citation) }).optional(),
    }),
  ),
});

export type Findings = z.infer<typeof schema> & { readonly exchanges: ReadonlyMap<number, Inquiry> };
export type Found = Findings["capabilities"][number];

export async function readFindings(folder: Folder): Promise<Findings> {
  const fields = extraFields(folder, schema);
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
