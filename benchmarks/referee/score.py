#!/usr/bin/env python3
"""Compares a learned domain with the true one by behaviour. Prints JSON; exits 1 unless they agree."""

import itertools
import json
import sys
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from strips import Action, Atom, Domain, bind, literals

# ("pre" or "eff", sign, atom), or ("never",).
Item: TypeAlias = tuple[str | bool | Atom, ...]


def behaviour(action: Action, arguments: Sequence[str]) -> set[Item]:
    """What one ground action requires and does, without effects that can change nothing."""
    env = {name: o for (name, _), o in zip(action.parameters, arguments)}
    pre = {(sign, bind(atom, env)) for sign, atom in literals(action.precondition)}
    if any((a[1] == a[2]) != sign if a[0] == "=" else (not sign, a) in pre for sign, a in pre):
        return {("never",)}
    pre = {(sign, atom) for sign, atom in pre if atom[0] != "="}
    effects = {(sign, bind(atom, env)) for sign, atom in literals(action.effect)}
    effects = {(sign, atom) for sign, atom in effects if sign or (True, atom) not in effects} - pre
    return {("pre", *literal) for literal in pre} | {("eff", *literal) for literal in effects}


def aliased(domain: Domain, action: Action) -> Iterator[list[str]]:
    """Argument lists in which two parameters, or a parameter and a constant, name one object."""
    names = [name for name, _ in action.parameters]
    terms = action.parameters + list(domain.constants.items())
    for (a, kind_a), (b, kind_b) in itertools.combinations(terms, 2):
        if a in names and (domain.is_a(kind_b, kind_a) or (b in names and domain.is_a(kind_a, kind_b))):
            yield [b if name == a else name for name in names]
    # Several at once: a required atom is also a deleted one, which shows whether it is added back.
    kinds = dict(terms)
    for (required, kept), (added, gone) in itertools.product(literals(action.precondition), literals(action.effect)):
        if required and not added and kept[0] == gone[0]:
            env = {term: term for term in kinds}
            for a, b in zip(kept[1:], gone[1:]):
                a, b = env[a], env[b]
                if not (a in names and domain.is_a(kinds[b], kinds[a])):
                    a, b = b, a
                if a != b and not (a in names and domain.is_a(kinds[b], kinds[a])):
                    break
                env = {term: b if o == a else o for term, o in env.items()}
            else:
                yield [env[name] for name in names]


def safe(true: Action, learned: Action, arguments: Sequence[str]) -> bool:
    """Wherever the learned action applies, the true one does, with the same result."""
    expected, found = behaviour(true, arguments), behaviour(learned, arguments)
    if ("never",) in found | expected:
        return ("never",) in found
    pre = {item for item in found if item[0] == "pre"}
    return expected - pre - {("eff", *item[1:]) for item in pre} == found - pre


def tuple_count(domain: Domain, action: Action) -> int:
    """The papers' count: a precondition and an effect slot per atom over distinct parameters."""
    return 2 * sum(
        all(domain.is_a(kind, wanted) for (_, kind), wanted in zip(choice, kinds))
        for kinds in domain.predicates.values()
        for choice in itertools.permutations(action.parameters, len(kinds))
    )


def score(true: Domain, learned: Domain) -> dict[str, object]:
    wrong: list[str] = []
    wrong_aliased: list[str] = []
    hits = expected_count = found_count = wrong_tuples = guards = 0
    for name, action in true.actions.items():
        names = [p for p, _ in action.parameters]
        expected = behaviour(action, names)
        found = behaviour(learned.actions[name], names) if name in learned.actions else {("never",)}
        hits += len(expected & found)
        expected_count += len(expected)
        found_count += len(found)
        guards += sum(item[:2] == ("pre", False) for item in found - expected)
        wrong_tuples += len({(item[0], item[-1]) for item in expected ^ found})
        wrong += [f"{name}: missing {item}" for item in sorted(expected - found)]
        wrong += [f"{name}: extra {item}" for item in sorted(found - expected)]
        if expected == found and name in learned.actions:
            wrong_aliased += [
                f"({name} {' '.join(arguments)})"
                for arguments in aliased(true, action)
                if behaviour(action, arguments) != behaviour(learned.actions[name], arguments)
            ]
    floor = sum(len(set(literals(action.precondition))) for action in true.actions.values())
    tuples = sum(tuple_count(true, action) for action in true.actions.values())
    sound = all(
        safe(action, learned.actions[name], arguments)
        for name, action in true.actions.items()
        if name in learned.actions
        for arguments in [[p for p, _ in action.parameters], *aliased(true, action)]
    )
    return {
        "safe": sound,
        "precisionWithoutGuards": hits / max(found_count - guards, 1),
        "exact": not wrong and not wrong_aliased,
        "floor": floor,
        "tuples": tuples,
        "accuracy": 1 - wrong_tuples / max(tuples, wrong_tuples, 1),
        "precision": hits / max(found_count, 1),
        "recall": hits / max(expected_count, 1),
        "wrong": wrong,
        "wrongAliased": wrong_aliased,
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: score.py TRUE.pddl LEARNED.pddl")
    result = score(Domain(sys.argv[1]), Domain(sys.argv[2]))
    print(json.dumps(result, indent=1))
    sys.exit(not result["exact"])
