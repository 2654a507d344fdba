#!/usr/bin/env python3
"""A black-box agent that behaves as a PDDL domain says, and keeps its own count of what it is asked."""

import argparse
import json
import random
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

from strips import Atom, Domain, Form, Objects, Problem

REFUSED, INVALID_PARAMS, NO_METHOD = 1, -32602, -32601


class Rejection(Exception):
    pass


class Query(TypedDict):
    objects: dict[str, str]
    state: list[list[str]]
    plan: list[list[str]]


class Answer(TypedDict):
    executed: int
    state: list[Atom]


class Agent:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.domain = Domain(options.domain)
        self.problems = [Problem(path, self.domain) for path in options.problem]
        self.possible = self.domain.explore(self.problems[0]) if options.start == "possible" else None
        self.last: tuple[Objects, set[Atom]] | None = None
        self.random = random.Random(0)

    def check(self, items: Iterable[Sequence[str]], signatures: Mapping[str, list[Form]], objects: Objects) -> None:
        for item in items:
            kinds = signatures.get(item[0])
            if (
                kinds is None
                or len(kinds) != len(item) - 1
                or not all(o in objects and self.domain.is_a(objects[o], k) for o, k in zip(item[1:], kinds))
            ):
                raise Rejection(INVALID_PARAMS, f"unknown or ill-typed: {list(item)}")

    def execute(self, params: Query) -> Answer:
        objects = params["objects"]
        state = {tuple(atom) for atom in params["state"]}
        starts = [problem.initial for problem in self.problems if problem.objects == objects]
        if not starts and not self.options.new_objects:
            raise Rejection(REFUSED, "only the problem's objects exist")
        if self.options.start == "reachable" and state not in starts and (objects, state) != self.last:
            raise Rejection(REFUSED, "can only reset or continue")
        if self.possible and frozenset(state) not in self.possible:
            raise Rejection(REFUSED, "no such state can occur")
        self.check(state.difference(*starts), self.domain.predicates, objects)
        self.check(
            params["plan"], {a.name: [k for _, k in a.parameters] for a in self.domain.actions.values()}, objects
        )
        executed = 0
        for call in params["plan"]:
            if self.random.random() < self.options.flaky or not self.domain.step(state, call, objects):
                break
            executed += 1
        self.last = objects, state
        return {"executed": executed, "state": sorted(state)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain")
    parser.add_argument("problem", nargs="+")
    parser.add_argument("--log", help="append a line per query: the steps attempted")
    parser.add_argument(
        "--start",
        choices=["any", "possible", "reachable"],
        default="any",
        help="possible: refuse states that cannot occur (small problems only); reachable: only reset or continue",
    )
    parser.add_argument("--new-objects", action="store_true", help="accept objects the problem does not name")
    parser.add_argument("--delay", type=float, default=0, help="seconds per query")
    parser.add_argument("--flaky", type=float, default=0, help="chance that a step fails for no reason")
    parser.add_argument("--fault", choices=["exit", "hang", "garbage"], help="what happens after --after queries")
    parser.add_argument("--after", type=int, default=5)
    options = parser.parse_args()
    agent = Agent(options)
    for count, line in enumerate(sys.stdin):
        if options.fault and count >= options.after:
            if options.fault == "exit":
                sys.exit("agent: simulated crash")
            if options.fault == "hang":
                time.sleep(3600)
            print("Traceback (most recent call last):", flush=True)
            continue
        request, steps = json.loads(line), 0
        time.sleep(options.delay)
        try:
            if request["method"] != "execute":
                raise Rejection(NO_METHOD, "method not found")
            answer = agent.execute(request["params"])
            reply: dict[str, object] = {"result": answer}
            steps = min(answer["executed"] + 1, len(request["params"]["plan"]))
        except Rejection as rejection:
            reply = {"error": dict(zip(("code", "message"), rejection.args))}
        if options.log and request["method"] == "execute":
            with open(options.log, "a") as log:
                print(steps, file=log)
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
