"""The agent's side of the JSON-RPC protocol."""

import inspect
import json
import os
import sys
import traceback
from collections.abc import Set
from typing import cast

from ._errors import AgentError, InputError, Refusal
from ._system import OtherStart, Query, System, execute

REFUSED, METHOD_NOT_FOUND, FAILED = 1, -32601, -32603
SYSTEM_METHODS = ("reset", "observe", "step")
PROTOCOL_METHODS = ("execute", "demonstrate", "reach", "draw")


def is_system(agent: object) -> bool:
    return all(callable(getattr(agent, name, None)) for name in SYSTEM_METHODS)


class Responder:
    """Answers requests with a system, or with an object that has the protocol's own methods."""

    def __init__(self, agent: object) -> None:
        if isinstance(agent, type):
            raise InputError(f"the agent must be an object, but {agent.__name__} is a class; call it to make one")
        if not (is_system(agent) or hasattr(agent, "execute") or hasattr(agent, "reach")):
            lacking = next(name for name in SYSTEM_METHODS if not callable(getattr(agent, name, None)))
            message = f"a system needs reset, observe and step, but {type(agent).__name__} has no {lacking}"
            advice = "; wrap an environment in GymnasiumSystem" if hasattr(agent, "action_space") else ""
            raise InputError(message + advice)
        for name in SYSTEM_METHODS if is_system(agent) else PROTOCOL_METHODS:
            # An async reset would never run, and nothing would say so.
            if inspect.iscoroutinefunction(getattr(agent, name, None)):
                raise InputError(f"{name}() is async, but must be a plain method; have it wait for the result")
        self.agent = agent
        self.failure: Exception | None = None
        """What the agent raised. The command hears of it too, and so writes what it has learned."""

    def respond(self, line: bytes) -> bytes:
        request = json.loads(line)
        try:
            return encoded(request["id"], self.reply(request["method"], request["params"]))
        except Exception as error:
            # Pictures are optional, so a failure to draw ends no run.
            if request["method"] != "draw":
                self.failure = error
            message = str(error) if isinstance(error, AgentError) else f"{type(error).__name__}: {error}"
            return encoded(request["id"], {"error": {"code": FAILED, "message": place_of(error) + message}})

    def reply(self, method: str, params: object) -> dict[str, object]:
        if method == "execute" and is_system(self.agent):
            try:
                return {"result": execute(cast(System, self.agent), cast(Query, params))}
            except OtherStart as other:
                return {"error": {"code": REFUSED, "message": str(other), "data": {"reset": other.reset}}}
        if method not in PROTOCOL_METHODS or not hasattr(self.agent, method):
            return {"error": {"code": METHOD_NOT_FOUND, "message": f"the agent has no method {method}"}}
        try:
            return {"result": getattr(self.agent, method)(params)}
        except Refusal as refusal:
            return {"error": {"code": REFUSED, "message": str(refusal)}}


def place_of(error: Exception) -> str:
    """Names the first function in the traceback that is not ours."""
    frames = traceback.extract_tb(error.__traceback__)
    names = [frame.name for frame in frames if os.path.dirname(frame.filename) != os.path.dirname(__file__)]
    return f"{names[0]}() raised " if names else ""


def encoded(number: object, reply: dict[str, object]) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": number, **reply}, default=listed).encode() + b"\n"


def listed(value: object) -> list[object]:
    if isinstance(value, Set):
        return list(value)
    raise AgentError(f"the agent's answer holds {value!r}, which is not plain data")


def serve(agent: object) -> None:
    """Answers `assay --agent-cmd` on stdin and stdout, until stdin ends.

    From now on, whatever the program prints goes to stderr. If making the agent prints too, pass its class or a
    function that makes it.
    """
    # By descriptor, to cover libraries in C and child processes. What print has buffered so far is diverted as well.
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as responses:
        os.dup2(2, 1)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        responder = Responder(agent() if inspect.isclass(agent) or inspect.isfunction(agent) else agent)
        for line in requests:
            response = responder.respond(line)
            sys.stdout.flush()
            if responder.failure:
                # Before the response, since the command may end this process as soon as it has that.
                traceback.print_exception(responder.failure)
                responder.failure = None
            responses.write(response)
            responses.flush()
