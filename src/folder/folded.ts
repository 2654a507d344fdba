/** What the terminal and the reports both say of folded claims. */
import { counted } from "../core/text.js";
import { claimCount } from "../formats/claim-count.js";

type Capabilities = Parameters<typeof claimCount>[0];

/** Whether no claim that can make a difference is open. */
export const isSettled = (capability: Capabilities[number]): boolean => claimCount([capability], "open") === 0;

/** Whether it is exact, or would be but for claims that make no difference. */
export function isProvedInReach({ status, claims }: Capabilities[number] & { readonly status: string }): boolean {
  const unproved = claims.filter((claim) => claim.status !== "proved");
  return status === "exact" || (unproved.length > 0 && unproved.every(({ folded }) => folded));
}

/** Empty if no claim is folded. */
export function foldedSentence(capabilities: Capabilities): string {
  const count = capabilities.flatMap(({ claims }) => claims.filter(({ folded }) => folded)).length;
  if (count === 0) return "";
  const claims = counted(count, "open claim makes", "open claims make");
  return `Not proved, but ${claims} no difference in any state that the agent can reach.`;
}

/** A sentence to follow the verdict, with its leading space, or else nothing. */
export function onlyFolded(capabilities: Capabilities): string {
  const count = capabilities.filter((one) => one.claims.some(({ folded }) => folded) && isSettled(one)).length;
  if (count === 0) return "";
  return ` For ${counted(count, "capability", "capabilities")}, what is open makes no difference if the invariants below hold.`;
}
