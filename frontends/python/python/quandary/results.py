"""What is found out about a puzzle. Each result draws itself in a notebook."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .running import Verb
from .settings import Search

if TYPE_CHECKING:
    from .puzzle import Puzzle


def framed(page: str, height: int) -> str:
    """A page as a part of another, which its styles cannot reach."""
    return f'<iframe srcdoc="{html.escape(page)}" style="width:100%;height:{height}px;border:0"></iframe>'


@dataclass(frozen=True)
class _Drawing:
    """How to make a result's picture, which is done only if it is shown."""

    puzzle: Puzzle
    verb: Verb
    search: Search

    @cached_property
    def text(self) -> str:
        return self.puzzle._run(self.verb, self.search).decode()


@dataclass(frozen=True)
class Outcome:
    """A verdict. It is true if the `status` is `solved`, `unique`, `correct` or `incomplete`.

    `solutions` are in the `line` form. `details` is the command's whole JSON record, with any reasons.
    """

    status: str
    solutions: list[str]
    details: dict[str, Any] = field(repr=False, compare=False)
    _drawing: _Drawing = field(repr=False, compare=False)

    @property
    def solution(self) -> str | None:
        """The first solution, if there is one."""
        return self.solutions[0] if self.solutions else None

    def __bool__(self) -> bool:
        return self.status in ("solved", "unique", "correct", "incomplete")

    def _repr_svg_(self) -> str | None:
        return self._drawing.text or None


@dataclass(frozen=True)
class Step:
    """One deduction in words, with the values that it places and removes, such as `r3c3=2`."""

    text: str
    technique: str | None
    rating: float | None
    place: list[str]
    remove: list[str]
    _drawing: _Drawing = field(repr=False, compare=False)
    #: Its place in a walkthrough, from 1; or 0 for a hint.
    _number: int = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        others = rf'(?s)<h1.*?</h1>|<section(?! id="step-{self._number}").*?</section>'
        return framed(re.sub(others, "", self._drawing.text) if self._number else self._drawing.text, 620)


class Steps(list[Step]):
    """The steps to a solution, in order. A notebook shows the whole walkthrough."""

    def _repr_html_(self) -> str | None:
        return framed(self[0]._drawing.text, 700) if self else None


@dataclass(frozen=True)
class Rating:
    """How hard a puzzle is: on Sudoku Explainer's scale, as a grade, by its hardest technique, and in minutes."""

    rating: float
    grade: str
    hardest: str | None
    effort: float
