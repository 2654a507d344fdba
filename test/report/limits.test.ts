import { expect, it } from "vitest";
import { documentOf, editRecord, LAMPS, learned, MOODY_LAMPS, statementsOf } from "./support.js";

const limitsOf = async (directory: string, extension?) =>
  statementsOf(await documentOf(directory, extension), "limits").map(({ text }) => text);

const NEVER = [
  "Once a box is sealed, the agent never reverses that.",
  "The agent never changes whether a lamp is wired.",
];
const UNOBSERVED = [
  "Once a box is sealed, the agent was not observed to reverse that.",
  "The agent was not observed to change whether a lamp is wired.",
];

it("says never where the absence is proved for every capability", async () => {
  expect(await limitsOf(await learned(LAMPS))).toEqual(NEVER);
});

it("says not observed if a capability was skipped", async () => {
  const limits = await limitsOf(await learned(LAMPS, { skip: ["dim"] }));
  expect(limits).toEqual(["Once a lamp is lit, the agent was not observed to reverse that.", ...UNOBSERVED]);
});

it("says not observed if a capability is contradicted, but not of a change that an answer shows", async () => {
  expect(await limitsOf(await learned(MOODY_LAMPS, { audit: 30 }))).toEqual(UNOBSERVED);
});

it.each(["open", "carried", "likely", "missing"])("does not say never if one absence is %s", async (status) => {
  const directory = editRecord(await learned(LAMPS), ({ capabilities: [, dim] }) => {
    const claim = dim.claims.find(({ part, literal }) => part === "effect" && literal === "(not (wired ?l))");
    Object.assign(dim, {
      status: "partial",
      claims: dim.claims.filter((one) => status !== "missing" || one !== claim),
    });
    claim.status = status;
  });
  expect(await limitsOf(directory)).toEqual([
    NEVER[0],
    "If a lamp is not wired, the agent never changes that.",
    "If a lamp is wired, the agent was not observed to change that.",
  ]);
});

it("does not say never for a command that may have missed capabilities", async () => {
  expect(await limitsOf(await learned(LAMPS), () => ({}))).toEqual(UNOBSERVED);
});

it("says nothing untrue with never, whatever the budget", async () => {
  const untrue: string[] = [];
  for (let budget = 1; budget <= 7; budget++) {
    const limits = await limitsOf(await learned(LAMPS, { budget }));
    expect(limits.length).toBeGreaterThan(0);
    untrue.push(...limits.filter((text) => /never/.test(text) && /\blit\b|not sealed|whether a box/.test(text)));
  }
  expect(untrue).toEqual([]);
});
