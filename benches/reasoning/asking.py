"""Puts puzzles to the command, untimed, and follows the steps that it gives."""

import json
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from row import QUANDARY, BenchError, existing
from workloads.generated import SEES

Record = dict[str, Any]
#: The candidates of each cell of a 9x9 grid. A filled cell has none.
Marks = list[set[int]]


def output(command: Sequence[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise BenchError(f"{Path(command[0]).name} exited with {done.returncode}: {done.stderr[:300]}")
    return done.stdout


def ask(quandary: Sequence[str], arguments: Sequence[str], puzzles: Sequence[str]) -> list[Record]:
    """The JSON record of each puzzle."""
    lines = output([*quandary, *arguments, "--to", "json", "-"], "".join(f"{one}\n" for one in puzzles)).splitlines()
    if len(lines) != len(puzzles):
        raise BenchError(f"{QUANDARY} gave {len(lines)} records for {len(puzzles)} puzzles")
    return [json.loads(line) for line in lines]


def table(data: Path, name: str) -> list[list[str]]:
    return [line.split("\t") for line in existing(data / "sudoku" / name).read_text().splitlines()]


def candidates(names: Iterable[str]) -> list[tuple[int, int]]:
    """The cell and digit of each name such as r3c4=7."""
    return [(9 * int(name[1]) + int(name[3]) - 10, int(name[5])) for name in names]


def place(marks: Marks, cell: int, digit: int) -> None:
    marks[cell].clear()
    for other in SEES[cell]:
        marks[other].discard(digit)


def start(puzzle: str) -> Marks:
    marks = [set(range(1, 10)) for _ in puzzle]
    for cell, given in enumerate(puzzle):
        if given not in ".0":
            place(marks, cell, int(given))
    return marks


def take(marks: Marks, step: Record) -> None:
    for cell, digit in candidates(step["remove"]):
        marks[cell].discard(digit)
    for cell, digit in candidates(step["place"]):
        place(marks, cell, digit)
