"""Puzzles of every kind that the command reads."""

import csv
import io
import json
import os
import secrets
from dataclasses import replace
from typing import Any

from . import _native, running
from .errors import InputError, Stopped
from .reading import File, Grid, Reading, as_text, load, reading
from .results import Outcome, Rating, Step, Steps, _Drawing
from .running import Verb
from .settings import NAMES, Search, split


class Puzzle:
    """One puzzle, from its text in any form that the command reads, or from a Sudoku's rows. It can be pickled.

    The keywords are the command's flags for reading, such as `kind`, `form`, `rules="diagonal"` or
    `dictionary="words.txt"`. The calls that search take the keywords of `Search`, and raise `Stopped` where the command
    says `unknown`.
    """

    #: Such as `sudoku` or `crossword`.
    kind: str

    def __init__(self, text: str | bytes | Grid, **flags: Any) -> None:
        if isinstance(text, os.PathLike):
            raise TypeError("expected a puzzle's text, found a path; quandary.read takes that")
        try:
            self._open(("<text>", text if isinstance(text, bytes) else as_text(text).encode()), reading(**flags))
        except InputError as error:
            if isinstance(text, str) and os.path.isfile(text):
                raise ValueError(
                    f"expected a puzzle's text, found the path {text}; quandary.read takes that"
                ) from error
            raise

    def _open(self, file: File, how: Reading) -> "Puzzle":
        if misplaced := NAMES.intersection(flag.replace("-", "_") for flag, _ in how.values):
            raise TypeError(f"{min(misplaced)} is for the calls that search, such as solve, and not for reading")
        self.kind, _, warned, has_more = _native.inspect(file, how)
        if has_more:
            raise ValueError(f"{file[0]} has several puzzles; read_all and the calls that end in _many take those")
        self._file, self._reading = file, replace(how, kind=self.kind)
        running.warn(warned)
        return self

    def _run(self, verb: Verb, search: Search) -> bytes:
        return running.run(verb, self._file, self._reading, search)

    def _record(self, verb: Verb, search: Search) -> dict[str, Any]:
        record: dict[str, Any] = json.loads(self._run(verb, search))
        if record["status"] == "unknown":
            raise Stopped(record.get("note") or "the search reached its limit", record["count"])
        return record

    def _outcome(self, verb: Verb, search: Search) -> Outcome:
        record = self._record(verb, search)
        picture = replace(verb, form="svg", limit=None)
        return Outcome(record["status"], record["solutions"], record, _Drawing(self, picture, search))

    def _reasoned(self, verb: Verb, key: str, search: Search) -> dict[str, Any]:
        if key not in (record := self._record(verb, search)):
            verdict = {"none": "no solution", "multiple": "several solutions"}.get(record["status"], record["status"])
            raise ValueError(f"{verb.name}: the puzzle has {verdict}; check(why=True) says more")
        return record

    def solve(self, limit: int | None = None, **search: Any) -> Outcome:
        """The first solution, or up to `limit` of them. The status is `solved` or `none`."""
        return self._outcome(Verb("solve", limit=limit), Search(**search))

    def check(self, answer: str | Grid | None = None, why: bool = False, **search: Any) -> Outcome:
        """Whether the solution is `unique`, or there are `multiple` or `none`, and with `why` the reasons.

        With a full or partial `answer`: whether that is `correct`, `incomplete` or `wrong`.
        """
        if answer is not None:
            return self._outcome(Verb("check", detail=as_text(answer)), Search(**search))
        outcome = self._outcome(Verb("why" if why else "check"), Search(**search))
        if outcome.details.get("minimal") is False and search.keys() & {"timeout", "max_decisions"}:
            raise Stopped(f"the verdict is `{outcome.status}`, but the search for its reasons reached its limit")
        return outcome

    def count(self, at_most: int | None = None, **search: Any) -> int:
        """The number of solutions or, if that is less, `at_most`."""
        return int(self._record(Verb("count", limit=at_most), Search(**search))["count"])

    def hint(self, answer: str | Grid | None = None, **search: Any) -> Step | None:
        """The easiest next step from the givens or from a player's `answer`, or else that answer's mistake.

        It is `None` if the grid is full and right.
        """
        verb, own = Verb("hint", detail=None if answer is None else as_text(answer)), Search(**search)
        record, drawing = self._record(verb, own), _Drawing(self, replace(verb, form="html"), own)
        if record["status"] == "wrong":
            return Step(self._run(replace(verb, form="line"), own).decode().strip(), None, None, [], [], drawing, 0)
        if record["status"] in ("none", "multiple") and not record.get("steps"):
            raise ValueError(f"hint: there is none, as the verdict is `{record['status']}`; check(why=True) says more")
        return next((_step(step, drawing, 0) for step in record.get("steps", [])), None)

    def steps(self, **search: Any) -> Steps:
        """The whole way to the solution."""
        drawing = _Drawing(self, Verb("steps", "html"), Search(**search))
        steps = self._reasoned(Verb("steps"), "steps", drawing.search)["steps"]
        return Steps(_step(step, drawing, number) for number, step in enumerate(steps, 1))

    def rate(self, **search: Any) -> Rating:
        """How hard it is. It must have exactly one solution."""
        record = self._reasoned(Verb("rate"), "rating", Search(**search))
        return Rating(record["rating"], record["grade"], record["hardest"], record["effort"])

    def candidates(self, **search: Any) -> list[list[str]]:
        """For each cell in reading order, the values that it has in some solution."""
        return list(self._reasoned(Verb("candidates"), "candidates", Search(**search))["candidates"])

    def words(self, slot: str, limit: int | None = None, **search: Any) -> list[str]:
        """The words that a crossword's slot, such as `17-across`, has in some fill, with the best first."""
        record = self._record(Verb("candidates", limit=limit, detail=slot), Search(**search))
        return [entry["word"] for entry in record.get("words", [])]

    def convert(self, form: str) -> str:
        """The unsolved puzzle in a form of text, such as `line`, `ipuz` or `svg`. Losing a rule is an error."""
        if form in ("puz", "pdf", "png"):
            raise ValueError(f"`{form}` is no text; to_bytes gives it")
        return self.to_bytes(form).decode()

    def to_bytes(self, form: str) -> bytes:
        """As `convert`, for any form, `puz`, `pdf` and `png` included."""
        if form in ("pdf", "png"):
            return running.command(["convert", f"--to={form}"], self._file[1], self._reading)
        return self._run(Verb("convert", form), Search())

    def _picture(self, form: str) -> str:
        how = replace(self._reading, ignore_unread=True)
        return _native.run(Verb("convert", form), self._file, how, Search())[0].decode()

    def __str__(self) -> str:
        return self._picture("pretty").rstrip()

    def __repr__(self) -> str:
        text = self._file[1].decode(errors="replace").strip()
        return f"Puzzle({text if len(text) <= 100 else text[:97] + '...'!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and (self._file[1], self._reading) == (other._file[1], other._reading)

    def __hash__(self) -> int:
        return hash(self._file[1])

    def _repr_svg_(self) -> str:
        return self._picture("svg")


