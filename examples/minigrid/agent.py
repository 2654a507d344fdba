"""Minigrid's DoorKey with a scripted player, for `assay discover --agent-cmd`. It needs `pip install minigrid`."""

import contextlib
import json
import random
import sys
from collections.abc import Iterable
from typing import TypedDict

# Stdout is for responses only, and pygame prints a greeting when it is imported.
with contextlib.redirect_stdout(sys.stderr):
    from minigrid.core.actions import Actions
    from minigrid.envs.doorkey import DoorKeyEnv

    import script
    import world

SIZE = 7

Atoms = list[list[str]]
# Each method gets only the fields that it reads.
Params = TypedDict("Params", {"seed": int, "objects": dict[str, str], "from": Atoms, "to": Atoms, "state": Atoms})


def follow(env: DoorKeyEnv, actions: Iterable[Actions], goal: world.Facts | None = None) -> list[world.Facts]:
    """The states that the actions lead through, until the episode ends or the goal is reached."""
    trace = [world.observe(env)]
    for action in actions:
        if trace[-1] == goal or ("finished",) in trace[-1]:
            break
        env.step(action)
        trace.append(world.observe(env))
    return trace


def demonstrate(params: Params) -> dict[str, object]:
    env = world.level(SIZE, params["seed"])
    trace = follow(env, script.play(env, random.Random(params["seed"])))
    return {"objects": world.objects(env), "trace": [sorted(state) for state in trace]}


def reach(params: Params) -> dict[str, object]:
    start, goal = ({tuple(atom) for atom in atoms} for atoms in (params["from"], params["to"]))
    env = world.sample(params["objects"], start)
    try:
        actions = script.pursue(env, world.sample(params["objects"], goal))
    except world.Refusal:  # A state that cannot occur cannot be reached.
        actions = iter([])
    trace = follow(env, actions, goal)
    return {"reached": trace[-1] == goal, "trace": [sorted(state) for state in trace]}


def draw(params: Params) -> dict[str, object]:
    return world.draw(world.sample(params["objects"], {tuple(atom) for atom in params["state"]}))


METHODS = {"demonstrate": demonstrate, "reach": reach, "draw": draw}

for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object] = {"error": {"code": -32601, "message": "method not found"}}
    try:
        if request["method"] in METHODS:
            reply = {"result": METHODS[request["method"]](request["params"])}
    except world.Refusal as refusal:
        reply = {"error": {"code": 1, "message": str(refusal)}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
