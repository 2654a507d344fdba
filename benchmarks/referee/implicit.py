#!/usr/bin/env python3
"""Prints a STRIPS domain with every argument hidden that the others determine in the states of random walks.

(unstack ?x ?y) becomes (unstack ?x), and (put-down ?x) becomes (put-down): actions as people name them.
"""

import random
import sys

from strips import Action, Atom, Domain, Form, Problem, word, write


def implicit(domain: Domain, problems: list[Problem], walks: int = 6, length: int = 60) -> str:
    seen: dict[str, list[list[Atom]]] = {name: [] for name in domain.actions}
    for problem in problems:
        for seed in range(walks):
            states = [after for _, after in domain.walk(problem.initial, problem.objects, length, random.Random(seed))]
            for state in {frozenset(problem.initial), *states}:
                calls = list(domain.applicable(state, problem.objects))
                for name, groups in seen.items():
                    groups.append([call[1:] for call in calls if call[0] == name])

    def rewritten(action: Action) -> Form:
        shown, groups = list(range(len(action.parameters))), [group for group in seen[action.name] if group]
        for index in reversed(range(len(shown)) if groups else []):
            rest = [i for i in shown if i != index]
            if all(len({tuple(call[i] for i in rest) for call in group}) == len(group) for group in groups):
                shown = rest

        def words(wanted: bool) -> Form:
            return [w for i, (n, k) in enumerate(action.parameters) if (i in shown) == wanted for w in (n, "-", k)]

        hidden, before, effect = words(False), action.precondition, action.effect
        if hidden:
            before, effect = ["exists", hidden, before], ["forall", hidden, ["when", before, effect]]
        return [":action", action.name, ":parameters", words(True), ":precondition", before, ":effect", effect]

    parts = [
        rewritten(domain.actions[word(form[1])])
        if form[0] == ":action"
        else [":requirements", ":adl"]
        if form[0] == ":requirements"
        else form
        for form in domain.form[1:]
    ]
    return "(define\n" + "\n".join("  " + write(part) for part in parts) + ")\n"


if __name__ == "__main__":
    true = Domain(sys.argv[1])
    print(implicit(true, [Problem(path, true) for path in sys.argv[2:]]), end="")
