#!/usr/bin/env python3
"""Gives each verb a job of the usual size and one ten times as large. docs/performance.md gives the method."""

import argparse
import random
import statistics
import string
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from command_line import add_common_options, choose, reporting_errors, run_and_report
from compare import Line, duration, verdict
from process import run, run_watched
from programs import find_ours
from row import QUANDARY, Answer, BenchError, Case, Command, Setup, existing

#: Ten times the job may cost this many times as much, which allows for caches and noise.
MOST_GROWTH = 14


def puzzles(size: int, setup: Setup) -> Iterable[str]:
    """The same hundred over and over, so that the larger job is exactly ten of the smaller."""
    return islice(cycle(existing(setup.data / "sudoku/sets/unbiased.txt").read_text().split()[:100]), size)


def words(size: int, setup: Setup) -> Iterable[str]:
    whole = existing(setup.data / "crossword/words/large.txt").read_text().split()
    return random.Random(setup.seed).sample([word for word in whole if len(word) > 2], size)


def invented_words(size: int, setup: Setup) -> Iterable[str]:
    rng = random.Random(setup.seed)
    return ("".join(rng.choices(string.ascii_uppercase, k=rng.randint(3, 12))) for _ in range(size))


def lattice(size: int, _setup: Setup) -> Iterable[str]:
    """A crossword's grid of 100 columns, in separate squares of 4 by 4."""
    return ("#" * 100 if row % 5 == 4 else "____#" * 20 for row in range(size // 100))


def ring(size: int, _setup: Setup) -> Iterable[str]:
    return [f"p edge {size} {size}", *(f"e {vertex + 1} {(vertex + 1) % size + 1}" for vertex in range(size))]


def empty_grid(_size: int, _setup: Setup) -> Iterable[str]:
    return ["." * 81]


class Job(NamedTuple):
    #: `{input}` is a file of the `lines`, and `{size}` the size.
    arguments: str
    size: int
    unit: str
    lines: Callable[[int, Setup], Iterable[str]] = empty_grid


JOBS = {
    **{verb: Job(f"{verb} {{input}}", 50_000, "puzzles", puzzles) for verb in ("solve", "check", "count")},
    **{verb: Job(f"{verb} {{input}}", 200, "puzzles", puzzles) for verb in ("hint", "rate", "candidates")},
    "steps": Job("steps {input}", 100, "puzzles", puzzles),
    "solve/all": Job("solve {input} --limit {size}", 100_000, "solutions"),
    "solve/graph": Job("solve {input} --colours 3", 10_000, "vertices", ring),
    "solve/queens": Job("solve --kind queens --size {size} --preset min-conflicts --to line", 10_000, "queens"),
    "solve/dictionary": Job("solve {grid} --dictionary {input}", 200_000, "words", invented_words),
    "solve/tree": Job("solve {input} --limit {size} --tree {input}.html", 3_000, "solutions"),
    "compare": Job("compare {input} --var-order dom,dom-wdeg", 100, "puzzles", puzzles),
    "generate/sudoku": Job("generate sudoku --count {size} --seed 1", 2_000, "puzzles"),
    "generate/graded": Job("generate sudoku --difficulty medium --count {size} --seed 1", 100, "puzzles"),
    "generate/crossword": Job("generate crossword --words {input} --seed 1", 100, "words", words),
    "convert/json": Job("convert {input} --to json", 10_000, "puzzles", puzzles),
    "convert/pdf": Job("convert {input} --to pdf", 200, "puzzles", puzzles),
    "convert/grid": Job("convert {input} --kind crossword --to ipuz", 10_000, "squares", lattice),
}


def cost(job: Job, size: int, setup: Setup) -> tuple[float, float]:
    """The CPU time and the peak memory in MB."""
    file, grid, output = (setup.scratch / name for name in ("input", "grid", "output"))
    file.write_text("".join(f"{line}\n" for line in job.lines(size, setup)))
    grid.write_text("___\n_#_\n___\n")
    command = Command(QUANDARY, QUANDARY, (*job.arguments.split(), "--threads", "1"))
    case = Case("job", {"input": file, "size": size, "grid": grid}, lambda *_: Answer("done"))
    _, memory = run_watched(setup, command, case, output, None)
    if not output.stat().st_size:
        raise BenchError("printed nothing")
    return statistics.median(run(setup, command, case).cpu for _ in range(setup.runs)), memory


def growth(name: str, setup: Setup) -> Iterator[Line]:
    job = JOBS[name]
    costs = [cost(job, size, setup) for size in (job.size, 10 * job.size)]
    usual, large = (f"{duration(time)}, {memory:.1f} MB" for time, memory in costs)
    time, memory = (after / before for before, after in zip(*costs))
    met = verdict(max(time, memory) <= MOST_GROWTH)
    work = f"{10 * job.size:,} {job.unit}"
    yield Line(name, work, large, "a tenth", usual, time, target=f"at most {MOST_GROWTH}×", verdict=met)


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a row, a verb, or a pattern")
    add("--quandary", metavar="COMMAND", help="measure this in place of a fresh release build")
    add_common_options(parser)
    return parser.parse_intermixed_args(argv)


def benchmark(arguments: argparse.Namespace) -> int:
    chosen = choose(list(JOBS), arguments.rows)
    parts = {name: partial(growth, name) for name in JOBS if name in chosen}
    setup_in = partial(Setup, find_ours(arguments.quandary, None), data=arguments.data, timeout=60)
    return run_and_report(parts, setup_in, arguments.strict)


if __name__ == "__main__":
    sys.exit(reporting_errors(benchmark, parse_arguments(sys.argv[1:])))
