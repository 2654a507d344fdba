"""Runs OLAM on a domain's problems in turn. Usage: run_olam.py VOCABULARY DOMAIN PROBLEM...

Prints JSON with its attempts, each of which is a query, and its model.
"""

import json
import random
import sys

from olam.modeling.PDDLenv import PDDLEnv
from olam.OLAM import OLAM
from unified_planning.io import PDDLReader
from unified_planning.shortcuts import SequentialSimulator, get_environment

attempts = 0
step = PDDLEnv.step


def counted(environment: object, action: object) -> object:
    global attempts
    attempts += 1
    return step(environment, action)


PDDLEnv.step = counted
get_environment().credits_stream = None
random.seed(0)
vocabulary, domain, *problems = sys.argv[1:]
learner = OLAM(vocabulary)
for problem in problems:
    model, _ = learner.run(SequentialSimulator(PDDLReader().parse_problem(domain, problem)))
print(json.dumps({"attempts": attempts, "model": model}))
