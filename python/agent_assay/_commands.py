"""A function for each command. A keyword is the flag of that name: `step_budget=500` is `--step-budget 500`."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from ._errors import InputError
from ._process import run
from ._protocol import is_system
from ._results import Assessment, Plan, Property, Record, Verification
from ._system import Atom

# A path, a bundled domain's name, an earlier result, or the PDDL itself.
Input = str | os.PathLike[str]
Option = str | float | bool | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None

FLAGS = {"model_class": "class", "traces": "trace"}
# The only switch that is not off by default.
NEGATABLE = "new_objects"


def learn(
    vocabulary: Input,
    problems: Input | Iterable[Input] = (),
    *,
    agent: object = None,
    out: str | os.PathLike[str] | None = None,
    **options: Option,
) -> Assessment:
    """Questions an agent and learns its model. Without `out`, the folder is a new one under `assay-out`."""
    return assess("learn", [vocabulary, *several(problems)], agent, out, for_agent(agent, options))


def drift(
    old_model: Input,
    problems: Input | Iterable[Input] = (),
    *,
    agent: object = None,
    out: str | os.PathLike[str] | None = None,
    **options: Option,
) -> Assessment:
    """Finds what has changed since an old model, which may be the result of `learn`."""
    return assess("drift", [old_model, *several(problems)], agent, out, for_agent(agent, options))


def discover(
    vocabulary: Input, *, agent: object = None, out: str | os.PathLike[str] | None = None, **options: Option
) -> Assessment:
    """Finds the capabilities of an agent that names no actions, and has `demonstrate` and `reach`."""
    return assess("discover", [vocabulary], agent, out, options)


def plan(model: Input, problem: Input, *, agent: object = None, **options: Option) -> Plan:
    """Looks for a plan in a model and, given an agent, has it carry the plan out."""
    record = call("plan", [model, problem], agent, options)
    execution = cast(Mapping[str, str], record.get("execution", {})).get("status")
    return Plan(str(record["status"]), steps_in(record) or [], execution, record)


def verify(
    model: Input,
    problem: Input,
    properties: Input | None = None,
    *,
    agent: object = None,
    out: str | os.PathLike[str] | None = None,
    **options: Option,
) -> Verification:
    """Checks properties for every plan from a problem's initial state: in a model or, given an agent, on the agent."""
    folder = folder_for("verify", out, options)
    inputs = [model, problem, *([] if properties is None else [properties])]
    record = call("verify", inputs, agent, {**for_agent(agent, options), "out": folder}, folder)
    found = cast(list[Record], record["properties"])
    return Verification(
        {str(one["name"]): Property(str(one["status"]), steps_in(one)) for one in found}, folder, record
    )


def steps_in(record: Record) -> list[Atom] | None:
    return [tuple(step) for step in cast(list[list[str]], record["plan"])] if "plan" in record else None


def several(problems: Input | Iterable[Input]) -> list[Input]:
    return [problems] if isinstance(problems, str | os.PathLike) else list(problems)


def for_agent(agent: object, options: Mapping[str, Option]) -> Mapping[str, Option]:
    return {"start": "reachable", **options} if is_system(agent) else options


def assess(
    command: str, inputs: Sequence[Input], agent: object, out: Input | None, options: Mapping[str, Option]
) -> Assessment:
    name = command if command == "drift" or is_text(inputs[0]) else Path(inputs[0]).stem
    folder = folder_for(name, out, options)
    record = call(command, inputs, agent, {**options, "out": folder}, folder)
    model, safe_model = (
        path.read_text(encoding="utf-8") if path.exists() else ""
        for path in (folder / "model.pddl", folder / "model.safe.pddl")
    )
    return Assessment(str(record["status"]), folder, model, safe_model, record)


def folder_for(name: str, out: Input | None, options: Mapping[str, Option]) -> Path:
    if out is None and options.get("resume"):
        raise InputError("resume needs the folder to go on in, as out")
    if out == "":
        raise InputError("out is empty; name a folder")
    defaults = (Path("assay-out", name if number == 1 else f"{name}-{number}") for number in count(1))
    # Absolute, since the agent or a later cell may change the working directory.
    return (next(path for path in defaults if not path.exists()) if out is None else Path(out)).absolute()


def call(
    command: str, inputs: Sequence[Input], agent: object, options: Mapping[str, Option], out: Path | None = None
) -> Record:
    if agent is not None and (clash := [name for name in options if name.startswith("agent_")]):
        raise InputError(f"give either agent or {clash[0]}, not both")
    if agent is not None and options.get("workers") not in (None, 1):
        raise InputError("an object is one copy of the agent; for several workers, use serve and agent_cmd")
    flags = [word for name, value in options.items() for word in flag(name, value)]
    with TemporaryDirectory(prefix="assay-") as scratch:
        paths = [path_of(one, Path(scratch, f"argument-{at + 1}.pddl")) for at, one in enumerate(inputs)]
        try:
            return cast(Record, run(command, paths, flags, agent, out))
        except InputError as error:
            # The files that stood for PDDL text are about to be deleted, so their paths would tell nothing.
            if scratch in str(error):
                error.args = (re.sub(rf"{re.escape(scratch)}/argument-(\d+)\.pddl", r"<input \1>", str(error)),)
            raise


def is_text(given: Input) -> bool:
    return isinstance(given, str) and given.lstrip().startswith(("(", ";")) and not os.path.exists(given)


def path_of(given: Input, spare: Path) -> str:
    if not is_text(given):
        return os.fspath(given)
    spare.write_text(str(given), encoding="utf-8")
    return str(spare)


def flag(name: str, value: Option) -> list[str]:
    word = FLAGS.get(name, name.replace("_", "-"))
    if value is None or value is False:
        return [f"--no-{word}"] if value is False and name == NEGATABLE else []
    if value is True:
        return [f"--{word}"]
    values = value if isinstance(value, Sequence | set) and not isinstance(value, str) else [value]
    return [f"--{word}={os.fspath(one) if isinstance(one, os.PathLike) else one}" for one in values]
