import os
import unittest
from tempfile import TemporaryDirectory

from agent_assay import Atom, Outcome

VOCABULARY = """(define (domain lamps) (:predicates (lit ?lamp))
  (:action light :parameters (?lamp)) (:action blackout :parameters ()))"""
PROBLEM = "(define (problem three) (:domain lamps) (:objects a b c) (:goal (and (lit a) (lit b))))"


class Lamps:
    def reset(self) -> None:
        self.lit: set[str] = set()

    def observe(self) -> set[Atom]:
        return {("LIT", lamp) for lamp in self.lit}

    def step(self, action: str, *args: str) -> bool | Outcome:
        if action == "blackout":
            self.lit.clear()
        elif args[0] in self.lit:
            return Outcome(False, "it is <lit> already")
        self.lit.update(args)
        return True


class InScratch(unittest.TestCase):
    def setUp(self) -> None:
        scratch = TemporaryDirectory(prefix="Zoë's $lamps ")
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)
