#!/usr/bin/env python3
"""Decides whether two ADL domains behave alike in every state of a bounded universe. Needs z3-solver from PyPI.

The universe has the constants and, of each type, two objects more than the action has parameters of it.
Prints a line of JSON: `exact`; `safe` (a step that the second domain allows runs as it predicts); and the actions
that differ.
"""

import argparse
import itertools
import json
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import z3

from strips import Action, Atom, Domain, Form, Objects, Problem, typed, word, words

Variables: TypeAlias = Sequence[tuple[str, Form]]
# The solver's term for each variable and object.
Terms: TypeAlias = dict[str, z3.ExprRef]


def effects(
    form: Form, variables: Variables = (), conditions: Sequence[Form] = ()
) -> Iterator[tuple[Variables, Sequence[Form], bool, Sequence[str]]]:
    """Yields (quantified variables, conditions, becomes true, atom)."""
    head = form[0] if form else "and"
    if head == "and":
        for part in form[1:]:
            yield from effects(part, variables, conditions)
    elif head == "when":
        yield from effects(form[2], variables, (*conditions, form[1]))
    elif head == "forall":
        yield from effects(form[2], (*variables, *typed(form[1])), conditions)
    elif head != "increase":
        yield variables, conditions, head != "not", words(form[1] if head == "not" else form)


class Universe:
    """One unknown state and step, over a fixed set of objects."""

    def __init__(self, domain: Domain, action: Action, kinds: list[str], spare: int) -> None:
        self.domain, self.objects = domain, dict(domain.constants)
        for index, kind in enumerate(kinds):
            used = sum(domain.is_a(kind, wanted) for _, wanted in action.parameters)
            self.objects.update({f"o{index}-{n}": kind for n in range(used + spare)})
        self.sort, values = z3.EnumSort(f"object{next(Universe.count)}", list(self.objects))
        self.value = dict(zip(self.objects, values))
        self.predicates = {
            name: z3.Function(name, *[self.sort] * len(k), z3.BoolSort()) for name, k in domain.predicates.items()
        }
        self.arguments, self.well_typed = self.unknowns("argument", [kind for _, kind in action.parameters])

    count = itertools.count()

    def pool(self, kind: Form) -> list[z3.ExprRef]:
        return [self.value[o] for o, k in self.objects.items() if self.domain.is_a(k, kind)]

    def among(self, term: z3.ExprRef, kind: Form) -> z3.BoolRef:
        return z3.Or([term == o for o in self.pool(kind)])

    def unknowns(self, name: str, kinds: Sequence[Form]) -> tuple[list[z3.ExprRef], z3.BoolRef]:
        terms = [z3.Const(f"{name}{i}", self.sort) for i in range(len(kinds))]
        return terms, z3.And([self.among(term, kind) for term, kind in zip(terms, kinds)])

    def bindings(self, variables: Variables, env: Terms) -> Iterator[Terms]:
        for choice in itertools.product(*[self.pool(kind) for _, kind in variables]):
            yield {**env, **{name: o for (name, _), o in zip(variables, choice)}}

    def holds(self, form: Form, env: Terms) -> z3.BoolRef:
        head = form[0] if form else "and"
        if head in ("and", "or"):
            return (z3.And if head == "and" else z3.Or)([self.holds(f, env) for f in form[1:]])
        if head == "not":
            return z3.Not(self.holds(form[1], env))
        if head == "imply":
            return z3.Implies(self.holds(form[1], env), self.holds(form[2], env))
        if head in ("forall", "exists"):
            return self.quantified(word(head), typed(form[1]), form[2], env)
        terms = [env[term] for term in words(form[1:])]
        return terms[0] == terms[1] if head == "=" else self.predicates[word(head)](*terms)

    def quantified(self, head: str, variables: Variables, body: Form, env: Terms) -> z3.BoolRef:
        """Expands one variable at a time, over only the conjuncts that mention it."""
        if not variables:
            return self.holds(body, env)
        parts = body[1:] if head == "exists" and body[:1] == ["and"] else [body]
        inside = [p for p in parts if any(mentions(p, name) for name, _ in variables)]
        outside = [self.holds(p, env) for p in parts if p not in inside]
        cases = [
            self.quantified(head, variables[1:], ["and", *inside], inner) for inner in self.bindings(variables[:1], env)
        ]
        return (
            z3.And(*outside, z3.Or(cases)) if head == "exists" else z3.And([z3.And(*outside, case) for case in cases])
        )

    def env(self, action: Action) -> Terms:
        return {**self.value, **{name: term for (name, _), term in zip(action.parameters, self.arguments)}}

    def after(self, action: Action, predicate: str, target: list[z3.ExprRef]) -> z3.BoolRef:
        """Whether (predicate *target) is true after the step."""
        fired: dict[bool, list[z3.BoolRef]] = {True: [], False: []}
        for variables, conditions, value, atom in effects(action.effect):
            if atom[0] != predicate:
                continue
            env, free, same = self.env(action), dict(variables), []
            for term, wanted in zip(atom[1:], target):
                if term in free:
                    same.append(self.among(wanted, free.pop(term)))
                    env[term] = wanted
                else:
                    same.append(env[term] == wanted)
            body = [part for c in conditions for part in (c[1:] if c[:1] == ["and"] else [c])]
            fired[value].append(z3.And(*same, self.quantified("exists", list(free.items()), ["and", *body], env)))
        return z3.Or(*fired[True], z3.And(self.predicates[predicate](*target), z3.Not(z3.Or(fired[False]))))

    def example(self, formula: z3.BoolRef, seconds: int = 120) -> tuple[Objects, set[Atom], Atom] | None:
        """(objects, state, arguments) where the formula holds, or None."""
        solver = z3.Solver()
        solver.set(timeout=seconds * 1000)
        solver.add(self.well_typed, formula)
        verdict = solver.check()
        if verdict == z3.unknown:
            raise TimeoutError("the solver gave up")
        if verdict == z3.unsat:
            return None

        def value(term: z3.ExprRef) -> z3.ExprRef:
            return solver.model().eval(term, model_completion=True)

        state = {
            (name, *map(str, terms))
            for name, kinds in self.domain.predicates.items()
            for terms in itertools.product(*map(self.pool, kinds))
            if z3.is_true(value(self.predicates[name](*terms)))
        }
        return self.objects, state, tuple(str(value(term)) for term in self.arguments)


