import html
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from ._system import Atom, text

Record = Mapping[str, object]


class Reported:
    """A result with an output folder, which displays as its report."""

    out: Path

    @property
    def report(self) -> Path:
        return self.out / "report.html"

    def __fspath__(self) -> str:
        return os.fspath(self.out)

    def __str__(self) -> str:
        return (self.out / "report.md").read_text(encoding="utf-8")

    def _repr_markdown_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        """A frame keeps the report's styles out of the notebook. Without a base, its links would lead out of it."""
        page = html.escape('<base href="about:srcdoc">' + self.report.read_text(encoding="utf-8"))
        return f'<iframe title="Report" srcdoc="{page}" style="width: 100%; height: 48em; border: 0"></iframe>'


@dataclass(frozen=True)
class Assessment(Reported):
    """The result of `learn`, `drift` or `discover`. It may stand wherever the path of its folder may."""

    status: str
    """`exact`, `tested`, `partial` or `contradicted`."""
    out: Path
    """The output folder."""
    model: str = field(repr=False)
    """The most likely model, as PDDL."""
    safe_model: str = field(repr=False)
    """Any plan that is valid in it runs on the agent. Empty under the class `adl`, which has none."""
    record: Record = field(repr=False)
    """The content of `assessment.json`."""

    @property
    def drift(self) -> str | None:
        """From `drift`: `changed`, `unchanged` or `unknown`."""
        return cast(str | None, self.record.get("drift"))


@dataclass(frozen=True)
class Plan:
    status: str
    """`solved`, `unsolvable`, `not-observed` or `gave-up`."""
    steps: list[Atom]
    """Empty unless it is solved."""
    execution: str | None
    """How the agent fared: `as-predicted`, `departed` or `refused`. None if no agent tried the plan."""
    record: Record = field(repr=False)
    """What `assay plan --json` prints. Its `execution` says where the agent departed."""

    def __str__(self) -> str:
        if self.status != "solved":
            return f"; no plan: {self.status}"
        return "\n".join([*map(text, self.steps), *([f"; on the agent: {self.execution}"] if self.execution else [])])


@dataclass(frozen=True)
class Property:
    status: str
    """`holds`, `violated` or `unknown`."""
    plan: list[Atom] | None
    """The counterexample, if it is violated."""


@dataclass(frozen=True)
class Verification(Reported):
    properties: Mapping[str, Property]
    """By name."""
    out: Path
    record: Record = field(repr=False)
    """What `assay verify --json` prints."""

    @property
    def holds(self) -> bool:
        """Whether every property does."""
        return all(one.status == "holds" for one in self.properties.values())
