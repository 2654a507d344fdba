#!/usr/bin/env python3
"""Scores a learned domain on the states of random walks: walks.py TRUE LEARNED PROBLEM...

A prediction is a step that changes the state, with its next state. Prints precision and recall, averaged over
the actions.
"""

import json
import random
import sys
from collections import Counter

from strips import Domain, Problem


def on_walks(
    true: Domain, learned: Domain, problems: list[Problem], walks: int = 5, length: int = 25
) -> dict[str, object]:
    right, predicted, real = (Counter[str]() for _ in range(3))
    for problem in problems:
        for seed in range(walks):
            for _, state in true.walk(problem.initial, problem.objects, length, random.Random(seed)):
                ours, theirs = (set(domain.successors(state, problem.objects)) for domain in (true, learned))
                for counter, steps in ((right, ours & theirs), (predicted, theirs), (real, ours)):
                    counter.update(call[0] for call, _ in steps)

    def mean(totals: Counter[str]) -> float:
        return sum(right[name] / count for name, count in totals.items()) / len(totals) if totals else 0

    return {
        "precision": mean(predicted),
        "recall": mean(real),
        "wrong": sorted(name for name in {*predicted, *real} if not right[name] == predicted[name] == real[name]),
    }


if __name__ == "__main__":
    true = Domain(sys.argv[1])
    print(json.dumps(on_walks(true, Domain(sys.argv[2]), [Problem(path, true) for path in sys.argv[3:]])))
