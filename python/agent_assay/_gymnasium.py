"""A Gymnasium environment as a system. It needs only the environment's methods, so Gymnasium is not imported."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Generic, Protocol, SupportsFloat, TypeVar, cast

from ._errors import AgentError, InputError
from ._system import Outcome, name_key

Observation = TypeVar("Observation")
Action = TypeVar("Action")
Seen = TypeVar("Seen", covariant=True)
Taken = TypeVar("Taken", contravariant=True)


class Environment(Protocol[Seen, Taken]):
    def reset(self, *, seed: int | None = None) -> tuple[Seen, object]: ...
    def step(self, action: Taken, /) -> tuple[Seen, SupportsFloat, bool, bool, object]: ...


class GymnasiumSystem(Generic[Observation, Action]):
    """Every reset uses `seed`, so that each episode starts in the same state. `terminated` and `truncated` end one.

    `atoms` gives the true atoms for an observation. `actions` gives the environment's action for each name of the
    vocabulary; a step with arguments is looked up with them, as "move north". A list stands for the actions 0, 1, 2...

    An environment's steps never fail. To have some count as failed, give `failed`, which takes the step's reward and
    its info. A failed step must leave the atoms as they were.
    """

    def __init__(
        self,
        env: Environment[Observation, Action],
        atoms: Callable[[Observation], Iterable[Sequence[str]]],
        actions: Mapping[str, Action] | Sequence[str],
        *,
        seed: int = 0,
        failed: Callable[[float, object], bool] | None = None,
    ) -> None:
        if isinstance(actions, str | set) or not all(isinstance(name, str) for name in actions):
            raise InputError(f"actions must be a list of names, or a dict from names to actions, not {actions!r}")
        self.env, self.atoms, self.seed, self.failed = env, atoms, seed, failed
        pairs = actions.items() if isinstance(actions, Mapping) else zip(actions, cast(Iterable[Action], count()))
        self.actions = {" ".join(name_key(name).split()): action for name, action in pairs}

    def reset(self) -> None:
        self.observation, _ = self.env.reset(seed=self.seed)

    def observe(self) -> Iterable[Sequence[str]]:
        return self.atoms(self.observation)

    def step(self, action: str, /, *args: str) -> Outcome:
        name = name_key(" ".join([action, *args]))
        if name not in self.actions:
            raise AgentError(f'the table of actions has no "{name}"; it has {", ".join(self.actions)}')
        self.observation, reward, terminated, truncated, info = self.env.step(self.actions[name])
        failed = self.failed is not None and self.failed(float(reward), info)
        return Outcome(not failed, ended=bool(terminated), truncated=bool(truncated))
