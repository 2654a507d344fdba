"""REFEREE TRUE-DOMAIN MODEL PROBLEM: counts the reachable states, and those where the model has other successors."""
import json
import sys

sys.path.insert(0, sys.argv[1])
from strips import Domain, Problem

true, model = Domain(sys.argv[2]), Domain(sys.argv[3])
problem = Problem(sys.argv[4], true)
graph = true.explore(problem)
wrong = sum({after for _, after in model.successors(state, problem.objects)} != set(graph[state]) for state in graph)
print(json.dumps({"states": len(graph), "wrong": wrong}))
