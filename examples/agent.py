"""A courier robot, for `assay learn --agent-cmd`. Replace `attempt` with calls to your own agent."""

import json
import sys


def attempt(facts: set[tuple[str, ...]], action: str, *args: str) -> bool:
    """Carries out one step on the true facts, or leaves them alone and returns False."""
    if action == "move":
        here, there = args
        if ("robot-in", here) in facts and ("door", here, there) in facts and ("locked", there) not in facts:
            facts.remove(("robot-in", here))
            facts.add(("robot-in", there))
            return True
    elif action == "pick":
        parcel, room = args
        if ("robot-in", room) in facts and ("parcel-in", parcel, room) in facts and ("hand-empty",) in facts:
            facts -= {("parcel-in", parcel, room), ("hand-empty",)}
            facts.add(("holding", parcel))
            return True
    elif action == "drop":
        parcel, room = args
        if ("robot-in", room) in facts and ("holding", parcel) in facts:
            facts.remove(("holding", parcel))
            facts |= {("parcel-in", parcel, room), ("hand-empty",)}
            return True
    return False


for line in sys.stdin:  # Stdout is for responses only: log with print(..., file=sys.stderr).
    request = json.loads(line)
    facts = {tuple(atom) for atom in request["params"]["state"]}
    plan, executed = request["params"]["plan"], 0
    while executed < len(plan) and attempt(facts, *plan[executed]):
        executed += 1
    result = {"executed": executed, "state": list(facts)}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
