#!/usr/bin/env python3
"""Runs the manual's script for Gymnasium's Taxi over SEEDS (10) seeds, and scores each model on every transition."""

import os
import re
import runpy
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / "python"), str(ROOT / "benchmarks/referee")]
import agent_assay  # noqa: E402
from strips import Atom, Domain  # noqa: E402

os.environ["ASSAY"] = str(ROOT / os.environ.get("ASSAY_DIST", "dist") / "cli/main.js")
blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
script = next(block for block in blocks if "import gymnasium" in block)

with TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("script.py").write_text(script)
    with redirect_stdout(StringIO()):
        user = runpy.run_path("script.py")
    taxi, atoms = user["taxi"], user["atoms"]
    objects = dict.fromkeys(user["CELLS"].values(), "cell")

    def transitions() -> Iterator[tuple[set[Atom], str, set[Atom]]]:
        """From the environment's own table, for every state in which the passenger has yet to arrive."""
        for state, outcomes in taxi.P.items():
            _, _, passenger, destination = taxi.decode(state)
            if passenger != destination:
                for action, [(_, after, _, _)] in outcomes.items():
                    yield set(atoms(state)), user["ACTIONS"][action], set(atoms(after))

    print(f"The script has {len(script.splitlines())} lines.\n")
    print("| Seed | Status | Queries | Steps | Transitions | Predicted |\n|---|---|---|---|---|---|")
    for seed in range(int(os.environ.get("SEEDS", 10))):
        system = agent_assay.GymnasiumSystem(user["env"], atoms, user["ACTIONS"], seed=seed)
        result = agent_assay.learn(user["VOCABULARY"], user["PROBLEM"], agent=system, model_class="adl", seed=seed)
        model, cost = Domain(str(result.out / "model.pddl")), cast(dict[str, int], result.record["cost"])
        right = [model.step(state, [action], objects) and state == after for state, action, after in transitions()]
        row = (seed, result.status, cost["queries"], cost["steps"], len(right), sum(right))
        print("|", " | ".join(map(str, row)), "|", flush=True)
    os.chdir(ROOT)
