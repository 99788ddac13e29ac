#!/usr/bin/env python3
"""CP-SAT on the models of the examples, on one worker. It prints as they do, and as cpsat.py does its time."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from pathlib import Path

from cpsat import BARE, NO_LP, Solver
from ortools.sat.python import cp_model

from optimisation.job_shops import read_jobs

Place = tuple[int, int]
Edge = tuple[Place, Place]


def job_shop(solver: Solver, path: str) -> Iterator[str]:
    jobs, model = read_jobs(Path(path)), cp_model.CpModel()
    horizon = sum(duration for job in jobs for _, duration in job)
    makespan, machines = model.new_int_var(0, horizon, ""), defaultdict(list)
    starts = [[model.new_int_var(0, horizon - duration, "") for _, duration in job] for job in jobs]
    for job, own in zip(jobs, starts):
        for (machine, duration), start, after in zip(job, own, [*own[1:], makespan]):
            machines[machine].append(model.new_fixed_size_interval_var(start, duration, ""))
            model.add(start + duration <= after)
    for intervals in machines.values():
        model.add_no_overlap(intervals)
    model.minimize(makespan)
    solver.decide(model)
    yield "/".join(" ".join(str(solver.solver.value(start)) for start in own) for own in starts)


def roster(solver: Solver, most_nights: str) -> Iterator[str]:
    """The model of examples/understaffed.rs."""
    model = cp_model.CpModel()
    works = [[[model.new_bool_var("") for _ in range(3)] for _ in range(28)] for _ in range(12)]
    for day in range(28):
        for shift, fewest in enumerate((3, 3, 2)):
            model.add(sum(own[day][shift] for own in works) >= fewest)
    for own in works:
        for shifts in own:
            model.add_at_most_one(shifts)
        for today, tomorrow in pairwise(own):
            model.add_at_most_one(today[2], *tomorrow[:2])
        model.add(sum(night for *_, night in own) <= int(most_nights))
    yield "solved" if solver.decide(model) else "none"


def grids(path: str, has_blanks: bool) -> Iterator[tuple[list[list[Place]], dict[Place, int]]]:
    """The rows of places, and the numbers, of each square game ID of Tatham's collection."""
    for line in Path(path).read_text().split():
        side, cells = int(line.partition("x")[0]), list[int | None]()
        for symbol in line.partition(":")[2]:
            cells += [None] * (ord(symbol) - ord("a") + 1) if has_blanks and symbol.islower() else [int(symbol, 36)]
        numbers = {divmod(at, side): number for at, number in enumerate(cells) if number is not None}
        yield [[(r, c) for c in range(side)] for r in range(side)], numbers


def only_solution(solver: Solver, model: cp_model.CpModel, choices: Sequence[cp_model.IntVar]) -> set[int]:
    """The indices of the choices that are true. A second search proves that no other solution differs in them."""
    if not solver.decide(model):
        raise RuntimeError("a puzzle has no solution")
    chosen = {choice.index for choice in choices if solver.solver.value(choice)}
    model.add_bool_or(~choice if choice.index in chosen else choice for choice in choices)
    if solver.decide(model):
        raise RuntimeError("a puzzle has several solutions")
    return chosen


def add_flow(
    model: cp_model.CpModel, edges: Mapping[Edge, Sequence[cp_model.IntVar]], kept: Mapping[Place, cp_model.LinearExprT]
) -> None:
    """Each of these nodes keeps its part of a flow from the others. An edge carries none unless its literals hold."""
    net = defaultdict(list)
    for (one, other), literals in edges.items():
        flow = model.new_int_var(-len(kept), len(kept), "")
        for literal in literals:
            model.add(flow == 0).only_enforce_if(~literal)
        net[one].append(-flow)
        net[other].append(flow)
    for node, amount in kept.items():
        model.add(sum(net[node]) == amount)


