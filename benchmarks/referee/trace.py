#!/usr/bin/env python3
"""Prints a trajectory file: the given plan executed in the domain, or else a seeded random walk."""

import argparse
import random
from collections.abc import Set
from pathlib import Path

from strips import Atom, Domain, Problem, Step, write


def trajectory(initial: Set[Atom], steps: list[Step]) -> str:
    def state(atoms: Set[Atom]) -> str:
        return write([":state", *sorted(atoms)])

    lines = [state(initial)] + [line for call, after in steps for line in (write([":action", call]), state(after))]
    return "(:trajectory\n" + "\n".join(lines) + "\n)\n"


def replay(domain: Domain, problem: Problem, path: str) -> list[Step]:
    state = set(problem.initial)
    steps: list[Step] = []
    for line in Path(path).read_text().split("\n"):
        if line.startswith("("):
            call = tuple(line.lower().strip("()\n ").split())
            if not domain.step(state, call, problem.objects):
                raise SystemExit(f"{path}: step {len(steps) + 1} is not executable")
            steps.append((call, frozenset(state)))
    return steps


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain")
    parser.add_argument("problem")
    parser.add_argument("--plan")
    parser.add_argument("--length", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    domain = Domain(options.domain)
    problem = Problem(options.problem, domain)
    steps = (
        replay(domain, problem, options.plan)[: options.length]
        if options.plan
        else domain.walk(problem.initial, problem.objects, options.length, random.Random(options.seed))
    )
    print(trajectory(problem.initial, steps), end="")
