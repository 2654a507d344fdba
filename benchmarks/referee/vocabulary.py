#!/usr/bin/env python3
"""Prints a domain without its preconditions and effects: all that a learner may know."""

import sys

from strips import Domain, Form, write


def vocabulary(domain: Domain) -> str:
    def header(form: Form) -> Form:
        fields = dict(zip(form[2::2], form[3::2]))
        return [":action", form[1], ":parameters", fields.get(":parameters", [])]

    parts = [header(form) if form[0] == ":action" else form for form in domain.form[1:]]
    return "(define\n" + "\n".join("  " + write(part) for part in parts) + ")\n"


if __name__ == "__main__":
    print(vocabulary(Domain(sys.argv[1])), end="")
