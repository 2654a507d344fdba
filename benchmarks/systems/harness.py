"""The command line of a system: a real program that can be reset, observed and asked for one step.

A system's script is `NAME.py`, and its vocabulary is `NAME.pddl` beside it.
"""

import argparse
import json
import random
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Protocol

sys.path.append(str(Path(__file__).resolve().parent.with_name("referee")))
from agent import INVALID_PARAMS, NO_METHOD, REFUSED, Query, Rejection  # noqa: E402
from strips import Atom, Domain, write  # noqa: E402

# Steps between resets when a model is scored.
WALK = 40


class System(Protocol):
    def reset(self) -> None: ...
    def observe(self) -> set[Atom]: ...
    def step(self, action: str, *args: str) -> bool: ...


class Harness:
    def __init__(self, system: System, vocabulary: Domain, objects: dict[str, str]) -> None:
        self.system, self.vocabulary, self.objects = system, vocabulary, objects
        # For each action, the objects that each of its parameters may take.
        self.choices = {
            name: [[o for o in objects if vocabulary.is_a(objects[o], kind)] for _, kind in action.parameters]
            for name, action in vocabulary.actions.items()
        }
        system.reset()
        self.initial = system.observe()

    def problem(self) -> str:
        lines = [f"(define (problem start) (:domain {write(self.vocabulary.form[1][1])})", "  (:objects"]
        lines += [f"    {name} - {kind}" for name, kind in self.objects.items()]
        lines += [
            "  )",
            "  (:init",
            *(f"    {write(atom)}" for atom in sorted(self.initial)),
            "  )",
            "  (:goal (and)))",
        ]
        return "\n".join(lines)

    def is_step(self, name: str, *args: str) -> bool:
        pools = self.choices.get(name)
        return pools is not None and len(pools) == len(args) and all(o in pool for o, pool in zip(args, pools))

    def execute(self, query: Query) -> list[list[Atom]]:
        """The state after each step of the plan that succeeds."""
        for step in query["plan"]:
            if not self.is_step(*step):
                raise Rejection(INVALID_PARAMS, f"unknown or ill-typed: {step}")
        if query["objects"] != self.objects:
            raise Rejection(REFUSED, "only the problem's objects exist")
        wanted = {tuple(atom) for atom in query["state"]}
        if wanted == self.initial and not query.get("continue"):
            self.system.reset()
        if wanted != self.system.observe():
            raise Rejection(REFUSED, "can only reset or continue")
        trace = []
        for step in query["plan"]:
            if not self.system.step(*step):
                break
            trace.append(sorted(self.system.observe()))
        return trace

    def serve(self, log: str | None) -> None:
        for request in map(json.loads, sys.stdin):
            response, attempted = {"jsonrpc": "2.0", "id": request["id"]}, 0
            try:
                if request["method"] != "execute":
                    raise Rejection(NO_METHOD, "method not found")
                trace = self.execute(request["params"])
                attempted = min(len(trace) + 1, len(request["params"]["plan"]))
                response["result"] = {"executed": len(trace), "trace": trace, "state": sorted(self.system.observe())}
            except Rejection as rejection:
                response["error"] = dict(zip(("code", "message"), rejection.args))
            if log:
                with open(log, "a") as file:
                    file.write(f"{attempted}\n")
            print(json.dumps(response), flush=True)

    def score(self, model: Domain, steps: int) -> dict[str, object]:
        """The share of random steps that the model predicts, as a mean over kinds of step.

        For `accuracy` a kind is an action and whether it fails, idles (succeeds and changes nothing) or acts.
        `byEffect` splits the steps that act by what they change, so that a rare side effect counts in full.
        """
        rng = random.Random(0)
        coarse, fine = (defaultdict[str, list[bool]](list) for _ in range(2))
        for start in range(0, steps, WALK):
            self.system.reset()
            for _ in range(min(WALK, steps - start)):
                name = rng.choice(list(self.choices))
                step = (name, *map(rng.choice, self.choices[name]))
                before, forecast = self.system.observe(), self.system.observe()
                expected = name in model.actions and model.step(forecast, step, self.objects)
                succeeded, after = self.system.step(*step), self.system.observe()
                kind = f"{name} {('idles' if after == before else 'acts') if succeeded else 'fails'}"
                right = expected == succeeded and forecast == after
                coarse[kind].append(right)
                fine[" ".join([kind, *changes(step, before, after)])].append(right)
        return {
            "accuracy": round(mean(map(mean, coarse.values())), 4),
            "byEffect": round(mean(map(mean, fine.values())), 4),
            "kinds": len(coarse),
            "wrong": {kind: round(mean(marks), 3) for kind, marks in sorted(fine.items()) if not all(marks)},
        }


def changes(step: Atom, before: set[Atom], after: set[Atom]) -> list[str]:
    """The predicates that gained (+) or lost (-) an atom. A star marks an atom that names no argument of the step."""
    return sorted(
        {
            f"{'+' if atom in after else '-'}{atom[0]}{'*' if set(atom[1:]).isdisjoint(step[1:]) else ''}"
            for atom in before ^ after
        }
    )


def run(create: Callable[[dict[str, str], bool], System], small: dict[str, str], large: dict[str, str]) -> None:
    """`create(objects, variant)` makes the system. `small` and `large` give each type's objects, between spaces."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("command", choices=["vocabulary", "problem", "serve", "score"])
    parser.add_argument("model", nargs="?", help="score: the learned domain")
    parser.add_argument("--steps", type=int, default=5000, help="score: how many random steps to predict")
    parser.add_argument("--log", help="serve: append a line per query, with the steps attempted")
    parser.add_argument("--large", action="store_true", help="use more objects")
    parser.add_argument("--variant", action="store_true", help="change one rule of the system")
    options = parser.parse_intermixed_args()
    if options.command == "score" and not (options.model and Path(options.model).is_file() and options.steps > 0):
        parser.error("score needs a model file, and at least one step")
    vocabulary = Path(sys.argv[0]).resolve().with_suffix(".pddl")
    objects = {name: kind for kind, names in (large if options.large else small).items() for name in names.split()}
    harness = Harness(create(objects, options.variant), Domain(str(vocabulary)), objects)
    match options.command:
        case "vocabulary":
            print(vocabulary.read_text(), end="")
        case "problem":
            print(harness.problem())
        case "serve":
            harness.serve(options.log)
        case "score":
            print(json.dumps(harness.score(Domain(options.model), options.steps)))
