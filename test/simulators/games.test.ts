import { describe, expect, test, vi } from "vitest";
import escapeAgent from "../../simulators/escape/agent.js";
import { game as escapeGame } from "../../simulators/escape/game.js";
import { press } from "../../simulators/grid/board.js";
import { level } from "../../simulators/grid/game.js";
import pastaAgent from "../../simulators/pasta/agent.js";
import { game as pasta } from "../../simulators/pasta/game.js";
import snowmanAgent from "../../simulators/snowman/agent.js";
import { game as snowman } from "../../simulators/snowman/game.js";
import zeldaAgent from "../../simulators/zelda/agent.js";
import { game as zelda } from "../../simulators/zelda/game.js";
import ruleAgent from "../../simulators/zelda/rule-agent.js";
import { seeded } from "../../src/core/random.js";
import { loadSource, readVocabulary } from "../../src/pddl/index.js";
import { checkGlossary } from "../../src/report/words/glossary.js";

vi.mock("agent-assay", () => import("../../src/agents/from-world.js"));

const context = { signal: new AbortController().signal };
const KEYS = { r: 1, l: 3, u: "use" };

/** Plays in the top row of a board, facing right. */
function play(game, row: string, keys: string, bag = ""): string {
  const size = row.length;
  const start = {
    size,
    cells: row.replace("@", ".").padEnd(size * size, "#"),
    player: row.indexOf("@"),
    facing: 1,
    bag,
  };
  const end = [...keys].reduce((board, key) => press(game, board, KEYS[key]), start);
  return [...end.cells.slice(0, size)].map((symbol, cell) => (cell === end.player ? "@" : symbol)).join("") + end.bag;
}

test.each([
  ["a direction key first turns the player", zelda, ".@.", "l", ".@."],
  ["and then moves the player", zelda, ".@.", "ll", "@.."],
  ["use kills the monster faced", zelda, "@M", "ru", "@x"],
  ["but not one behind", zelda, "M@.", "u", "M@."],
  ["the door stays shut while the monster lives", zelda, "M@KD", "ru", "M.@DK"],
  ["and without the key", zelda, "x@D", "u", "x@D"],
  ["and opens after both", zelda, "x@KD", "ru", "x.@dK"],
  ["pasta cooks in water", pasta, "@P.W", "rr", "..@N"],
  ["water does not cook in pasta", pasta, "@WP.", "r", "@WP."],
  ["sauce and noodles make dinner", pasta, "@SN", "r", ".@D"],
  ["a hole swallows a block, and stops the player", escapeGame, "@1O", "rr", ".@O"],
  ["two blocks are too heavy", escapeGame, "@12.", "r", "@12."],
  ["the player leaves by the door", escapeGame, "@D", "r", ".D"],
  ["the lock needs the key", snowman, "@L", "u", "@L"],
  ["and keeps it", snowman, "@KL", "ru", ".@."],
  ["the large snowball goes first", snowman, "0@B", "ulu", "1@."],
  ["and the small one does not", snowman, "0@H", "ulu", "0@.H"],
])("%s", (_, game, row, keys, end) => expect(play(game, row, keys)).toBe(end));

const kindOf = (before, after): string => {
  const [was, is] = [before, after].map((state) => state.map(String));
  const names = (these, those) => these.filter((atom) => !those.includes(atom)).map((atom) => atom.split(",")[0]);
  return `${names(is, was)} / ${names(was, is)}`;
};

describe.each([
  ["zelda", zeldaAgent, 6, "open"],
  ["zelda", ruleAgent, 6, "open"],
  ["pasta", pastaAgent, 3, "cooked,dinner"],
  ["escape", escapeAgent, 4, "escaped"],
  ["snowman", snowmanAgent, 7, "stacked,head"],
])("%s, agent %#", (name, agentOf, kinds, victory) => {
  test("wins, shows every kind of step, and takes each directly when asked", async () => {
    const agent = agentOf({ size: 5 });
    const seen = new Set<string>();
    let wins = 0;
    for (let seed = 0; seed < 5; seed++) {
      const { objects, trace } = await agent.demonstrate({ seed }, context);
      wins += Number(trace.at(-1).some((atom) => String(atom).startsWith(victory)));
      for (const [at, to] of trace.slice(1).entries()) {
        const kind = kindOf(trace[at], to);
        if (seen.has(kind) && at % 5 > 0) continue;
        seen.add(kind);
        expect(await agent.reach({ objects, from: trace[at], to }, context)).toEqual({
          reached: true,
          trace: [trace[at], to],
        });
      }
    }
    expect(seen.size).toBe(kinds);
    expect(wins).toBeGreaterThan(1);
  });

  test("fits its vocabulary and glossary, and draws itself", async () => {
    const load = (file: string) => loadSource(`simulators/${name}/${file}`);
    const vocabulary = readVocabulary(await load("vocabulary.pddl"));
    expect(vocabulary.actions).toEqual([]);
    expect(checkGlossary(await load("glossary.json"), vocabulary).predicates.size).toBe(vocabulary.predicates.length);
    const { objects, trace } = await agentOf().demonstrate({ seed: 0 }, context);
    const shapes = vocabulary.predicates.map((one) => [one.name, ...one.parameters.map(({ type }) => type)].join());
    const used = new Set(
      trace.flat().map(([predicate, ...args]) => [predicate, ...args.map((one) => objects[one])].join()),
    );
    expect(shapes).toEqual(expect.arrayContaining([...used]));
    const { rows, legend } = await agentOf().draw({ objects, state: trace[0] });
    expect(Object.keys(legend)).toEqual(expect.arrayContaining([...new Set(rows.join(""))]));
  });

  test("refuses an impossible start, and does not reach an impossible target", async () => {
    const { objects, trace } = await agentOf().demonstrate({ seed: 0 }, context);
    const warped = [...trace[0], ["adjacent", "r1c1", "r3c3"]];
    await expect(agentOf().reach({ objects, from: warped, to: trace[0] }, context)).rejects.toMatchObject({ code: 1 });
    expect((await agentOf().reach({ objects, from: trace[0], to: warped }, context)).reached).toBe(false);
    expect((await agentOf().reach({ objects, from: trace.at(-1), to: trace[0] }, context)).reached).toBe(false);
  });
});

test("only the search agent attacks without the key", async () => {
  const has = (state, predicate: string): boolean => state.some(([name]) => name === predicate);
  const runs = await Promise.all([0, 1, 2, 3].map((seed) => zeldaAgent().demonstrate({ seed }, context)));
  const [query] = runs.flatMap(({ objects, trace }) => {
    const at = trace.findIndex((state) => has(state, "defeated"));
    return has(trace[at], "has") ? [] : { objects, from: trace[at - 1], to: trace[at] };
  });
  expect((await zeldaAgent().reach(query, context)).reached).toBe(true);
  expect((await ruleAgent().reach(query, context)).reached).toBe(false);
});

test("a level depends on its seed alone, and has a smallest size", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => level(snowman, 9, seeded(seed)));
  expect(first.cells).toHaveLength(81);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(() => level(zelda, 4, seeded(1))).toThrow("5 or more");
});
