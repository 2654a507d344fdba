"""These need the command: set ASSAY, and run `python -m unittest discover python/tests`."""

import html
import json
import os
import shlex
import signal
import sqlite3
import subprocess
import sys
import traceback
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from unittest.mock import AsyncMock, patch

from support import PROBLEM, VOCABULARY, InScratch, Lamps

import agent_assay
from agent_assay import AgentError, AssayError, Assessment, InputError, Outcome

TESTS = str(Path(__file__).parent.absolute())


def learn(agent: object, *, resume: bool = False) -> Assessment:
    return agent_assay.learn(VOCABULARY, [PROBLEM], agent=agent, model_class="adl", out="run", resume=resume)


def journal() -> list[str]:
    return Path("run/queries.jsonl").read_text().splitlines()


class Failing(Lamps):
    steps = 0

    def fail(self) -> None:
        raise ZeroDivisionError("blown fuse")

    def step(self, action: str, *args: str) -> bool | Outcome:
        self.steps += 1
        if self.steps == 8:
            self.fail()
        return super().step(action, *args)


class Commands(InScratch):
    def test_a_live_object_is_learned_planned_with_and_compared(self) -> None:
        # A connection may be used only by the thread that made it.
        database = sqlite3.connect(":memory:")
        self.addCleanup(database.close)

        class Stored(Lamps):
            def reset(self) -> None:
                database.execute("select 1")
                super().reset()

        result = learn(Stored())
        self.assertEqual((result.status, result.record["start"], result.safe_model), ("tested", "reachable", ""))
        self.assertIn("(not (lit ?lamp))", result.model)
        self.assertIn("already", str(result))
        self.assertIn(html.escape(result.report.read_text()), result._repr_html_())

        found = agent_assay.plan(result, result, agent=Lamps(), optimal=True)
        self.assertEqual(sorted(found.steps), [("light", "a"), ("light", "b")])
        self.assertEqual((found.execution, agent_assay.plan(result, result).execution), ("as-predicted", None))
        with patch.object(Lamps, "step", return_value=False):
            failed = agent_assay.plan(result, result, agent=Lamps())
        self.assertEqual(str(failed).splitlines()[2:], ["; on the agent: departed"])

        properties = """(:constraints (and (preference never-both (always (not (and (lit a) (lit b)))))
          (preference can-rest (always (possible (not (lit a)))))))"""
        for agent in (None, Lamps()):
            checked = agent_assay.verify(result, PROBLEM, properties, agent=agent)
            self.assertEqual((checked.holds, checked.properties["can-rest"].status), (False, "holds"))
            self.assertEqual(sorted(checked.properties["never-both"].plan or []), sorted(found.steps))
            self.assertIn("never-both", checked._repr_html_())

        class Lenient(Lamps):
            def step(self, action: str, *args: str) -> bool:
                super().step(action, *args)
                return True

        changed = agent_assay.drift(result, agent=Lenient())
        self.assertEqual((changed.drift, changed.out), ("changed", Path("assay-out/drift").absolute()))

    def test_an_exception_arrives_with_its_traceback_and_the_run_resumes(self) -> None:
        try:
            with redirect_stderr(StringIO()) as said:
                learn(Failing())
        except ZeroDivisionError as error:
            self.assertEqual([frame.name for frame in traceback.extract_tb(error.__traceback__)][-2:], ["step", "fail"])
        self.assertIn("resume=True", said.getvalue())
        self.check_resumes("agent-failed")

    def test_ctrl_c_leaves_a_folder_that_resumes(self) -> None:
        class Interrupted(Failing):
            def fail(self) -> None:
                signal.raise_signal(signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt), redirect_stderr(StringIO()):
            learn(Interrupted())
        self.check_resumes("interrupted")

    def check_resumes(self, ending: str) -> None:
        self.assertEqual(json.loads(Path("run/assessment.json").read_text())["ending"], ending)
        kept = journal()
        self.assertGreater(len(kept), 1)
        with self.assertRaisesRegex(InputError, "(?s)holds an earlier run.*resume=True"):
            learn(Lamps())
        self.assertEqual(learn(Lamps(), resume=True).status, "tested")
        self.assertEqual(journal()[: len(kept)], kept)

    def test_mistakes_name_their_cause(self) -> None:
        with self.assertRaisesRegex(InputError, "has no reset"):
            learn(object())
        with self.assertRaisesRegex(InputError, "--no-such-flag"):
            agent_assay.learn("gripper", no_such_flag=True)
        with patch.dict(os.environ, ASSAY="", PATH=""), self.assertRaisesRegex(AssayError, "npm install -g"):
            learn(Lamps())
        forgetful = patch.object(Lamps, "step", return_value=None)
        with forgetful, self.assertRaisesRegex(AgentError, "must return True, False"), redirect_stderr(StringIO()):
            learn(Lamps())

    def test_what_would_pass_for_an_answer_is_refused(self) -> None:
        wrong = [("observe", {("lit", "a"): False}, "true atoms"), ("step", Outcome("no"), "whose success")]  # type: ignore[arg-type]
        for method, value, cause in wrong:
            mistaken = patch.object(Lamps, method, return_value=value)
            with mistaken, self.assertRaisesRegex(AgentError, cause), redirect_stderr(StringIO()):
                learn(Lamps(), resume=True)
        with patch.object(Lamps, "reset", AsyncMock()), self.assertRaisesRegex(InputError, r"reset\(\) is async"):
            learn(Lamps())

    def test_a_mistake_in_text_names_the_input(self) -> None:
        with self.assertRaisesRegex(InputError, "^<input 2>:1:1: .* never closed"):
            agent_assay.learn(VOCABULARY, PROBLEM[:-1], agent=Lamps())

    def test_discover_takes_an_object_with_the_methods_of_the_protocol(self) -> None:
        class Player:
            def demonstrate(self, params: object) -> object:
                return {"objects": {"a": "object"}, "trace": [set(), {("lit", "a")}]}

            def reach(self, params: dict[str, list[list[str]]]) -> object:
                reached = params["to"] == [["lit", "a"]]
                return {"reached": reached, "trace": [params["from"], *([params["to"]] if reached else [])]}

        result = agent_assay.discover("(define (domain lamps) (:predicates (lit ?lamp)))", agent=Player())
        self.assertRegex(result.model, r":effect \(and\s+\(lit ")

    def test_serve_keeps_every_kind_of_print_out_of_the_protocol(self) -> None:
        Path("loud.py").write_text(f"""
import os, sys
sys.path.insert(0, {TESTS!r})
import agent_assay, support
class Loud(support.Lamps):
    def __init__(self):
        print("made", flush=True)
    def reset(self):
        print("reset", flush=True), os.write(1, b"written\\n"), os.system("echo child; cat")
        super().reset()
agent_assay.serve(Loud)
""")
        command = shlex.join([sys.executable, "loud.py"])
        result = agent_assay.learn(VOCABULARY, PROBLEM, agent_cmd=command, model_class="adl", only=["light"])
        self.assertEqual(result.record["start"], "reachable")
        self.assertIn("(not (lit ?lamp))", result.model)

    def test_serve_shows_a_traceback_and_names_the_method(self) -> None:
        code = "import agent_assay, support; lamps = support.Lamps(); agent_assay.serve(lamps)"
        query = {"id": 1, "method": "execute", "params": {"state": [], "plan": [["light"]]}}
        served = subprocess.run(
            [sys.executable, "-c", code], input=json.dumps(query), capture_output=True, text=True, cwd=TESTS
        )
        self.assertRegex(json.loads(served.stdout)["error"]["message"], r"^step\(\) raised IndexError")
        self.assertIn("support.py", served.stderr)
