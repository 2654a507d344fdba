"""Between Minigrid's DoorKey and vocabulary.pddl: evaluators one way, and a sampler the other."""

import math

from minigrid.core.grid import Grid
from minigrid.core.world_object import Door, Goal, Key, Wall, WorldObj
from minigrid.envs.doorkey import DoorKeyEnv

Place = tuple[int, int]
Facts = set[tuple[str, ...]]

# By Minigrid's `agent_dir`. The vocabulary does not say which way the agent faces.
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
KEY, DOOR = "yellow-key", "yellow-door"


class Refusal(Exception):
    """No such state can occur."""


def level(size: int, seed: int) -> DoorKeyEnv:
    env = DoorKeyEnv(size=size)
    env.reset(seed=seed)
    return env


def cells(env: DoorKeyEnv) -> dict[Place, str]:
    """The name of each position inside the outer wall."""
    inside = range(1, env.width - 1)
    return {(x, y): f"r{y}c{x}" for y in inside for x in inside}


def position(env: DoorKeyEnv) -> Place:
    x, y = env.agent_pos
    return int(x), int(y)


def find(env: DoorKeyEnv, kind: type[WorldObj]) -> Place | None:
    return next((place for place in cells(env) if isinstance(env.grid.get(*place), kind)), None)


def objects(env: DoorKeyEnv) -> dict[str, str]:
    return {**{name: "cell" for name in cells(env).values()}, KEY: "key", DOOR: "door"}


def observe(env: DoorKeyEnv) -> Facts:
    names = cells(env)
    facts: Facts = {("agent-at", names[position(env)])}
    for (x, y), name in names.items():
        thing = env.grid.get(x, y)
        facts |= {("adjacent", name, names[x + dx, y + dy]) for dx, dy in STEPS if (x + dx, y + dy) in names}
        tests = {
            ("bare", name): thing is None,
            ("passable", name): thing is None or thing.can_overlap(),
            ("key-at", KEY, name): isinstance(thing, Key),
            ("door-at", DOOR, name): isinstance(thing, Door),
            ("locked", DOOR): isinstance(thing, Door) and thing.is_locked,
            ("open", DOOR): isinstance(thing, Door) and thing.is_open,
            ("goal", name): isinstance(thing, Goal),
            ("finished",): isinstance(thing, Goal) and (x, y) == position(env),
        }
        facts |= {atom for atom, holds in tests.items() if holds}
    return facts | ({("carrying", KEY)} if env.carrying else set())


def sample(named: dict[str, str], facts: Facts) -> DoorKeyEnv:
    """An environment of which exactly these facts are true."""
    env = level(max(5, math.isqrt(list(named.values()).count("cell")) + 2), seed=0)
    env.grid = Grid(env.width, env.height)
    env.grid.wall_rect(0, 0, env.width, env.height)
    if ("carrying", KEY) in facts:
        env.carrying = Key("yellow")  # type: ignore[assignment]  # Minigrid leaves the field untyped.
    for place, name in cells(env).items():
        if ("agent-at", name) in facts:
            env.agent_pos = place
        if ("key-at", KEY, name) in facts:
            env.grid.set(*place, Key("yellow"))
        elif ("door-at", DOOR, name) in facts:
            env.grid.set(*place, Door("yellow", ("open", DOOR) in facts, ("locked", DOOR) in facts))
        elif ("goal", name) in facts:
            env.grid.set(*place, Goal())
        elif ("bare", name) not in facts:
            env.grid.set(*place, Wall())
    predicates = [atom[0] for atom in facts]
    possible = (
        predicates.count("key-at") + predicates.count("carrying") == 1
        and predicates.count("door-at") == predicates.count("goal") == 1
        and not {("open", DOOR), ("locked", DOOR)} <= facts
        and ("passable", cells(env)[position(env)]) in facts
    )
    if not possible or objects(env) != named or observe(env) != facts:
        raise Refusal("no such state can occur")
    return env


def draw(env: DoorKeyEnv) -> dict[str, object]:
    def symbol(place: Place) -> str:
        thing = env.grid.get(*place)
        if place == position(env):
            return "k" if env.carrying else "@"
        if isinstance(thing, Door):
            return "L" if thing.is_locked else "d" if thing.is_open else "D"
        return {Wall: "#", Key: "K", Goal: "G"}.get(type(thing), ".") if thing else "."

    words = ["floor", "wall", "agent", "agent with key", "key", "goal", "locked door", "door", "open door"]
    return {
        "rows": ["".join(symbol((x, y)) for x in range(env.width)) for y in range(env.height)],
        "legend": dict(zip(".#@kKGLDd", words)),
        "places": {name: [y, x] for (x, y), name in cells(env).items()},
    }
