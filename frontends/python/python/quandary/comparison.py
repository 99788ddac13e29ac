"""Heuristics compared, as the command's `compare` does it."""

import os
import re
from typing import Any
from urllib.parse import unquote_to_bytes

from .puzzle import Puzzle, rows
from .reading import Reading, reading
from .results import framed
from .running import command


class Comparison:
    """A comparison's report as `html`, which a notebook shows, and its `runs`, each a dict of the CSV's columns."""

    def __init__(self, html: str) -> None:
        self.html = html
        table = unquote_to_bytes(re.findall('href="data:text/csv,([^"]*)"', html)[-1])
        self.runs: list[dict[str, Any]] = [
            {name: _typed(name, text) for name, text in row.items()} for row in rows(table)
        ]

    def to_frame(self) -> Any:
        """A pandas data frame, with a row for each run."""
        import pandas

        return pandas.DataFrame(self.runs)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.runs)} runs>"

    def _repr_html_(self) -> str:
        return framed(self.html, 800)


def _typed(column: str, text: str) -> object:
    if column == "seconds" and text:
        return float(text)
    return int(text) if text.isdigit() and column != "input" else text or None


def compare(*inputs: Puzzle | str | os.PathLike[str], **flags: Any) -> Comparison:
    """Runs every combination of some heuristics on files, or on one puzzle.

    The keywords are the command's flags, such as `preset=["mac", "auto"]`, `seeds=5` or `size=range(4, 12)`.
    """
    how, puzzles = reading(**flags), [own for own in inputs if isinstance(own, Puzzle)]
    if puzzles and len(inputs) > 1:
        raise ValueError("compare takes files, or one puzzle")
    if puzzles:
        own = puzzles[0]._reading
        is_ignored = own.ignore_unread or how.ignore_unread
        how = Reading(
            own.kind, own.form, is_ignored, own.switches + how.switches, own.values + how.values, own.files + how.files
        )
    files = [
        os.path.join(".", name) if name.startswith("-") else name
        for name in (os.fspath(own) for own in inputs if not isinstance(own, Puzzle))
    ]
    return Comparison(command(["compare", *files, "--to=html"], puzzles[0]._file[1] if puzzles else b"", how).decode())
