"""Assay questions an agent and learns a PDDL model of it. This package runs the `assay` command on Python objects."""

from ._commands import discover, drift, learn, plan, verify
from ._errors import AgentError, AssayError, InputError, Refusal
from ._gymnasium import GymnasiumSystem
from ._protocol import serve
from ._results import Assessment, Plan, Property, Verification
from ._system import Atom, Outcome, System

__all__ = [
    "AgentError",
    "AssayError",
    "Assessment",
    "Atom",
    "GymnasiumSystem",
    "InputError",
    "Outcome",
    "Plan",
    "Property",
    "Refusal",
    "System",
    "Verification",
    "discover",
    "drift",
    "learn",
    "plan",
    "serve",
    "verify",
]
