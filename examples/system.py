"""A courier robot, for `assay learn --agent-cmd`. Replace the three methods with calls to your own program."""

from collections.abc import Iterator

import agent_assay

DOORS = {"hall": ["office", "store"], "office": ["hall"], "store": ["hall"]}
LOCKED = ["store"]


class Courier:
    def reset(self) -> None:
        """Goes to the same state every time."""
        self.robot = "hall"
        self.parcels = {"letter": "hall", "box": "office"}  # The room of each parcel, or "hand".

    def observe(self) -> Iterator[agent_assay.Atom]:
        """Every atom that is true now, in the words of vocabulary.pddl and problem.pddl."""
        yield ("robot-in", self.robot)
        if "hand" not in self.parcels.values():
            yield ("hand-empty",)
        for parcel, at in self.parcels.items():
            yield ("holding", parcel) if at == "hand" else ("parcel-in", parcel, at)
        yield from (("door", here, there) for here, rooms in DOORS.items() for there in rooms)
        yield from (("locked", room) for room in LOCKED)

    def step(self, action: str, *args: str) -> bool | agent_assay.Outcome:
        """Carries out one step and returns True, or changes nothing and says that it failed."""
        if action == "move":
            here, there = args
            if self.robot != here or there not in DOORS[here]:
                return False
            if there in LOCKED:
                return agent_assay.Outcome(False, message=f"the {there} is locked")
            self.robot = there
            return True
        parcel, room = args
        if self.robot != room:
            return False
        if action == "pick" and self.parcels[parcel] == room and "hand" not in self.parcels.values():
            self.parcels[parcel] = "hand"
        elif action == "drop" and self.parcels[parcel] == "hand":
            self.parcels[parcel] = room
        else:
            return False
        return True


if __name__ == "__main__":
    agent_assay.serve(Courier)
