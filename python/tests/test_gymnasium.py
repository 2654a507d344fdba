import json
import unittest
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from support import InScratch

import agent_assay
from agent_assay import Atom, GymnasiumSystem, Outcome


@unittest.skipUnless(find_spec("gymnasium"), "needs gymnasium")
class Gymnasium(InScratch):
    def test_a_seed_fixes_the_start_and_a_time_limit_ends_the_episode(self) -> None:
        import gymnasium

        def starts(seed: int) -> Iterator[str]:
            env = gymnasium.make("Taxi-v4", max_episode_steps=2)
            system = GymnasiumSystem(
                env, lambda seen: [(str(seen),)], {"Go north": 1, "drop": 5}, seed=seed, failed=lambda r, _: r == -10
            )
            for _ in range(2):
                system.reset()
                yield str(system.observe())
                self.assertEqual(system.step("drop"), Outcome(False))
                self.assertEqual(system.step("go", "north"), Outcome(True, truncated=True))

        self.assertEqual([len({*starts(1)}), len({*starts(1), *starts(2)})], [1, 2])

    def test_a_table_whose_names_or_order_are_unclear_is_refused(self) -> None:
        import gymnasium

        for table in ({0: "left"}, {"left", "down"}, "left down"):
            with self.assertRaisesRegex(agent_assay.InputError, "from names to actions"):
                GymnasiumSystem(gymnasium.make("FrozenLake-v1"), lambda _: [], table)  # type: ignore[arg-type]

    def test_an_accent_may_be_encoded_either_way(self) -> None:
        import gymnasium

        env = gymnasium.make("FrozenLake-v1", desc=["SG"], is_slippery=False)
        result = agent_assay.learn(
            "(define (domain lake) (:predicates (arrive\u0301)) (:action de\u0301file :parameters ()))",
            "(define (problem row) (:domain lake) (:init (arrive\u0301)))",
            agent=GymnasiumSystem(env, lambda _: [("ARRIV\u00c9",)], {"D\u00e9file": 0}),
        )
        queries = [json.loads(line) for line in Path(result.out, "queries.jsonl").read_text().splitlines()[1:]]
        self.assertEqual(queries[0]["result"]["state"], [["arrive\u0301"]])

    def test_a_bare_environment_is_pointed_to_the_wrapper(self) -> None:
        import gymnasium

        with self.assertRaisesRegex(agent_assay.InputError, "GymnasiumSystem"):
            agent_assay.learn("gripper", agent=gymnasium.make("FrozenLake-v1"))

    def test_a_lake_with_holes_and_short_episodes_is_learned(self) -> None:
        import gymnasium

        def atoms(at: int) -> Iterator[Atom]:
            yield ("at", f"c{at}")
            yield ("hole", "c4")
            yield from (("left-of", f"c{n}", f"c{n + 1}") for n in range(4))

        env = gymnasium.make("FrozenLake-v1", desc=["FSFFH"], is_slippery=False, max_episode_steps=6)
        actions = "(:action left :parameters ()) (:action right :parameters ())"
        result = agent_assay.learn(
            f"(define (domain lake) (:predicates (at ?c) (hole ?c) (left-of ?c ?d)) {actions})",
            "(define (problem row) (:domain lake) (:objects c0 c1 c2 c3 c4))",
            agent=GymnasiumSystem(env, atoms, {"left": 0, "right": 2}),
            model_class="adl",
        )
        self.assertEqual(result.status, "tested")
        queries = [json.loads(line) for line in Path(result.out, "queries.jsonl").read_text().splitlines()[1:]]
        fallen = [query["result"].get("ended") for query in queries if ["at", "c4"] in query["result"]["state"]]
        self.assertEqual(set(fallen), {True})
