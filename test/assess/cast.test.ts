import { expect, it } from "vitest";
import { Cast, Universe } from "../../src/assess/packing/cast.js";
import { seeded } from "../../src/core/random.js";
import { domainFrom } from "../support/assess.js";

const domain = domainFrom(`(define (domain roads) (:types truck - vehicle vehicle place) (:predicates (day))
  (:action drive :parameters (?v - vehicle ?from ?to - place) :effect (day)))`);
const [drive] = domain.actions;
const known = new Map(Object.entries({ lorry: "truck", "place-1": "place" }));
const castOf = (maxObjects) => new Cast(new Universe(domain, known, maxObjects), seeded(0));
const bind = (cast, leaders = ["?v", "?from", "?to"]) => cast.bind(drive, leaders, 0.5);

it("takes the known objects first, and then invents ones of a known type with unused names", () => {
  const cast = castOf(10);
  expect(bind(cast)).toEqual(["lorry", "place-1", "place-2"]);
  cast.use(bind(cast));
  expect(bind(cast)).toEqual(["truck-1", "place-3", "place-4"]);
  expect(Object.fromEntries(cast.objects())).toEqual({ lorry: "truck", "place-1": "place", "place-2": "place" });
});

it("repeats an argument where the leaders do", () => {
  expect(bind(castOf(10), ["?v", "?from", "?from"])).toEqual(["lorry", "place-1", "place-1"]);
});

it("shares the least used objects once the query is full", () => {
  const cast = castOf(4);
  cast.use(bind(cast));
  cast.use(["place-1"]);
  expect(bind(cast)).toEqual(["truck-1", "place-2", "place-1"]);
});

it("repeats an argument, or gives up, if the objects run out", () => {
  expect(bind(castOf(undefined))).toEqual(["lorry", "place-1", "place-1"]);
  expect(bind(castOf(2))).toEqual(["lorry", "place-1", "place-1"]);
  expect(bind(castOf(1))).toBeUndefined();
});
