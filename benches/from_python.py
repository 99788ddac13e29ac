#!/usr/bin/env python3
"""Measures the installed Python package beside the command and Python's own solvers. See docs/performance.md."""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any

from command_line import add_common_options, choose, reporting_errors, run_and_report
from compare import FAILED, Line, duration, verdict
from programs import find_ours
from row import QUANDARY, Setup, existing
from workloads.sudoku_sets import RECORD, SudokuStream, read_records

MILLION, CALLS, QUEENS, CONSTRAINTS = 1_000_000, 200, 10, 100_000
#: A job, and what makes its result comparable afterwards.
Side = tuple[Callable[[], Any], Callable[[Any], object]]


def race(setup: Setup, row: str, work: int, ours: Side, peer: str, theirs: Side, target: float) -> Line:
    """The two take turns. Their times are medians of wall time, and their answers must be equal."""
    times: tuple[list[float], list[float]] = ([], [])
    answers: list[object] = []
    for _ in range(setup.runs):
        for own, (job, answer) in zip(times, (ours, theirs)):
            started, result = time.perf_counter(), job()
            own.append(time.perf_counter() - started)
            answers = [*answers[-1:], answer(result)]
            del result
    a, b = map(statistics.median, times)
    met = verdict(b >= target * a) if answers[0] == answers[1] else FAILED
    return Line(row, f"{work:,}", duration(a), peer, duration(b), b / a, "", target, met)


def array(setup: Setup) -> Iterator[Line]:
    numpy, quandary = import_module("numpy"), import_module("quandary")
    file = SudokuStream("easy", MILLION).prepare(setup, 1).cases[0].values["input"]
    text = numpy.fromfile(file, numpy.uint8).reshape(-1, RECORD)[:, :-1]
    grids = numpy.where(text > ord("0"), text - ord("0"), 0)
    command = [*setup.programs[QUANDARY], "solve", str(file)]
    ours: Side = lambda: quandary.solve_many(grids)["solution"], lambda found: (found + ord("0")).tobytes()
    theirs: Side = (
        lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        lambda _: subprocess.check_output(command).replace(b"\n", b""),
    )
    yield race(setup, "array", MILLION, ours, "the command", theirs, 0.8)


def one_a_call(setup: Setup) -> Iterator[Line]:
    quandary, peer = import_module("quandary"), import_module("sudoku")
    lines = read_records(existing(setup.data / "sudoku/sets/easy.txt")).decode().split()[:CALLS]

    def solve(line: str) -> str:
        rows = [[int(cell) for cell in line[start : start + 9].replace(".", "0")] for start in range(0, 81, 9)]
        return "".join(str(cell) for row in peer.Sudoku(3, 3, board=rows).solve().board for cell in row)

    ours: Side = lambda: [quandary.solve(line) for line in lines], list
    yield race(setup, "call", CALLS, ours, "py-sudoku", (lambda: [solve(line) for line in lines], list), 100.0)


def queens(setup: Setup) -> Iterator[Line]:
    quandary, plain, cp = map(import_module, ("quandary", "constraint", "ortools.sat.python.cp_model"))

    def ours() -> list[list[int]]:
        model = quandary.Model()
        rows = model.vars(QUEENS, range(QUEENS))
        for slope in (-1, 0, 1):
            model.add(quandary.all_different(row + slope * at for at, row in enumerate(rows)))
        return [solution[rows] for solution in model.solutions()]

    def with_pairs() -> list[list[int]]:
        problem = plain.Problem()
        problem.addVariables(range(QUEENS), range(QUEENS))
        problem.addConstraint(plain.AllDifferentConstraint())
        for left in range(QUEENS):
            for right in range(left + 1, QUEENS):
                problem.addConstraint(lambda a, b, apart=right - left: abs(a - b) != apart, (left, right))
        return [[solution[at] for at in range(QUEENS)] for solution in problem.getSolutions()]

    def with_cp_sat() -> list[list[int]]:
        model, solver, found = cp.CpModel(), cp.CpSolver(), []
        rows = [model.new_int_var(0, QUEENS - 1, "") for _ in range(QUEENS)]
        for slope in (-1, 0, 1):
            model.add_all_different(row + slope * at for at, row in enumerate(rows))

        class Collector(cp.CpSolverSolutionCallback):  # type: ignore[name-defined]
            def on_solution_callback(self) -> None:
                found.append([self.value(row) for row in rows])

        solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
        solver.solve(model, Collector())
        return found

    yield race(setup, "queens", 1, (ours, sorted), "python-constraint", (with_pairs, sorted), 50.0)
    yield race(setup, "queens", 1, (ours, sorted), "OR-Tools", (with_cp_sat, sorted), 10.0)


def building(setup: Setup) -> Iterator[Line]:
    quandary, cp, rng = import_module("quandary"), import_module("ortools.sat.python.cp_model"), random.Random(1)
    scopes = [rng.sample(range(CONSTRAINTS // 10), 3) for _ in range(CONSTRAINTS // 2)]

    def build(model: Any, variable: Callable[[Any], Any]) -> Any:
        xs = [variable(model) for _ in range(CONSTRAINTS // 10)]
        for a, b, c in scopes:
            model.add(xs[a] != xs[b])
            model.add(xs[a] + 2 * xs[b] - xs[c] <= 150)
        return model

    ours: Side = lambda: build(quandary.Model(), lambda model: model.var(0, 99)), lambda own: bool(own.solve())
    theirs: Side = (
        lambda: build(cp.CpModel(), lambda model: model.new_int_var(0, 99, "")),
        lambda own: len(own.proto.constraints) == CONSTRAINTS,
    )
    yield race(setup, "build", CONSTRAINTS, ours, "OR-Tools", theirs, 1.0)


ROWS = {"array": array, "call": one_a_call, "queens": queens, "build": building}


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    add("--list", action="store_true", help="print the names of the chosen rows, and run nothing")
    add("--quandary", metavar="COMMAND", help="set the package beside this in place of a fresh release build")
    add_common_options(parser)
    return parser.parse_intermixed_args(argv)


def benchmark(arguments: argparse.Namespace) -> int:
    chosen = choose(list(ROWS), arguments.rows)
    if arguments.list:
        print(*(name for name in ROWS if name in chosen), sep="\n")
        return 0
    programs, rows = find_ours(arguments.quandary, None), {name: row for name, row in ROWS.items() if name in chosen}
    return run_and_report(rows, lambda scratch: Setup(programs, scratch, arguments.data), arguments.strict)


if __name__ == "__main__":
    sys.exit(reporting_errors(benchmark, parse_arguments(sys.argv[1:])))