def _step(step: dict[str, Any], drawing: _Drawing, number: int) -> Step:
    return Step(step["text"], step["technique"], step["rating"], step["place"], step["remove"], drawing, number)


def read(path: str | os.PathLike[str], **flags: Any) -> Puzzle:
    """The one puzzle of a file. The keywords are as for `Puzzle`."""
    return Puzzle.__new__(Puzzle)._open(load(path), reading(**flags))


def rows(table: bytes) -> list[dict[str, str]]:
    """The rows of the command's CSV."""
    return list(csv.DictReader(io.StringIO(table.decode(), newline="")))


def read_all(path: str | os.PathLike[str], **flags: Any) -> list[Puzzle]:
    """Each puzzle of a file. For verdicts alone, the calls that end in `_many` are far faster."""
    file, how = load(path), reading(**flags)
    kind, _, _, has_more = _native.inspect(file, how)
    if not has_more:
        return [Puzzle.__new__(Puzzle)._open(file, how)]
    texts = [row["puzzle"] for row in rows(running.run(Verb("convert", "table"), file, how, Search()))]
    return [
        Puzzle.__new__(Puzzle)._open((file[0], text.encode()), replace(how, kind=kind, form=None)) for text in texts
    ]


def generate(kind: str, seed: int | None = None, **flags: Any) -> Puzzle:
    """A new puzzle, by the flags of the command's `generate`, such as `difficulty="hard"` or `with_="killer"`."""
    search, own = split(flags)
    search = replace(search, seed=secrets.randbits(40) if seed is None else seed)
    text = running.run(Verb("generate", None, 1), ("", b""), reading(kind, **own), search)
    # Only a codeword is nothing without its dictionary.
    return Puzzle(text, kind=kind, dictionary=own.get("dictionary") if own.get("codeword") else None)


def generate_many(kind: str, count: int, seed: int | None = None, **flags: Any) -> list[str]:
    """The texts of so many new puzzles, made on all cores. Those of classic Sudokus and fill-ins are lines."""
    search, own = split(flags)
    search = replace(search, seed=secrets.randbits(40) if seed is None else seed)
    return [
        row["puzzle"]
        for row in rows(running.run(Verb("generate", "table", count), ("", b""), reading(kind, **own), search))
    ]


def solve(text: str | Grid, **keywords: Any) -> str | None:
    """A puzzle's first solution in the `line` form, or `None`. It takes the keywords of `Puzzle` and of `Search`."""
    if not keywords and isinstance(text, str) and (solution := _native.solve_line(text)) is not None:
        return solution or None
    search, flags = split(keywords)
    return Puzzle(text, **flags)._outcome(Verb("solve"), search).solution
