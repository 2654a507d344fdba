"""A small PDDL reader and executor that shares no code with the product."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import TypeAlias, cast

# A word, or a list of forms. A string is a sequence of strings, so it is of this type too.
Form: TypeAlias = Sequence["Form"]
# A name and its arguments. A ground action has the same shape.
Atom: TypeAlias = tuple[str, ...]
State: TypeAlias = frozenset[Atom]
Step: TypeAlias = tuple[Atom, State]
# The object that each variable stands for.
Env: TypeAlias = dict[str, str]
# The type of each object: a word, or (either ...).
Objects: TypeAlias = Mapping[str, Form]


def word(form: Form) -> str:
    """For the type checker: PDDL's grammar has a word here."""
    return cast(str, form)


def words(form: Form) -> Sequence[str]:
    """For the type checker: PDDL's grammar has a list of words here."""
    return cast("Sequence[str]", form)


def read(path: str) -> Form:
    with open(path, encoding="latin-1") as file:
        text = re.sub(r";[^\n]*", "", file.read()).lower()
    stack: list[list[Form]] = [[]]
    for token in re.findall(r"[()]|\??[^\s()?]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            done = stack.pop()
            stack[-1].append(done)
        else:
            stack[-1].append(token)
    return next(form for form in stack[0] if isinstance(form, list) and form[0] != "in-package")


def write(form: Form) -> str:
    return form if isinstance(form, str) else "(" + " ".join(map(write, form)) + ")"


def section(form: Form, name: str) -> Form:
    return next((part[1:] for part in form if isinstance(part, list) and part[:1] == [name]), [])


def typed(form: Form) -> list[tuple[str, Form]]:
    out: list[tuple[str, Form]] = []
    pending: list[str] = []
    items = iter(form)
    for item in items:
        if item == "-":
            kind = next(items)
            out += [(name, kind) for name in pending]
            pending = []
        else:
            pending.append(word(item))
    return out + [(name, "object") for name in pending]


def bind(atom: Sequence[str], env: Env) -> Atom:
    return (atom[0], *(env.get(term, term) for term in atom[1:]))


class Action:
    def __init__(self, form: Form) -> None:
        fields = dict(zip(form[2::2], form[3::2]))
        self.name = word(form[1])
        self.parameters = typed(fields.get(":parameters", []))
        self.precondition = fields.get(":precondition", [])
        self.effect = fields.get(":effect", [])


class Domain:
    def __init__(self, path: str) -> None:
        self.form = read(path)
        self.parents: dict[str, list[Form]] = {}
        for name, parent in typed(section(self.form, ":types")):
            self.parents.setdefault(name, []).append(parent)
        self.constants = dict(typed(section(self.form, ":constants")))
        self.predicates = {word(p[0]): [t for _, t in typed(p[1:])] for p in section(self.form, ":predicates")}
        self.actions = {word(f[1]): Action(f) for f in self.form if f[0] == ":action"}

    def is_a(self, kind: Form, wanted: Form) -> bool:
        if isinstance(wanted, list):
            return any(self.is_a(kind, one) for one in wanted[1:])
        if isinstance(kind, list):
            return all(self.is_a(one, wanted) for one in kind[1:])
        return wanted in (kind, "object") or any(
            parent != kind and self.is_a(parent, wanted) for parent in self.parents.get(word(kind), [])
        )

    def bindings(
        self, variables: Form, state: Set[Atom], env: Env, objects: Objects, required: Iterable[Sequence[str]] = ()
    ) -> Iterator[Env]:
        """Each way to bind the variables such that the atoms `required` are true; a caller checks the rest."""
        kinds = dict(typed(variables))
        env = {name: o for name, o in env.items() if name not in kinds}
        envs, bound, pending = [env], set(env), [a for a in required if a[0] != "="]
        while pending and envs:
            atom = min(
                pending, key=lambda a: (bound.isdisjoint(a[1:]), sum(t in kinds and t not in bound for t in a[1:]))
            )
            pending.remove(atom)
            if any(term in kinds and term not in bound for term in atom[1:]):
                facts = sorted(fact for fact in state if fact[0] == atom[0])
                envs = [e for one in envs for fact in facts if (e := match(atom, fact, one)) is not None]
            else:
                envs = [one for one in envs if bind(atom, one) in state]
            bound.update(atom[1:])
        for env in envs:
            pools = [
                [o for o in ([env[name]] if name in env else objects) if self.is_a(objects[o], kind)]
                for name, kind in kinds.items()
            ]
            for choice in itertools.product(*pools):
                yield {**env, **dict(zip(kinds, choice))}

    def holds(self, form: Form, state: Set[Atom], env: Env, objects: Objects) -> bool:
        head = form[0] if form else "and"
        if head in ("and", "or"):
            return (all if head == "and" else any)(self.holds(f, state, env, objects) for f in form[1:])
        if head == "not":
            return not self.holds(form[1], state, env, objects)
        if head == "imply":
            return not self.holds(form[1], state, env, objects) or self.holds(form[2], state, env, objects)
        if head in ("forall", "exists"):
            guard = form[2] if head == "exists" else form[2][1] if form[2][:1] == ["imply"] else []
            return (all if head == "forall" else any)(
                self.holds(form[2], state, inner, objects)
                for inner in self.bindings(form[1], state, env, objects, required(guard))
            )
        atom = bind(words(form), env)
        return atom[1] == atom[2] if head == "=" else atom in state

    def changes(self, form: Form, state: Set[Atom], env: Env, objects: Objects) -> Iterator[tuple[bool, Atom]]:
        """Yields (becomes true, atom) for each effect that fires."""
        head = form[0] if form else "and"
        if head == "and":
            for part in form[1:]:
                yield from self.changes(part, state, env, objects)
        elif head == "when":
            if self.holds(form[1], state, env, objects):
                yield from self.changes(form[2], state, env, objects)
        elif head == "forall":
            guard = form[2][1] if form[2][:1] == ["when"] else []
            for inner in self.bindings(form[1], state, env, objects, required(guard)):
                yield from self.changes(form[2], state, inner, objects)
        elif head == "not":
            yield False, bind(words(form[1]), env)
        elif head != "increase":
            yield True, bind(words(form), env)

    def step(self, state: set[Atom], call: Sequence[str], objects: Objects) -> bool:
        """Applies one ground action to `state` in place; False where it is not executable."""
        action = self.actions[call[0]]
        env = {name: o for (name, _), o in zip(action.parameters, call[1:])}
        if not self.holds(action.precondition, state, env, objects):
            return False
        changes = list(self.changes(action.effect, state, env, objects))
        state -= {atom for value, atom in changes if not value}
        state |= {atom for value, atom in changes if value}
        return True

    def applicable(self, state: Set[Atom], objects: Objects) -> Iterator[Atom]:
        """Yields each ground action that is executable in `state`."""
        for action in self.actions.values():
            names = [name for name, _ in action.parameters]
            variables = [part for name, kind in action.parameters for part in (name, "-", kind)]
            body = action.precondition
            if body[:1] == ["exists"]:
                variables, body = [*variables, *body[1]], body[2]
            yield from sorted(
                {
                    (action.name, *(env[name] for name in names))
                    for env in self.bindings(variables, state, {}, objects, required(body))
                    if self.holds(body, state, env, objects)
                }
            )

    def successors(self, state: Set[Atom], objects: Objects) -> Iterator[Step]:
        """Yields (ground action, next state) for each step that changes `state`."""
        for call in self.applicable(state, objects):
            after = set(state)
            self.step(after, call, objects)
            if after != state:
                yield call, frozenset(after)

    def explore(self, problem: "Problem") -> dict[State, list[State]]:
        """Every reachable state, with its successors."""
        graph: dict[State, list[State]] = {}
        pending = [frozenset(problem.initial)]
        while pending:
            state = pending.pop()
            if state not in graph:
                graph[state] = [after for _, after in self.successors(state, problem.objects)]
                pending += graph[state]
        return graph

    def walk(self, state: Set[Atom], objects: Objects, length: int, rng: random.Random) -> list[Step]:
        """A random walk that favours no action for having more groundings: [(ground action, next state)]."""
        steps: list[Step] = []
        while len(steps) < length and (options := list(self.successors(state, objects))):
            name = rng.choice(sorted({call[0] for call, _ in options}))
            steps.append(rng.choice([option for option in options if option[0][0] == name]))
            state = steps[-1][1]
        return steps


def required(form: Form) -> list[Sequence[str]]:
    """The atoms that a condition plainly needs to be true."""
    head = form[0] if form else "and"
    if head == "and":
        return [atom for part in form[1:] for atom in required(part)]
    return [] if head in ("or", "not", "imply", "forall", "exists") else [words(form)]


def match(atom: Sequence[str], fact: Atom, env: Env) -> Env | None:
    env = dict(env)
    for term, o in zip(atom[1:], fact[1:]):
        if (env.setdefault(term, o) if term.startswith("?") else term) != o:
            return None
    return env


class Problem:
    def __init__(self, path: str, domain: Domain) -> None:
        form = read(path)
        self.objects = {**domain.constants, **dict(typed(section(form, ":objects")))}
        self.initial = {tuple(words(a)) for a in section(form, ":init") if a[0] not in ("=", "not")}


def literals(form: Form) -> list[tuple[bool, Atom]]:
    """The (sign, atom) pairs of a conjunction of literals; anything richer is an error."""
    head = form[0] if form else "and"
    if head == "and":
        return [literal for part in form[1:] for literal in literals(part)]
    if head == "increase":
        return []
    sign, atom = (False, form[1]) if head == "not" else (True, form)
    if any(isinstance(term, list) for term in atom):
        raise ValueError(f"not a conjunction of literals: {write(form)[:80]}")
    return [(sign, tuple(words(atom)))]
