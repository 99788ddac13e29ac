import os
from collections.abc import Callable, Sequence
from typing import Any, final

from numpy.typing import NDArray

from .errors import InputError
from .expressions import Expr, Term
from .model import _Question
from .reading import Reading
from .running import Verb
from .settings import Search

__all__ = [
    "VERSION",
    "Model",
    "Solutions",
    "command",
    "file_flags",
    "flatten",
    "inspect",
    "run",
    "solve_array",
    "solve_line",
]

VERSION: str
_Triple = tuple[int, int, int]
_Arguments = tuple[Sequence[Sequence[_Triple]], Sequence[_Triple], Sequence[Sequence[int]]]

@final
class Model:
    def var(self, ranges: Sequence[tuple[int, int]]) -> int: ...
    def linear(
        self, terms: Sequence[tuple[int, int]], relation: int, constant: int, truth: _Triple | None, label: str | None
    ) -> None: ...
    def named(self, name: str, arguments: _Arguments, truth: _Triple | None, label: str | None) -> None: ...
    def predicate(
        self, views: Sequence[_Triple], test: Callable[..., object], truth: _Triple | None, label: str | None
    ) -> None: ...
    def push(self) -> None: ...
    def pop(self, variables: int, constraints: int) -> None: ...
    def truncate(self, variables: int, constraints: int) -> None: ...
    def solve_assuming(
        self, assumed: Sequence[_Triple], search: Search, shrinks: bool
    ) -> tuple[list[int] | None, list[int]]: ...
    def clash(self, search: Search) -> list[str] | None: ...
    def best(self, question: _Question) -> list[int] | None: ...
    def count(self, question: _Question, most: int) -> int: ...
    def solutions(self, question: _Question) -> Solutions: ...

@final
class Solutions:
    def next_batch(self, most: int, timeout: float | None) -> list[list[int]]: ...

def flatten(
    terms: Sequence[tuple[int, Term]], model: object, leaf: Callable[[Expr], Term]
) -> tuple[list[tuple[int, int]], int]: ...
def run(
    verb: Verb, file: tuple[str, bytes], reading: Reading, search: Search
) -> tuple[bytes, list[InputError], list[str], list[str]]: ...
def inspect(file: tuple[str, bytes], reading: Reading) -> tuple[str, str, list[str], bool]: ...
def file_flags() -> list[str]: ...
def command(arguments: Sequence[str | os.PathLike[str]]) -> int: ...
def solve_array(
    grids: NDArray[Any], results: tuple[NDArray[Any], NDArray[Any]], wanted: int, reading: Reading, search: Search
) -> None: ...
def solve_line(line: str) -> str | None: ...
