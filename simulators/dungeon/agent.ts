// Makes the game of world.ts an agent. The default export is a factory, so that each worker has a game of its own.
import { type Agent, agentFromSimulator } from "agent-assay";
import { type Dungeon, Hero, Key, Room } from "./world.js";

function named<Thing>(names: string[], Kind: new () => Thing): Record<string, Thing> {
  return Object.fromEntries(names.map((name) => [name, new Kind()]));
}

export default function dungeonAgent(): Agent {
  return agentFromSimulator<Dungeon>({
    load(facts) {
      const rooms = named(facts.objects("room"), Room);
      const keys = named(facts.objects("key"), Key);
      const heroes = named(facts.objects("hero"), Hero);
      for (const [hero, room] of facts.all("in")) rooms[room].heroes.add(heroes[hero]);
      for (const [from, to] of facts.all("exit")) rooms[from].exits.add(rooms[to]);
      for (const [room] of facts.all("locked")) rooms[room].locked = true;
      for (const [key, room] of facts.all("lies")) rooms[room].floor.add(keys[key]);
      for (const [hero, key] of facts.all("carries")) heroes[hero].bag.add(keys[key]);
      for (const [key, room] of facts.all("fits")) keys[key].fits.add(rooms[room]);
      return { rooms, keys, heroes };
    },

    step(dungeon, action, hero, ...args) {
      const { rooms, keys, heroes } = dungeon;
      if (action === "walk") return heroes[hero].walk(rooms[args[0]], rooms[args[1]]) && dungeon;
      if (action === "take") return heroes[hero].take(keys[args[0]], rooms[args[1]]) && dungeon;
      if (action === "unlock") return heroes[hero].unlock(keys[args[0]], rooms[args[1]], rooms[args[2]]) && dungeon;
      throw new Error(`unknown action: ${action}`);
    },

    predicates: {
      in: { types: ["hero", "room"], holds: (d, hero, room) => d.rooms[room].heroes.has(d.heroes[hero]) },
      exit: { types: ["room", "room"], holds: (d, from, to) => d.rooms[from].exits.has(d.rooms[to]) },
      locked: { types: ["room"], holds: (d, room) => d.rooms[room].locked },
      lies: { types: ["key", "room"], holds: (d, key, room) => d.rooms[room].floor.has(d.keys[key]) },
      carries: { types: ["hero", "key"], holds: (d, hero, key) => d.heroes[hero].bag.has(d.keys[key]) },
      fits: { types: ["key", "room"], holds: (d, key, room) => d.keys[key].fits.has(d.rooms[room]) },
    },
  });
}
