#!/usr/bin/env python3
"""Counts the reachable states, and those where a model has other successors: successors.py TRUE LEARNED PROBLEM"""

import json
import sys

from strips import Domain, Problem

true, model = Domain(sys.argv[1]), Domain(sys.argv[2])
problem = Problem(sys.argv[3], true)
graph = true.explore(problem)
wrong = sum({after for _, after in model.successors(state, problem.objects)} != set(graph[state]) for state in graph)
print(json.dumps({"states": len(graph), "wrong": wrong}))