def mentions(form: Form, name: str) -> bool:
    return form == name if isinstance(form, str) else any(mentions(part, name) for part in form)


def kinds_of(domain: Domain, problem: Problem | None = None) -> list[str]:
    """The types that objects can have: those without subtypes, and those that the problem uses."""
    parents = {parent for above in domain.parents.values() for parent in above if isinstance(parent, str)}
    used = {kind for kind in problem.objects.values() if isinstance(kind, str)} if problem else set()
    return sorted((set(domain.parents) - parents) | used) or ["object"]


def compare(true: Domain, learned: Domain, problem: Problem | None = None, spare: int = 2) -> dict[str, str]:
    """{action: the first fault}. Only "forbids too much" leaves a model safe."""
    faults = {}
    for name, action in true.actions.items():
        universe, other = Universe(true, action, kinds_of(true, problem), spare), learned.actions.get(name)
        runs = universe.holds(action.precondition, universe.env(action))
        allowed = universe.holds(other.precondition, universe.env(other)) if other else z3.BoolVal(False)
        checks = {"allows too much": z3.And(allowed, z3.Not(runs))}
        if other:
            for predicate, kinds in true.predicates.items():
                target, well_typed = universe.unknowns("target", kinds)
                differ = universe.after(action, predicate, target) != universe.after(other, predicate, target)
                if not z3.is_false(z3.simplify(differ)):
                    checks[f"wrong effect on {predicate}"] = z3.And(allowed, well_typed, differ)
        checks["forbids too much"] = z3.And(runs, z3.Not(allowed))
        fault = next((fault for fault, formula in checks.items() if universe.example(formula)), None)
        if fault:
            faults[name] = fault
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("true")
    parser.add_argument("learned")
    parser.add_argument("--problem", help="also use the types of its objects")
    options = parser.parse_args()
    true = Domain(options.true)
    faults = compare(true, Domain(options.learned), options.problem and Problem(options.problem, true))
    print(
        json.dumps(
            {
                "exact": not faults,
                "safe": set(faults.values()) <= {"forbids too much"},
                "actions": len(true.actions),
                "faults": faults,
            }
        )
    )
