"""A constructor's work as workloads: all the fills of a region, and the words that a slot can have."""

import hashlib
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from row import QUANDARY, Answer, BenchError, Case, Setup, Work, Workload, existing
from workloads.crosswords import read_rows, read_scores, slots

#: Regions of themed 15×15 grids, with their lists. `?` is a square that is left for later.
THEMED = {
    "corner": ("small.txt", "....#?????/....#?????/STRAWBERRY/.......##?/###...#???/???.??????/???#??????"),
    "stack": ("large.txt", "........#??/........#??/THUNDERCLAP/....#???#??/???#???????"),
    "centre": ("large.txt", "???#....###/??#.....###/?#.......??/MOUNTAINEER/??.......#?/###.....#??/###....#???"),
}


def judge_all(grid: str, output: Path, _program: str) -> Answer:
    """The fills in any order, each on a line or under a heading. Orca shows the letter of a `?` that has only one."""
    text = output.read_text(errors="replace").upper()
    fills = ["/".join(rows.split()) for rows in re.split("--- .* ---", text)[1:]]
    fills = fills or [line for line in text.split() if line != "NONE"]
    if "?" in grid:
        fills = ["".join("?" if mark == "?" else own for mark, own in zip(grid, fill, strict=True)) for fill in fills]
    if len(set(fills)) < len(fills):
        raise BenchError("a fill comes twice")
    return Answer(f"{len(fills)} {hashlib.sha256(' '.join(sorted(fills)).encode()).hexdigest()}")


def grid_case(setup: Setup, name: str, words: str, rows: Sequence[str]) -> dict[str, object]:
    """The grid as each program reads it, and the list."""
    ours, theirs = setup.scratch / f"{name}.txt", setup.scratch / f"{name}.grid"
    ours.write_text("\n".join([*rows, ""]))
    theirs.write_text("\n".join([f"{len(rows)} {len(rows[0])}", *rows, ""]).replace("?", "*"))
    return {"input": ours, "orca": theirs, "words": existing(setup.data / "crossword/words" / words)}


class AllFills(Workload):
    """Open squares from `small.txt`, and the themed regions."""

    def prepare(self, setup: Setup, copies: int) -> Work:
        grids = {f"open{side}": ("small.txt", "/".join(["." * side] * side)) for side in (4, 5, 6)} | THEMED
        cases = [
            Case(name, grid_case(setup, name, words, rows.split("/")), partial(judge_all, rows))
            for name, (words, rows) in grids.items()
        ]
        return Work(setup.spread(cases), len(cases))


@dataclass(frozen=True)
class Squares(Workload):
    """The count of one open square's fills from `small.txt`."""

    side: int

    def prepare(self, setup: Setup, copies: int) -> Work:
        values = grid_case(setup, "square", "small.txt", ["." * self.side] * self.side)
        return Work([Case("square", values, lambda output, _: Answer(output.read_text()))])


def judge_words(pattern: str, scores: Mapping[str, int], output: Path, _program: str) -> Answer:
    words = output.read_text(errors="replace").upper().split()
    if not words:
        raise BenchError("there is no word")
    for word in words:
        if word not in scores or not re.fullmatch(pattern, word):
            raise BenchError(f"{word} is not a listed word that fits {pattern}")
    if words != sorted(dict.fromkeys(words), key=scores.__getitem__, reverse=True):
        raise BenchError("the words are not each once and the best first")
    return Answer("listed")


class SlotWords(Workload):
    """Each 15×15 grid with its top seven rows filled from the scored list, and its longest slot below them."""

    def prepare(self, setup: Setup, copies: int) -> Work:
        words, cases = existing(setup.scored_list, "--scored-list"), []
        scores = read_scores(words)
        for grid in sorted(existing(setup.data / "crossword/grids").glob("15.*.txt")):
            solve = [*setup.programs[QUANDARY], "solve", str(grid), "--dictionary", str(words), "--to", "plain"]
            rows = subprocess.run(solve, capture_output=True, text=True, check=True).stdout.upper().split()
            rows[7:] = read_rows(grid)[7:]
            runs = slots(rows)
            slot = max((run for run in runs if run[0][0] > 7 and run[0][0] == run[1][0]), key=len)
            number = sorted({run[0] for run in runs}).index(slot[0]) + 1
            half = setup.scratch / grid.name
            half.write_text("\n".join([*rows, ""]))
            judge = partial(judge_words, "".join(rows[row][column] for row, column in slot), scores)
            cases.append(Case(grid.stem, {"input": half, "words": words, "slot": f"{number}-across"}, judge))
        return Work(setup.spread(cases), len(cases))
