import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { readTrajectory } from "../../src/traces/index.js";
import { LIMITS } from "../../src/traces/limits.js";
import { scratch } from "../support/cli.js";
import { all, read, saved, vocabulary } from "./support.js";

const BRACKETED = `(:trajectory
(:state (at a) (door a b))
(:action (move a b))
(:state (at b) (door a b))
(:action (wake))
(:state (at b) (door a b) (awake))
)
`;

const JSON_LINES = `{"state": [["at", "a"], ["door", "a", "b"]]}
{"action": ["move", "a", "b"]}
{"state": [["at", "b"], ["door", "a", "b"]]}
{"action": ["wake"]}
{"state": [["at", "b"], ["door", "a", "b"], ["awake"]]}
`;

const atoms = (...texts: string[]) => texts.map((text) => text.split(" "));
const STEPS = [
  { index: 0, before: atoms("at a", "door a b"), step: ["move", "a", "b"], after: atoms("at b", "door a b") },
  { index: 1, before: atoms("at b", "door a b"), step: ["wake"], after: atoms("at b", "door a b", "awake") },
];

test.each<[string, (text: string) => string]>([
  ["as it is", (text) => text],
  ["in upper case", (text) => text.toUpperCase()],
  ["with a byte-order mark and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with CR alone", (text) => text.replaceAll("\n", "\r")],
  ["with tabs and blank lines", (text) => text.replaceAll(" ", " \t").replaceAll("\n", "\n\n  ")],
  ["without the last newline", (text) => text.trimEnd()],
  ["with comments", (text) => `; café (\n# two\n// three\n${text.replaceAll("\n", "\n; (at z)\n")}`],
])("both formats read alike %s", async (_, edit) => {
  expect(await read(edit(BRACKETED))).toEqual(STEPS);
  expect(await read(edit(JSON_LINES))).toEqual(STEPS);
});

test("repeated atoms, values of functions and other fields make no difference", async () => {
  expect(await read(BRACKETED.replace("(at a)", "(at a) (= (total-cost) 0) ( AT ; here\n a)"))).toEqual(STEPS);
  expect(await read(JSON_LINES.replaceAll('{"state"', '{"time": 1, "action": null, "state"'))).toEqual(STEPS);
});

test("a state may be empty, and atoms whose letters run together stay apart", async () => {
  const [{ before, after }] = await read("(:trajectory (:state) (:action (wake)) (:state (door a bc) (door ab c)))");
  expect([before, after]).toEqual([[], atoms("door a bc", "door ab c")]);
});

test.each([
  ["", "the file is empty"],
  ["(:trajectory)", "has no state"],
  ["(define (problem p))", "this file defines a problem"],
  ["(:trajectry (:state))", "did you mean :trajectory?"],
  [BRACKETED.replace("(at b)", "(att b)"), /walk:4:9: predicate att is not declared; did you mean at\?/],
  [BRACKETED.replace("(at b)", "(at b a)"), /walk:4:9: .*at takes 1/],
  [BRACKETED.replace("(at b)", "(at ?x)"), /walk:4:9: expected an object/],
  [BRACKETED.replace("(at b)", "(not (at a))"), "a state lists only its true atoms"],
  [BRACKETED.replace("(move a b)", "(mvoe a b)"), /walk:3:10: action mvoe is not declared/],
  [BRACKETED.replace("(move a b)", "move a b"), "a step in brackets"],
  [BRACKETED.replace("(move a b)", "(move a b) (wake)"), "an :action holds one"],
  [BRACKETED.replace("(door a b))", "(door a b)"), /walk:2:1: this "\(" is never closed/],
  [BRACKETED.slice(0, -12), "was it cut short?"],
  [BRACKETED + BRACKETED, "A file holds one trajectory"],
  ["(:trajectory (:action (wake)) (:state))", "starts with this action"],
  ["(:trajectory (:state) (:action (wake)))", "ends on this action"],
  ["(:trajectory (:state) (:action (wake)) (:action (wake)))", "two actions in a row"],
  [JSON_LINES + JSON_LINES, /walk:6:1: two states in a row/],
  [JSON_LINES.slice(0, -12), /walk:5:1: .* cut short or not JSON/],
  [JSON_LINES.replace('["wake"]', '"wake"'), /walk:4:1: expected a step such as/],
  [JSON_LINES.replace('["at", "b"]', '["at", 1]'), 'but found ["at", 1]'],
  [JSON_LINES.replace('["door", "a", "b"]]}\n{"action": ["wake', '["door a", "b"]]}\n{"action": ["wake'), /walk:3:1:/],
  [JSON_LINES.replace('"state"', '"states"'), "did you mean state?"],
  ['{"state": [], "action": ["wake"]}', "this line has both"],
  ['[{"state": []}]', "on each line"],
  [Buffer.from(BRACKETED, "utf16le"), "UTF-16"],
  [gzipSync(BRACKETED), "compressed"],
])("fault %# is explained", async (content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a missing file and a folder are named", async () => {
  await expect(all(readTrajectory("no-such.trajectory", vocabulary))).rejects.toThrow("no-such.trajectory: no such");
  await expect(all(readTrajectory(scratch(), vocabulary))).rejects.toThrow(/folder|directory/);
});

const rooms = Array.from({ length: 3000 }, (_, index) => `room${"x".repeat(index % 7)}${index}`);
const walk = (state: (room: string) => string, action: (from: string, to: string) => string): string[] =>
  rooms.flatMap((room, index) => (index > 0 ? [action(rooms[index - 1], room), state(room)] : [state(room)]));
const LONG = {
  bracketed: walk(
    (room) => `(:state (awake) (at ${room})) ; é`,
    (from, to) => `(:action (move ${from} ${to}))`,
  ).with(0, `(:trajectory (:state (awake) (at ${rooms[0]}))`),
  json: walk(
    (room) => JSON.stringify({ state: [["awake"], ["at", room]] }),
    (from, to) => JSON.stringify({ action: ["move", from, to] }),
  ),
};

test.each([
  [LONG.bracketed, ")", "(:action (fly))", ":6000:10: action fly"],
  [LONG.json, "", '{"action": ["fly"]}', ":6000:1: action fly"],
])("a file of many chunks keeps its steps and its line numbers (%#)", async (lines, end, bad, message) => {
  const steps = await read([...lines, end].join("\r\n"));
  expect(steps.map(({ after }) => after.join(" "))).toEqual(rooms.slice(1).map((room) => `awake at,${room}`));
  await expect(read([...lines, bad].join("\r\n"))).rejects.toThrow(message);
});

test("steps come before the file has been read to its end", async () => {
  const steps = readTrajectory(saved(`${LONG.json.join("\n")}\n\0`), vocabulary)[Symbol.asyncIterator]();
  expect((await steps.next()).value.step).toEqual(["move", rooms[0], rooms[1]]);
  await steps.return?.();
});

test("a line past the limit is refused", async () => {
  await expect(read(`{"state": "${"x".repeat(LIMITS.megabytes * 2 ** 20)}`)).rejects.toThrow("limit of 16 MB");
});
