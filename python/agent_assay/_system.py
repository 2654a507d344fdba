"""Answers `execute` with a system, as `agentFromSystem` does in TypeScript."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypedDict
from unicodedata import normalize

from ._errors import AgentError

Atom = tuple[str, ...]
MOST_SHOWN = 5


@dataclass(frozen=True)
class Outcome:
    """What `step` returns when it has more to say than True or False."""

    success: bool
    """Whether the step was carried out. If not, it must have changed nothing."""
    message: str = ""
    """Why it failed. The report shows it with the evidence."""
    ended: bool = False
    """The episode is over, so no step follows before a reset."""
    truncated: bool = False
    """It is over because of a limit on time or steps. That implies `ended`."""

    def __bool__(self) -> bool:
        return bool(self.success)


class System(Protocol):
    def reset(self) -> object:
        """Goes to the initial state, which is the same every time."""

    def observe(self) -> Iterable[Sequence[str]]:
        """Every atom that is true now, the unchanged ones included."""

    def step(self, action: str, /, *args: str) -> bool | Outcome:
        """Tries one step. Its names are in lower case."""


Query = TypedDict("Query", {"state": list[list[str]], "plan": list[list[str]], "continue": bool}, total=False)


class OtherStart(Exception):
    """The query starts in another state than `reset`, which is where a reset leads."""

    def __init__(self, changes: str, reset: set[Atom]) -> None:
        super().__init__(
            f"a system starts only where reset() leads, and there {changes}. "
            "A problem without :init takes that state, which must be the same after every reset"
        )
        self.reset = sorted(reset)


def execute(system: System, query: Query) -> dict[str, object]:
    if not query.get("continue"):
        system.reset()
    state = observe(system)
    if changes := difference({tuple(atom) for atom in query["state"]}, state):
        if not query.get("continue"):
            raise OtherStart(changes, state)
        raise AgentError(
            f"the system changed between two queries, with no step: {changes}. "
            "Nothing else may use it, and observe() must not depend on time or chance"
        )
    trace: list[list[Atom]] = []
    message, ended, truncated = "", False, False
    for step in query["plan"]:
        outcome = attempt(system, step)
        before, state = state, observe(system)
        ended, truncated = bool(outcome.ended or outcome.truncated), bool(outcome.truncated and not outcome.ended)
        if outcome:
            trace.append(list(state))
        elif changes := difference(before, state):
            raise AgentError(
                f"the step {text(step)} failed, and yet afterwards {changes}. A step that fails must change nothing: "
                f"count this one as a success, or leave it out with --skip {step[0]}"
            )
        else:
            # Without a message, a failure at the end of an episode would count as not tried.
            message = str(outcome.message or "").strip() or ("the step failed" if ended else "")
        if ended or not outcome:
            break
    remarks = {"message": message, "ended": ended, "truncated": truncated}
    return {"executed": len(trace), "state": list(state), "trace": trace, **remarks}


def attempt(system: System, step: list[str]) -> Outcome:
    outcome: object = system.step(*step)
    success = outcome.success if isinstance(outcome, Outcome) else outcome
    # NumPy's truth values are no instances of bool.
    if type(success).__name__ in ("bool", "bool_"):
        return outcome if isinstance(outcome, Outcome) else Outcome(bool(success))
    call = f"step({', '.join(map(repr, step))})"
    raise AgentError(f"{call} must return True, False or an Outcome whose success is one of those, not {outcome!r}")


def observe(system: System) -> set[Atom]:
    seen: object = system.observe()
    # All keys of a dict from atoms to truth values would count as true.
    if not isinstance(seen, Iterable) or isinstance(seen, str | Mapping):
        raise AgentError(f"observe() must return a list or set of the true atoms, not {seen!r}")
    atoms = set()
    for atom in seen:
        if not (isinstance(atom, tuple | list) and atom and all(isinstance(term, str) for term in atom)):
            raise AgentError(
                f"observe() gave {atom!r}, but an atom is a tuple of strings such as ('at', 'a') or ('lit',)"
            )
        atoms.add(tuple(term.lower() for term in atom))
    return atoms


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, or in whether an accent is a character of its own."""
    return normalize("NFC", name.lower())


def text(atom: Sequence[str]) -> str:
    return f"({' '.join(atom)})"


def difference(expected: set[Atom], actual: set[Atom]) -> str:
    """What `actual` says where it differs from `expected`, or "" if it does not."""
    if expected == actual:
        return ""
    expected, actual = ({tuple(map(name_key, atom)) for atom in state} for state in (expected, actual))
    facts = [f"{text(atom)} is {'true' if atom in actual else 'false'}" for atom in sorted(expected ^ actual)]
    more = f", and {len(facts) - MOST_SHOWN} more atoms differ" if len(facts) > MOST_SHOWN else ""
    return ", ".join(facts[:MOST_SHOWN]) + more