def slitherlink(solver: Solver, path: str) -> Iterator[str]:
    for rows, numbers in grids(path, has_blanks=True):
        model, side = cp_model.CpModel(), len(rows) + 1
        arcs, lines = [(dot, dot, model.new_bool_var("")) for dot in range(side * side)], {}
        for dot in range(side * side):
            for other in [dot + 1] * (dot % side + 1 < side) + [dot + side] * (dot // side + 1 < side):
                forth, back, lines[dot, other] = (model.new_bool_var("") for _ in range(3))
                model.add_exactly_one(forth, back, ~lines[dot, other])
                arcs += [(dot, other, forth), (other, dot, back)]
        model.add_circuit(arcs)
        for (r, c), number in numbers.items():
            top, bottom = r * side + c, (r + 1) * side + c
            sides = ((top, top + 1), (top, bottom), (top + 1, bottom + 1), (bottom, bottom + 1))
            model.add(sum(lines[ends] for ends in sides) == number)
        chosen = only_solution(solver, model, list(lines.values()))
        left = [[lines[r * side + c, (r + 1) * side + c].index in chosen for r, c in row] for row in rows]
        yield "/".join(" ".join(str(sum(row[: c + 1]) % 2) for c in range(len(row))) for row in left)


def hitori(solver: Solver, path: str) -> Iterator[str]:
    for rows, numbers in grids(path, has_blanks=False):
        model, edges = cp_model.CpModel(), {}
        clear = {place: model.new_bool_var("") for place in numbers}
        for line in (*rows, *zip(*rows)):
            for one, other in combinations(line, 2):
                if numbers[one] == numbers[other]:
                    model.add_bool_or(~clear[one], ~clear[other])
            for one, other in pairwise(line):
                model.add_bool_or(clear[one], clear[other])
                edges[one, other] = [clear[one], clear[other]]
        # One of the first two cells is clear, and if both are then they are joined.
        add_flow(model, edges, {place: clear[place] for place in list(numbers)[2:]})
        chosen = only_solution(solver, model, list(clear.values()))
        yield "/".join(" ".join("0" if clear[place].index in chosen else "1" for place in row) for row in rows)


def bridges(solver: Solver, path: str) -> Iterator[str]:
    """Each span has a Boolean for its first bridge, and one for its second."""
    for rows, numbers in grids(path, has_blanks=True):
        model, spans, over = cp_model.CpModel(), {}, defaultdict(list)
        for way, line in (*(("h", row) for row in rows), *(("v", list(column)) for column in zip(*rows))):
            for one, other in pairwise(place for place in line if place in numbers):
                first, second = spans[one, other] = model.new_bool_var(""), model.new_bool_var("")
                model.add_implication(second, first)
                for place in line[line.index(one) + 1 : line.index(other)]:
                    over[place].append((way, first, second))
        for crossing in over.values():
            model.add_at_most_one(first for _, first, _ in crossing)
        for island, number in numbers.items():
            model.add(sum(sum(both) for ends, both in spans.items() if island in ends) == number)
        add_flow(model, {ends: both[:1] for ends, both in spans.items()}, dict.fromkeys(list(numbers)[1:], 1))
        chosen = only_solution(solver, model, [bridge for both in spans.values() for bridge in both])
        symbols = dict.fromkeys(numbers, "#")
        for place, crossing in over.items():
            symbols |= {place: f"{way}{1 + (two.index in chosen)}" for way, one, two in crossing if one.index in chosen}
        yield "/".join(" ".join(symbols.get(place, "~") for place in row) for row in rows)


#: Each job, with the parameters that suit it best. The roster, and the flow of Hitori, need the linear relaxation.
JOBS = {
    "job-shop": (job_shop, NO_LP),
    "roster": (roster, ""),
    "slitherlink": (slitherlink, BARE),
    "hitori": (hitori, BARE.removeprefix(NO_LP)),
    "bridges": (bridges, BARE),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("input", help="a file, or for the roster the most nights that a nurse may work")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--parameters", help="CP-SAT's parameters as text, in place of those chosen for the job")
    arguments = parser.parse_args()
    job, tuned = JOBS[arguments.job]
    timed = Solver(arguments.seed, tuned if arguments.parameters is None else arguments.parameters)
    print(*job(timed, arguments.input), sep="\n")
    print(f"seconds={timed.seconds}", file=sys.stderr)
