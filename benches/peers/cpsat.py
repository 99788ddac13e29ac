#!/usr/bin/env python3
"""CP-SAT as a peer, on one worker. Prints answers as Quandary does, and the time inside solve() on standard error."""

import argparse
import json
import math
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from ortools.sat.python import cp_model

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from workloads.crosswords import read_rows, slots  # noqa: E402
from workloads.latin import SYMBOLS, latin_units, sudoku_units, sudoku_values  # noqa: E402

#: For each value that a cell may take, the Boolean that says that it does.
Cell = dict[int, cp_model.IntVar]


class Collector(cp_model.CpSolverSolutionCallback):
    """Keeps the values of some cells in each solution, up to a limit."""

    def __init__(self, cells: Sequence[Cell], limit: int) -> None:
        super().__init__()
        self.cells, self.limit = cells, limit
        self.found: list[list[int]] = []
        self.seconds = 0.0

    def on_solution_callback(self) -> None:
        start = time.thread_time()
        self.found.append([next(value for value, chosen in cell.items() if self.value(chosen)) for cell in self.cells])
        if len(self.found) == self.limit:
            self.stop_search()
        self.seconds += time.thread_time() - start


class Solver:
    """Solves models, and adds up the time that is not spent in Python.

    One worker runs on the calling thread, whose clock stays exact under a CPU limit. The process's moves in ticks.
    """

    def __init__(self, seed: int, parameters: str) -> None:
        self.seconds = 0.0
        self.solver = cp_model.CpSolver()
        if not self.solver.parameters.merge_text_format(f"num_workers:1 random_seed:{seed} {parameters}"):
            raise ValueError(f"CP-SAT does not know the parameters {parameters!r}")

    def solve(self, model: cp_model.CpModel, cells: Sequence[Cell], limit: int = 1) -> list[list[int]]:
        self.solver.parameters.enumerate_all_solutions = limit > 1
        collector, start = Collector(cells, limit), time.thread_time()
        status = self.solver.solve(model, collector)
        self.seconds += time.thread_time() - start - collector.seconds
        if len(collector.found) < limit and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise RuntimeError(f"CP-SAT ended with {self.solver.status_name(status)}")
        return collector.found

    def decide(self, model: cp_model.CpModel) -> bool:
        """Whether there is a solution. The solver then holds one, which is optimal if there is an objective."""
        start = time.thread_time()
        status = self.solver.solve(model)
        self.seconds += time.thread_time() - start
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise RuntimeError(f"CP-SAT ended with {self.solver.status_name(status)}")
        return bool(status == cp_model.OPTIMAL)


def new_cell(model: cp_model.CpModel, values: Sequence[int]) -> Cell:
    cell = {value: model.new_bool_var("") for value in values}
    model.add_exactly_one(cell.values())
    return cell


def permutations(givens: Sequence[int], units: Sequence[Sequence[int]]) -> tuple[cp_model.CpModel, list[Cell]]:
    """A model in which each unit holds each value once. Values that the givens rule out get no Boolean."""
    model, values = cp_model.CpModel(), range(1, len(units[0]) + 1)
    seen: dict[int, set[int]] = defaultdict(set)
    for unit in units:
        for index in unit:
            seen[index].update(givens[other] for other in unit)
    cells = [new_cell(model, [g] if g else [v for v in values if v not in seen[i]]) for i, g in enumerate(givens)]
    for unit in units:
        for value in values:
            model.add_exactly_one(cells[index][value] for index in unit if value in cells[index])
    return model, cells


def sudoku(solver: Solver, path: Path) -> Iterator[str]:
    for line in path.read_text().split():
        found = solver.solve(*permutations(sudoku_values(line), sudoku_units(math.isqrt(len(line)))))
        yield "".join(SYMBOLS[value] for value in found[0]) if found else "none"


def quasigroup(solver: Solver, path: Path) -> Iterator[str]:
    square = json.loads(path.read_text())
    found = solver.solve(*permutations(sum(square["given"], []), latin_units(square["n"])))
    yield str(found[0]) if found else "none"


def killer(solver: Solver, path: Path) -> Iterator[str]:
    """A Boolean for each set of digits with a cage's sum, which CP-SAT solves faster than it does linear sums."""
    for puzzle in map(json.loads, path.read_text().splitlines()):
        givens = [cell["value"] if cell.get("given") else 0 for row in puzzle["grid"] for cell in row]
        model, cells = permutations(givens, sudoku_units(9))
        for cage in puzzle["killercage"]:
            inside = [cells[9 * int(name[1]) + int(name[3]) - 10] for name in cage["cells"]]
            sets = [digits for digits in combinations(range(1, 10), len(inside)) if sum(digits) == int(cage["value"])]
            chosen = new_cell(model, range(len(sets)))
            for value in range(1, 10):
                without = [chosen[index] for index, digits in enumerate(sets) if value not in digits]
                model.add_exactly_one([cell[value] for cell in inside if value in cell] + without)
        found = solver.solve(model, cells, limit=2)
        yield "none" if not found else "multiple" if found[1:] else "".join(map(str, found[0]))


def fill_in(solver: Solver, path: Path) -> Iterator[str]:
    """A Boolean for each word in each slot: a cell has a letter exactly when one of the words that agree is chosen."""
    rows, counts = read_rows(path), Counter(path.with_suffix(".words").read_text().split())
    model, letters = cp_model.CpModel(), sorted(set(map(ord, "".join(counts))))
    cells = {place: new_cell(model, letters) for slot in slots(rows) for place in slot}
    uses = defaultdict(list)
    for slot in slots(rows):
        words = {word: model.new_bool_var("") for word in counts if len(word) == len(slot)}
        model.add_exactly_one(words.values())
        for word, chosen in words.items():
            uses[word].append(chosen)
        for offset, place in enumerate(slot):
            for letter, there in cells[place].items():
                model.add_exactly_one([~there, *(words[word] for word in words if ord(word[offset]) == letter)])
    for word, count in counts.items():
        model.add(sum(uses[word]) == count)
    found = solver.solve(model, list(cells.values()))
    filled = dict(zip(cells, map(chr, found[0] if found else [])))
    grid = ("".join(filled.get((r, c), "#") for c in range(len(row))) for r, row in enumerate(rows))
    yield "/".join(grid) if found else "none"


#: These models are all clauses, and already reduced: a linear relaxation and presolving cost more than they save.
NO_LP = "linearization_level:0"
BARE = f"{NO_LP} cp_model_presolve:false cp_model_probing_level:0 symmetry_level:0"
JOBS = {
    "sudoku": (sudoku, BARE),
    "quasigroup": (quasigroup, NO_LP),
    "killer": (killer, BARE),
    "fill-in": (fill_in, BARE),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--parameters", help="CP-SAT's parameters as text, in place of those chosen for the job")
    arguments = parser.parse_args()
    job, tuned = JOBS[arguments.job]
    timed = Solver(arguments.seed, tuned if arguments.parameters is None else arguments.parameters)
    print(*job(timed, arguments.file), sep="\n")
    print(f"seconds={timed.seconds}", file=sys.stderr)
