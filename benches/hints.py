#!/usr/bin/env python3
"""Measures ratings, hints and puzzles made to a difficulty. docs/performance.md gives the method."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import compare
from command_line import add_common_options, choose, reporting_errors, run_and_report
from measure import measure
from programs import find_ours, find_peers
from reasoning import accuracy
from reasoning.timed import timed_rows
from row import Row, Setup

PEERS = {"skfr": "", "qqwing": "qqwing"}
HINT_SECONDS = 0.05


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Peers: {', '.join(PEERS)}.")
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a row, a group such as rating, or a pattern")
    add("--list", action="store_true", help="print the names of the chosen rows, and run nothing")
    add("--peer", action="append", default=[], metavar="NAME=COMMAND", help="a peer's command; NAME= leaves it out")
    add("--quandary", metavar="COMMAND", help="measure this in place of a fresh release build")
    add("--runs", type=int, default=Setup.runs, metavar="N", help="timed runs of each command (default: 5)")
    add("--sample", type=int, metavar="N", help="take only N puzzles of each long row")
    add("--seed", type=int, default=Setup.seed, help="seed of the puzzles that are made")
    add_common_options(parser)
    arguments = parser.parse_intermixed_args(argv)
    if arguments.runs < 1 or (arguments.sample is not None and arguments.sample < 1):
        parser.error("--runs and --sample must be at least 1")
    return arguments


def timed_lines(row: Row, name: str, setup: Setup) -> Iterator[compare.Line]:
    """A row with no rival is one of hints."""
    result = measure(row, setup)
    yield from compare.row_lines(row, result)
    if not row.rivals:
        timings = result.timings[row.ours.label]
        slowest = max(compare.seconds(row, [timing]) for timing in timings)
        ours = f"{compare.usage(row, timings)}; slowest {compare.duration(slowest)}"
        met = compare.verdict(compare.seconds(row, timings) <= HINT_SECONDS)
        yield compare.Line(name, compare.work(row, result), ours, target=compare.duration(HINT_SECONDS), verdict=met)


def benchmark(arguments: argparse.Namespace) -> int:
    rows: dict[str, Callable[[str, Setup], Iterator[compare.Line]]] = {
        "rating/agreement": partial(accuracy.agreement, file="ser.tsv", targets={0: 95, 2: 99}),
        "rating/extreme": partial(accuracy.agreement, file="ser-extreme.tsv", targets={3: 90}),
        "techniques": accuracy.cases,
        "effort": accuracy.effort,
        **{row.name: partial(timed_lines, row) for row in timed_rows()},
    }
    chosen = choose(list(rows), arguments.rows)
    names = [name for name in rows if name in chosen]
    if arguments.list:
        print(*names, sep="\n")
        return 0
    programs = find_peers(arguments.peer, PEERS) | find_ours(arguments.quandary, None)
    options = {name: getattr(arguments, name) for name in ("data", "runs", "sample", "seed")}
    parts = {name: partial(rows[name], name) for name in names}
    return run_and_report(parts, partial(Setup, programs, **options), arguments.strict)


if __name__ == "__main__":
    sys.exit(reporting_errors(benchmark, parse_arguments(sys.argv[1:])))
