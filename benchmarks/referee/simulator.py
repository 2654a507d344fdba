#!/usr/bin/env python3
"""An agent for capability discovery: it shows only states, never the names of its actions.

Like a real planning agent it takes detours to reach a target, and like a real simulator it
refuses states that cannot occur. Give it problems with at most some ten thousand states.
"""

import argparse
import json
import random
import sys
from collections import deque
from collections.abc import Sequence, Set

from strips import Atom, Domain, Problem, State


def shortest(graph: dict[State, list[State]], start: State, target: State) -> list[State] | None:
    paths, queue = {start: [start]}, deque([start])
    while queue and target not in paths:
        state = queue.popleft()
        for after in graph[state]:
            if after not in paths:
                paths[after] = paths[state] + [after]
                queue.append(after)
    return paths.get(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain")
    parser.add_argument("problem")
    parser.add_argument("--log", help="append a line per request: its method")
    options = parser.parse_args()
    domain = Domain(options.domain)
    problem = Problem(options.problem, domain)
    graph = domain.explore(problem)

    def shown(path: Sequence[Set[Atom]]) -> list[list[Atom]]:
        # Each state twice: low-level steps that the vocabulary cannot see.
        return [sorted(state) for state in path for _ in range(2)]

    reply: dict[str, object]
    for line in sys.stdin:
        request = json.loads(line)
        method, params = request["method"], request["params"]
        if method == "demonstrate":
            walk = domain.walk(problem.initial, problem.objects, 25, random.Random(params["seed"]))
            reply = {"result": {"objects": problem.objects, "trace": shown([problem.initial, *(s for _, s in walk)])}}
        elif method == "reach":
            start, target = (frozenset(map(tuple, params[key])) for key in ("from", "to"))
            if start in graph:
                path = shortest(graph, start, target)
                reply = {"result": {"reached": bool(path), "trace": shown(path or [start])}}
            else:
                reply = {"error": {"code": 1, "message": "no such state can occur"}}
        else:
            reply = {"error": {"code": -32601, "message": "method not found"}}
        if options.log:
            with open(options.log, "a") as log:
                print(method, file=log)
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
