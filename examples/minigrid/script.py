"""A scripted DoorKey player. Each function yields Minigrid actions, and reads the environment between them."""

from collections.abc import Generator, Iterator
from random import Random

from minigrid.core.actions import Actions
from minigrid.core.world_object import Door, Goal, Key
from minigrid.envs.doorkey import DoorKeyEnv

from world import STEPS, Place, find, position


def face(env: DoorKeyEnv, place: Place) -> Iterator[Actions]:
    x, y = position(env)
    wanted = STEPS.index((place[0] - x, place[1] - y))
    while env.agent_dir != wanted:
        yield Actions.left if (env.agent_dir - wanted) % 4 == 1 else Actions.right


def walk(env: DoorKeyEnv, ends: list[Place | None]) -> Generator[Actions, None, bool]:
    """Takes a shortest way to one of `ends`, and returns whether there was one. The goal ends any way."""
    ways: dict[Place, list[Place]] = {position(env): []}
    queue = list(ways)
    for x, y in queue:
        if (x, y) in ends:
            for place in ways[x, y]:
                yield from face(env, place)
                yield Actions.forward
            return True
        for place in [(x + dx, y + dy) for dx, dy in STEPS if not isinstance(env.grid.get(x, y), Goal)]:
            thing = env.grid.get(*place)
            if place not in ways and (thing is None or thing.can_overlap()):
                ways[place] = ways[x, y] + [place]
                queue.append(place)
    return False


def act_on(env: DoorKeyEnv, place: Place | None, action: Actions) -> Iterator[Actions]:
    if place and (yield from walk(env, [(place[0] + dx, place[1] + dy) for dx, dy in STEPS])):
        yield from face(env, place)
        yield action


def door_of(env: DoorKeyEnv) -> Door:
    return next(thing for thing in env.grid.grid if isinstance(thing, Door))


def play(env: DoorKeyEnv, random: Random) -> Iterator[Actions]:
    """Solves the level, and now and then fiddles with what is at hand."""

    def fiddle() -> Iterator[Actions]:
        for _ in range(random.choice([0, 3, 6])):
            yield random.choice([Actions.left, Actions.right, Actions.forward, Actions.drop, Actions.toggle])

    key_place = find(env, Key)
    yield from act_on(env, key_place, Actions.pickup)
    yield from fiddle()
    yield from act_on(env, find(env, Key), Actions.pickup)
    yield from act_on(env, find(env, Door), Actions.toggle)
    if random.random() < 0.5:  # Tidies the key away, and tries the door without it.
        yield from act_on(env, key_place, Actions.drop)
        for _ in range(2):
            yield from act_on(env, find(env, Door), Actions.toggle)
    yield from fiddle()
    if not door_of(env).is_open:
        yield from act_on(env, find(env, Door), Actions.toggle)
    yield from walk(env, [find(env, Goal)])


def pursue(env: DoorKeyEnv, target: DoorKeyEnv) -> Iterator[Actions]:
    """Heads for the state of another environment."""
    door, wanted = door_of(env), door_of(target)
    unlocking = door.is_locked and not wanted.is_locked
    if unlocking or find(env, Key) != find(target, Key):
        yield from act_on(env, find(env, Key), Actions.pickup)
    if unlocking or (wanted.is_open and not door.is_open):
        yield from act_on(env, find(env, Door), Actions.toggle)
    if env.carrying:
        yield from act_on(env, find(target, Key), Actions.drop)
    if door.is_open and not wanted.is_open:
        yield from walk(env, [position(target)])
        yield from act_on(env, find(env, Door), Actions.toggle)
    yield from walk(env, [position(target)])
