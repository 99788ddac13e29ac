"""The model of `frontends/steps/src/effort.rs` for 9x9 grids, and its fit to people's times."""

import math
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from reasoning.asking import Marks, Record, ask, candidates, place, start, table, take
from workloads.latin import sudoku_units

FOLDS = 5
BOXES = [unit for unit in sudoku_units(9) if len({cell // 9 for cell in unit}) == 3]
LINES = [unit for unit in sudoku_units(9) if unit not in BOXES]


class Round(NamedTuple):
    """The singles that are placed together, the cells that were empty, and the singles of each kind in sight."""

    placed: int
    empty: int
    in_boxes: int
    in_lines: int
    naked: int


class Solve(NamedTuple):
    rounds: list[Round]
    #: The rating of each step that is no single.
    ratings: list[float]
    seconds: float


class Constants(NamedTuple):
    line: float = 0.5
    naked: float = 0.25
    together: float = 1.0
    harder_step: float = 100.0


def hidden(marks: Marks, units: Iterable[Sequence[int]]) -> list[tuple[int, int]]:
    places = (([cell for cell in unit if digit in marks[cell]], digit) for unit in units for digit in range(1, 10))
    return [(cells[0], digit) for cells, digit in places if len(cells) == 1]


def follow(puzzle: str, steps: Sequence[Record], seconds: float) -> Solve:
    marks, solve = start(puzzle), Solve([], [], seconds)
    harder = (step for step in steps if not step["technique"].endswith("-single"))
    while empty := sum(map(bool, marks)):
        naked = [(cell, min(left)) for cell, left in enumerate(marks) if len(left) == 1]
        in_boxes, in_lines = hidden(marks, BOXES), hidden(marks, LINES)
        if easiest := set(in_boxes or in_lines or naked):
            solve.rounds.append(Round(len(easiest), empty, len(in_boxes), len(in_lines), len(naked)))
            for cell, digit in easiest:
                place(marks, cell, digit)
        else:
            step = next(harder)
            if any(digit in marks[cell] for cell, digit in candidates(step["place"] + step["remove"])):
                solve.ratings.append(step["rating"])
                take(marks, step)
    return solve


def cost(solve: Solve, constants: Constants) -> float:
    line, naked, together, harder_step = constants
    searches = (
        math.pow(one.placed, together) * one.empty / (one.in_boxes + line * one.in_lines + naked * one.naked)
        for one in solve.rounds
    )
    return sum(searches) + sum(harder_step * math.pow(2, rating - 2.6) for rating in solve.ratings)


def logarithms(solves: Sequence[Solve], constants: Constants) -> tuple[list[float], list[float]]:
    """Those of the costs, and of the minutes."""
    return [math.log(cost(one, constants)) for one in solves], [math.log(one.seconds / 60) for one in solves]


def fit(solves: Sequence[Solve]) -> Constants:
    """Least squares on the logarithms, by changing one constant at a time for as long as that clearly helps."""

    def merit(constants: Constants) -> float:
        return statistics.correlation(*logarithms(solves, constants))

    best = Constants()
    reached = merit(best)
    for factor in (2, 1.5, 1.25, 1.1):
        for name in Constants._fields:
            for change in (factor, 1 / factor):
                while (score := merit(trial := best._replace(**{name: getattr(best, name) * change}))) > reached + 5e-4:
                    best, reached = trial, score
    return best


def scale_and_power(solves: Sequence[Solve], constants: Constants) -> tuple[float, float]:
    power, intercept = statistics.linear_regression(*logarithms(solves, constants))
    return math.exp(intercept), power


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]


def rank_correlation(efforts: Sequence[float], seconds: Sequence[float]) -> float:
    return statistics.correlation(ranks(efforts), ranks(seconds))


def held_out_correlation(solves: Sequence[Solve]) -> float:
    """Each puzzle's effort comes from constants that were fitted without its fold."""
    efforts, seconds = list[float](), list[float]()
    for fold in range(FOLDS):
        others = [one for number, one in enumerate(solves) if number % FOLDS != fold]
        constants = fit(others)
        scale, power = scale_and_power(others, constants)
        efforts += (scale * math.pow(cost(one, constants), power) for one in solves[fold::FOLDS])
        seconds += (one.seconds for one in solves[fold::FOLDS])
    return rank_correlation(efforts, seconds)


def recorded(quandary: Sequence[str], data: Path) -> list[Solve]:
    rows = table(data, "human/times.tsv")
    records = ask(quandary, ["steps"], [row[0] for row in rows])
    return [follow(row[0], record["steps"], float(row[1])) for row, record in zip(rows, records)]
