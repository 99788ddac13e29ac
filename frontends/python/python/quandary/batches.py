"""Many puzzles at a call, on all cores and without the interpreter's lock."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from . import _native
from .errors import InputError
from .expressions import listed
from .reading import Reading, as_text, load, reading
from .running import Verb
from .settings import Search, split

#: The statuses of an array's puzzles, by the engine's numbers. That of one solution depends on the verb.
STATUSES = ("none", "", "multiple", "unknown", "invalid")
Puzzles = Iterable[str] | os.PathLike[str] | Any


class Batch(Mapping[str, Any]):
    """Columns with an item for each puzzle, in the order of the input. `to_frame` makes them a data frame.

    `status` is the command's word: `unknown` after a limit, and `invalid` for what is no puzzle. `errors` has the
    causes of those. `solution` is a line of text or `None`; from an array it is an array, with zeros for none.
    """

    def __init__(
        self, columns: dict[str, Any], errors: list[InputError], puzzles: object, success: str | None = None
    ) -> None:
        self._columns, self.errors = columns, errors
        #: A series' labels.
        self._index = puzzles.index if hasattr(puzzles, "iloc") and hasattr(puzzles, "index") else None
        #: If the statuses are still numbers, the word for one solution.
        self._success = success

    def __getitem__(self, name: str) -> Any:
        if name == "status" and self._success:
            import numpy

            words = numpy.array([word or self._success for word in STATUSES], dtype=object)
            self._columns[name], self._success = words[self._columns[name]], None
        return self._columns[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return f"<Batch of {len(self._columns['status'])} puzzles: {', '.join(self)}>"

    def to_frame(self) -> Any:
        """A pandas data frame, with a row for each puzzle and the index of a series that held them."""
        import pandas

        columns = {name: list(own) if getattr(own, "ndim", 1) > 1 else own for name, own in self.items()}
        return pandas.DataFrame(columns, self._index)


def solve_many(puzzles: Puzzles, **keywords: Any) -> Batch:
    """Each puzzle's `status` and first `solution`.

    The puzzles are texts or lists of rows, the `Path` of a file, or a NumPy array of Sudokus with 0 for a blank, whose
    shape is such as (n, 81) or (n, 9, 9). The keywords are those of `Puzzle` and of `Search`.
    """
    return _many("solve", puzzles, keywords)


def check_many(puzzles: Puzzles, **keywords: Any) -> Batch:
    """As `solve_many`, with a `solution` only where the `status` is `unique`."""
    return _many("check", puzzles, keywords)


def rate_many(puzzles: Puzzles, **keywords: Any) -> Batch:
    """Each puzzle's `status` and, where that is `unique`, its `rating`, `grade`, `hardest` technique and `effort`."""
    search, flags = split(keywords)
    lines, errors = _lines(Verb("rate"), puzzles, reading(**flags), search)
    records = [json.loads(line) for line in lines]
    keys = "status", "rating", "grade", "hardest", "effort"
    return Batch({key: [own.get(key) for own in records] for key in keys}, errors, puzzles)


def _many(verb: str, puzzles: Puzzles, keywords: dict[str, Any]) -> Batch:
    (search, flags), success = split(keywords), "solved" if verb == "solve" else "unique"
    if getattr(getattr(puzzles, "dtype", None), "kind", "O") in "iufb":
        columns = _of_array(puzzles, 1 + (verb == "check"), reading(**flags), search)
        refused = (columns["status"] == STATUSES.index("invalid")).nonzero()[0] + 1
        errors = [InputError(f"<array>:{at}:1: a value is out of range", "<array>", at, 1) for at in refused.tolist()]
        return Batch(columns, errors, puzzles, success)
    lines, errors = _lines(Verb(verb, "line"), puzzles, reading(**flags), search)
    statuses = [line if line in STATUSES and line else success for line in lines]
    solutions = [line if own is success else None for line, own in zip(lines, statuses)]
    return Batch({"status": statuses, "solution": solutions}, errors, puzzles)


