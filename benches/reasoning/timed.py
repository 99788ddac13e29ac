"""The rows that take time: rating beside skfr, single hints, and generating beside qqwing."""

import json
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from reasoning.asking import Record, ask, candidates, output, start, table, take
from row import QUANDARY, Answer, BenchError, Case, Command, Rival, Row, Setup, Work, Workload, existing
from rows import quandary

#: qqwing's levels, and the grade that most of their puzzles have.
LEVELS = {"simple": "easy", "easy": "easy", "intermediate": "medium", "expert": "expert"}
HINTED_SUDOKUS, HINTED_FILL_INS = 40, 5


class Rated(Workload):
    def prepare(self, setup: Setup, copies: int) -> Work:
        whole = [row[0] for row in table(setup.data, "rated/ser.tsv")]
        puzzles, stem = setup.spread(whole), setup.scratch / "rated"
        stem.with_suffix(".txt").write_text("".join(f"{puzzle}\n" for puzzle in puzzles))

        def judge(printed: Path, program: str) -> Answer:
            file, before = (stem.with_name("rated_rat.txt"), "ED=") if program == "skfr" else (printed, "^")
            if len(re.findall(rf"(?m){before}\d+\.\d", file.read_text())) != len(puzzles):
                raise BenchError(f"expected {len(puzzles)} ratings")
            return Answer("rated")

        return Work([Case("puzzles", {"stem": stem}, judge, len(puzzles))], len(whole))


def before_hardest(puzzle: str, steps: Sequence[Record]) -> str:
    """The position before the first of the hardest steps, as 729 marks."""
    marks, filled = start(puzzle), {cell: int(given) for cell, given in enumerate(puzzle) if given != "."}
    for step in steps[: steps.index(max(steps, key=lambda step: float(step["rating"])))]:
        take(marks, step)
        filled.update(candidates(step["place"]))
    cells = (left or {filled[cell]} for cell, left in enumerate(marks))
    return "".join(str(digit) if digit in left else "." for left in cells for digit in range(1, 10))


def sudokus(setup: Setup) -> Iterator[str]:
    puzzles = [row[0] for row in table(setup.data, "rated/ser.tsv") if float(row[1]) < 9]
    puzzles = puzzles[:: max(len(puzzles) // HINTED_SUDOKUS, 1)]
    for puzzle, record in zip(puzzles, ask(setup.programs[QUANDARY], ["steps"], puzzles)):
        yield before_hardest(puzzle, record["steps"])


def killers(setup: Setup) -> Iterator[str]:
    for name in ("solo-killer.txt", "hard-killers.jsonl"):
        yield from existing(setup.data / "sudoku/variants" / name).read_text().splitlines()


def fill_ins(setup: Setup) -> Iterator[str]:
    words = existing(setup.data / "crossword/words/large.txt")
    for grid in sorted(existing(setup.data / "crossword/grids").glob("15.*.txt"))[:HINTED_FILL_INS]:
        flags = ["--grid", str(grid), "--dictionary", str(words), "--seed", str(setup.seed)]
        yield output([*setup.programs[QUANDARY], "generate", "crossword", *flags])


def judge_hint(printed: Path, _program: str) -> Answer:
    if len(json.loads(printed.read_text()).get("steps", [])) != 1:
        raise BenchError("expected one step")
    return Answer("hinted")


@dataclass(frozen=True)
class Hinted(Workload):
    """Puzzles that each get a process of their own."""

    texts: Callable[[Setup], Iterator[str]]

    def prepare(self, setup: Setup, copies: int) -> Work:
        whole, cases = list(self.texts(setup)), []
        for number, text in enumerate(setup.spread(whole), 1):
            (file := setup.scratch / f"{number}.txt").write_text(f"{text}\n")
            cases.append(Case(f"puzzle {number}", {"input": file}, judge_hint))
        return Work(cases, len(whole))


@dataclass(frozen=True)
class Graded(Workload):
    """Puzzles to make. All of ours must have the grade, and it must be the commonest among the peer's."""

    level: str

    def prepare(self, setup: Setup, copies: int) -> Work:
        count, grade = setup.sample or (40 if self.level == "simple" else 300), LEVELS[self.level]

        def judge(printed: Path, program: str) -> Answer:
            made = sorted(set(printed.read_text().split()))
            grades = [record.get("grade") for record in ask(setup.programs[QUANDARY], ["rate"], made)]
            if len(made) != count or None in grades:
                raise BenchError(f"expected {count} different puzzles, each with one solution")
            if statistics.mode(grades) != grade or program == QUANDARY and len(set(grades)) > 1:
                raise BenchError(f"only {grades.count(grade)} of {count} puzzles are {grade}")
            return Answer(grade)

        return Work([Case("puzzles", {"count": count, "seed": setup.seed}, judge, count)])


def generating_row(level: str) -> Row:
    ours = quandary("generate", "sudoku", "--difficulty", LEVELS[level], "--count", "{count}", "--seed", "{seed}")
    qqwing = Command("qqwing", "qqwing", ("--generate", "{count}", "--difficulty", level, "--one-line"))
    return Row(f"generate/{level}", Graded(level), ours, [Rival(qqwing, 10.0)])


def timed_rows() -> list[Row]:
    skfr = Command("skfr", "skfr", ("-i{stem}",), env={"OMP_NUM_THREADS": "1"})
    hint = Command(QUANDARY, QUANDARY, ("hint", "{input}", "--to", "json", "--threads", "1"))
    hinted = partial(Row, ours=hint, rivals=[], summary="median")
    return [
        Row("rating/speed", Rated(), quandary("rate", "{stem}.txt"), [Rival(skfr, 3.0)]),
        hinted("hint/sudoku", Hinted(sudokus)),
        hinted("hint/killer", Hinted(killers)),
        hinted("hint/fill-in", Hinted(fill_ins)),
        *map(generating_row, LEVELS),
    ]
