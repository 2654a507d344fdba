import { expect, it } from "vitest";
import { ObjectAllocator } from "../../src/assess/strategy/object-allocator.js";
import { ObjectPool } from "../../src/assess/strategy/object-pool.js";
import { seeded } from "../../src/core/random.js";
import { domainFrom } from "../support/assess.js";

const domain = domainFrom(`(define (domain roads) (:types truck - vehicle vehicle place) (:predicates (day))
  (:action drive :parameters (?v - vehicle ?from ?to - place) :effect (day)))`);
const [drive] = domain.actions;
const known = new Map(Object.entries({ lorry: "truck", "place-1": "place" }));
const allocatorOf = (maxObjects) => new ObjectAllocator(new ObjectPool(domain, known, maxObjects), seeded(0));
const bind = (allocator, leaders = ["?v", "?from", "?to"]) => allocator.bind(drive, leaders, 0.5);

it("takes the known objects first, and then invents ones of a known type with unused names", () => {
  const allocator = allocatorOf(10);
  expect(bind(allocator)).toEqual(["lorry", "place-1", "place-2"]);
  allocator.use(bind(allocator));
  expect(bind(allocator)).toEqual(["truck-1", "place-3", "place-4"]);
  expect(Object.fromEntries(allocator.objects())).toEqual({ lorry: "truck", "place-1": "place", "place-2": "place" });
});

it("repeats an argument where the leaders do", () => {
  expect(bind(allocatorOf(10), ["?v", "?from", "?from"])).toEqual(["lorry", "place-1", "place-1"]);
});

it("shares the least used objects once the query is full", () => {
  const allocator = allocatorOf(4);
  allocator.use(bind(allocator));
  allocator.use(["place-1"]);
  expect(bind(allocator)).toEqual(["truck-1", "place-2", "place-1"]);
});

it("repeats an argument, or gives up, if the objects run out", () => {
  expect(bind(allocatorOf(undefined))).toEqual(["lorry", "place-1", "place-1"]);
  expect(bind(allocatorOf(2))).toEqual(["lorry", "place-1", "place-1"]);
  expect(bind(allocatorOf(1))).toBeUndefined();
});
