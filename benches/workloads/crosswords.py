"""Fill-ins and dictionary fills as workloads, with every fill verified."""

import re
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from row import Answer, BenchError, Case, Setup, Work, Workload, existing

#: How Quandary and ingrid_core say that a grid has no fill.
UNFILLABLE = ("none", "Error: Unfillable grid")


def read_rows(path: Path) -> list[str]:
    """The rows of a grid, whether on lines of their own or joined by `/`."""
    return path.read_text(errors="replace").upper().replace("/", "\n").split()


def slots(rows: Sequence[str]) -> list[list[tuple[int, int]]]:
    """The cells of each run of two or more that are not `#`."""

    def runs(lines: Sequence[str]) -> list[list[tuple[int, int]]]:
        found = ((i, run) for i, line in enumerate(lines) for run in re.finditer("[^#]{2,}", line))
        return [[(i, j) for j in range(*run.span())] for i, run in found]

    return runs(rows) + [[(row, column) for column, row in run] for run in runs(list(map("".join, zip(*rows))))]


def entries(grid: Path, output: Path) -> list[str]:
    """The words of a fill, which must have the grid's shape."""
    rows, fill = read_rows(grid), read_rows(output)
    if [re.sub("[^#]", ".", row) for row in fill] != [re.sub("[^#]", ".", row) for row in rows]:
        raise BenchError(f"the answer is not a fill of the grid: {'/'.join(fill)[:80]!r}")
    return ["".join(fill[row][column] for row, column in slot) for slot in slots(rows)]


def judge_fill_in(grid: Path, output: Path, _program: str) -> Answer:
    if Counter(entries(grid, output)) != Counter(grid.with_suffix(".words").read_text().upper().split()):
        raise BenchError("the fill does not use exactly the words of the list")
    return Answer("filled")


def judge_fill(grid: Path, scores: Mapping[str, int], output: Path, _program: str) -> Answer:
    if output.read_text(errors="replace").strip() in UNFILLABLE:
        return Answer("none")
    words = entries(grid, output)
    for word, uses in Counter(words).items():
        if scores.get(word, 0) <= 0:
            raise BenchError(f"{word} is not in the list, or is banned there")
        if uses > 1:
            raise BenchError(f"{word} is used {uses} times")
    return Answer("filled", (min(map(scores.__getitem__, words)), statistics.fmean(map(scores.__getitem__, words))))


def read_scores(path: Path) -> dict[str, int]:
    scores: dict[str, int] = {}
    for line in path.read_text().upper().split():
        word, _, score = line.partition(";")
        scores[word] = max(scores.get(word, 0), int(score or 50))
    return scores


@dataclass(frozen=True)
class FillIns(Workload):
    """The puzzles of `crossword/hard` that match a pattern, each under some seeds."""

    pattern: str
    seeds: int = 1

    def prepare(self, setup: Setup, copies: int) -> Work:
        grids = sorted(existing(setup.data / "crossword/hard").glob(f"{self.pattern}.txt"))
        cases = [
            Case(
                f"{grid.stem}, seed {seed}",
                {"input": grid, "words": grid.with_suffix(".words"), "seed": seed},
                partial(judge_fill_in, grid),
            )
            for grid in grids
            for seed in range(setup.seed, setup.seed + self.seeds)
        ]
        return Work(setup.spread(cases), len(cases))


@dataclass(frozen=True)
class DictionaryFills(Workload):
    """The numbered grids of `crossword/grids`, filled from a list in `crossword/words`, or else the scored list."""

    words: str | None
    #: Every grid is known to have a fill.
    fillable: bool = False

    def prepare(self, setup: Setup, copies: int) -> Work:
        if self.words:
            words = existing(setup.data / "crossword/words" / self.words)
        else:
            words = existing(setup.scored_list, "--scored-list")
        scores = read_scores(words)

        def judge(grid: Path, output: Path, program: str) -> Answer:
            answer = judge_fill(grid, scores, output, program)
            if self.fillable and answer.key == "none":
                raise BenchError("no fill was found, but there is one")
            # By default ingrid_core leaves out the words that score under 50, so its "none" says nothing of the rest.
            return Answer("filled") if not self.words and program == "ingrid" and answer.key == "none" else answer

        grids = sorted(existing(setup.data / "crossword/grids").glob("[0-9]*.txt"))
        cases = [Case(grid.stem, {"input": grid, "words": words}, partial(judge, grid)) for grid in grids]
        return Work(setup.spread(cases), len(cases))
