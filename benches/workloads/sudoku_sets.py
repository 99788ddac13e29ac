"""Sets of 9x9 Sudoku as workloads: repeated, with each copy shuffled into equivalent puzzles."""

import hashlib
import random
import re
import subprocess
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from row import QUANDARY, Answer, BenchError, Case, Setup, Work, Workload, existing

RECORD = 82  # 81 cells and a newline
DIGITS = b"123456789"


def line_order(rng: random.Random) -> list[int]:
    """An order of the nine rows (or columns) that keeps each band together."""
    return [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]


def shuffled(records: bytes, rng: random.Random) -> bytearray:
    """Applies one random symmetry to every record, which keeps its number of solutions."""
    rows, columns = line_order(rng), line_order(rng)
    down, across = rng.choice([(9, 1), (1, 9)])
    copy = bytearray(records)
    for cell in range(81):
        # One strided slice moves this cell in all the records at once.
        copy[cell::RECORD] = records[rows[cell // 9] * down + columns[cell % 9] * across :: RECORD]
    return copy.translate(bytes.maketrans(DIGITS, bytes(rng.sample(DIGITS, 9))))


def read_records(path: Path) -> bytes:
    lines = existing(path).read_bytes().split()
    if not lines or any(len(line) != 81 or line.strip(DIGITS + b".") for line in lines):
        raise BenchError(f"{path} must have one puzzle a line, as 81 digits and dots")
    return b"\n".join(lines) + b"\n"


def one_line_each(puzzles: int, output: Path, _program: str) -> Answer:
    """Hashes an output that must have one line for each puzzle."""
    digest, lines = hashlib.sha256(), 0
    with output.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
            lines += block.count(b"\n")
    if lines != puzzles:
        raise BenchError(f"{lines} lines of answers for {puzzles} puzzles")
    return Answer(digest.hexdigest())


def known_answer(expected: str, output: Path, _program: str) -> Answer:
    if output.read_text(errors="replace").split() != expected.split():
        raise BenchError("the answer is not the known one")
    return Answer(expected)


@dataclass(frozen=True)
class SudokuSet(Workload):
    """The puzzles of `sudoku/sets/NAME.txt`."""

    grows: ClassVar[bool] = True
    name: str

    def puzzles(self, in_set: int, copies: int) -> int:
        return in_set * copies

    def prepare(self, setup: Setup, copies: int) -> Work:
        records = read_records(setup.data / "sudoku/sets" / f"{self.name}.txt")
        puzzles = self.puzzles(len(records) // RECORD, copies)
        path, rng = setup.scratch / "input.txt", random.Random(setup.seed)
        with path.open("wb") as file:
            for start in range(0, puzzles * RECORD, len(records)):
                file.write(shuffled(records, rng)[: puzzles * RECORD - start])
        return Work([Case(self.name, {"input": path}, partial(one_line_each, puzzles), puzzles)])


@dataclass(frozen=True)
class SudokuStream(SudokuSet):
    """A set repeated to an exact number of puzzles."""

    grows: ClassVar[bool] = False
    length: int

    def puzzles(self, in_set: int, copies: int) -> int:
        return self.length


def solved_grids(puzzles: int, output: Path, _program: str) -> Answer:
    """Hashes the full grids in an output of any form."""
    grids = re.findall(rb"(?<![.0-9])[1-9]{81}(?![.0-9])", text := output.read_bytes())
    digits = b"".join(grids) or text.translate(None, b" ,\n")
    if len(digits) != 81 * puzzles:
        raise BenchError(f"{len(digits) // 81} solutions for {puzzles} puzzles")
    return Answer(hashlib.sha256(digits).hexdigest())


@dataclass(frozen=True)
class SudokuForm(SudokuSet):
    """A set of unique puzzles whose solutions may be in any form. With a `form`, it is also converted to that."""

    form: str | None

    def prepare(self, setup: Setup, copies: int) -> Work:
        [case], converted = super().prepare(setup, copies).cases, setup.scratch / "converted"
        if self.form:
            with converted.open("wb") as file:
                convert = [*setup.programs[QUANDARY], "convert", str(case.values["input"]), "--to", self.form]
                subprocess.run(convert, stdout=file, check=True)
        values = {**case.values, "converted": converted}
        return Work([replace(case, values=values, judge=partial(solved_grids, case.puzzles))])


@dataclass(frozen=True)
class Counts(Workload):
    """Shuffles of one puzzle that has many solutions, each counted by a process of its own."""

    puzzle: str
    solutions: int
    shuffles: int

    def prepare(self, setup: Setup, copies: int) -> Work:
        rng, cases = random.Random(setup.seed), []
        for index in range(1, self.shuffles + 1):
            path = setup.scratch / f"shuffle-{index}.txt"
            path.write_bytes(shuffled(f"{self.puzzle}\n".encode(), rng))
            cases.append(Case(path.stem, {"input": path}, partial(known_answer, str(self.solutions))))
        return Work(setup.spread(cases), len(cases))