def _of_array(array: Any, wanted: int, how: Reading, search: Search) -> dict[str, Any]:
    import numpy

    grids = numpy.asarray(array)
    cells = math.prod(grids.shape[1:])
    if grids.dtype.kind not in "iu":
        raise TypeError(f"expected an array of integers, found one of {grids.dtype}")
    if (
        grids.ndim not in (2, 3)
        or grids.shape[1:] not in ((cells,), (math.isqrt(cells),) * 2)
        or math.isqrt(cells) ** 2 != cells
        or cells < 16
    ):
        raise ValueError(f"expected Sudokus in a shape such as (n, 81) or (n, 9, 9), found {grids.shape}")
    if search.shard or how.kind not in (None, "sudoku"):
        raise ValueError("an array holds Sudokus, and takes no shard")
    rows = numpy.ascontiguousarray(grids.reshape(-1, cells), numpy.uint8 if grids.dtype == numpy.uint8 else numpy.int64)
    solutions, statuses = numpy.zeros(rows.shape, numpy.uint8), numpy.zeros(len(rows), numpy.uint8)
    _native.solve_array(rows, (solutions, statuses), wanted, how, search)
    return {"status": statuses, "solution": solutions.reshape(grids.shape)}


def _lines(verb: Verb, puzzles: Any, how: Reading, search: Search) -> tuple[list[str], list[InputError]]:
    """A line of results for each puzzle, and the errors."""

    def run(name: str, data: bytes, how: Reading) -> tuple[list[str], list[InputError]]:
        results, errors, _, _ = _native.run(verb, (name, data), how, search)
        return results.decode().split("\n")[:-1], errors

    if isinstance(puzzles, os.PathLike):
        return run(*load(puzzles), how)
    if isinstance(puzzles, str | bytes):
        raise TypeError("expected a list of puzzles, found one text; for a file, give a pathlib.Path")
    texts = [own if isinstance(own, str) else _text(own, at) for at, own in enumerate(listed(puzzles), 1)]
    joined = "\n".join(text.rstrip("\r\n") for text in texts)
    if texts and joined.count("\n") == len(texts) - 1 and "\r" not in joined:
        lines, errors = run("<list>", joined.encode(), replace(how, form=how.form or "line"))
        # A line that the reader passed over, or took for another kind, has a run of its own.
        if len(lines) == len(texts) and not errors:
            return lines, errors
        if len(lines) == len(texts) and len(errors) < len(texts):
            return _mended(lines, errors, lambda at: run(f"<puzzle {at + 1}>", texts[at].encode(), how))
    alone = [run(f"<puzzle {at}>", text.encode(), how) for at, text in enumerate(texts, 1)]
    if several := next((at for at, (lines, _) in enumerate(alone, 1) if len(lines) != 1), None):
        raise ValueError(f"item {several} of the list holds several puzzles")
    return [lines[0] for lines, _ in alone], [error for _, errors in alone for error in errors]


def _text(puzzle: Any, number: int) -> str:
    """A missing value is an empty text, and so `invalid`."""
    if puzzle is None or isinstance(puzzle, float) and math.isnan(puzzle):
        return ""
    if getattr(puzzle, "ndim", 0) == 1 and math.isqrt(len(puzzle)) ** 2 == len(puzzle):
        puzzle = puzzle.reshape(math.isqrt(len(puzzle)), -1)
    try:
        return puzzle.decode() if isinstance(puzzle, bytes) else as_text(puzzle)
    except TypeError as error:
        raise TypeError(f"puzzle {number}: {error}") from None


def _mended(lines: list[str], errors: list[InputError], alone: Any) -> tuple[list[str], list[InputError]]:
    """The results, with each line that was refused read again by itself."""
    left = []
    for error in errors:
        own, own_errors = alone(error.line - 1)
        lines[error.line - 1] = own[0]
        left += own_errors
    return lines, left
