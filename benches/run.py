#!/usr/bin/env python3
"""Runs Quandary beside its peers and prints a table of ratios. docs/performance.md gives the method."""

import argparse
import math
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path

import compare
import machine
import report
import results
from chart import chart
from command_line import INTERRUPTED, add_common_options, choose, exit_status, matches, reporting_errors
from measure import measure
from programs import PEERS, find_ours, find_peers
from results import Result
from row import OTHER_BUILD, BenchError, Row, Setup
from rows import MEANS, all_rows, beside_build


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Peers: {', '.join(PEERS)}.")
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a row, a group such as avx2, or a pattern such as '*/easy'")
    add("--list", action="store_true", help="print the names of the chosen rows, and run nothing")
    add("--peer", action="append", default=[], metavar="NAME=COMMAND", help="a peer's command; NAME= leaves it out")
    add("--quandary", metavar="COMMAND", help="time this in place of a fresh release build")
    add("--fzn-quandary", metavar="COMMAND", help="likewise (default: the one beside quandary)")
    add("--beside", type=Path, metavar="DIR", help="compare with the commands of another build, in place of peers")
    add("--minizinc-models", type=Path, metavar="DIR", help="a checkout of MiniZinc/minizinc-benchmarks")
    add("--scored-list", type=Path, metavar="FILE", help="ingrid_core's scored word list")
    add("--runs", type=int, default=Setup.runs, metavar="N", help="timed runs of each command (default: 5)")
    add("--sample", type=int, metavar="N", help="take only N evenly spread puzzles of each long row")
    add("--seconds", type=float, default=Setup.seconds, help="repeat a set until the slowest takes this long")
    add("--seed", type=int, default=Setup.seed, help="seed of the shuffles, the quasigroups and the solvers")
    add("--timeout", type=float, default=Setup.timeout, help="seconds after which one run fails its row")
    add("--save", type=Path, metavar="FILE", help="add each row's result to this JSON file")
    add("--load", type=Path, action="append", metavar="FILE", help="run nothing: report saved results (repeatable)")
    add("--markdown", type=Path, metavar="FILE", help="write the table between this page's markers")
    add("--chart", type=Path, metavar="FILE", help="draw the ratios and targets as SVG")
    add("--details", action="store_true", help="also print the time of each case")
    add_common_options(parser)
    arguments = parser.parse_intermixed_args(argv)
    if arguments.runs < 1 or (arguments.sample is not None and arguments.sample < 1):
        parser.error("--runs and --sample must be at least 1")
    if not (0 <= arguments.seconds < math.inf and 0 < arguments.timeout < math.inf):
        parser.error("--seconds and --timeout must be positive numbers")
    return arguments


def measure_rows(rows: Sequence[Row], arguments: argparse.Namespace) -> Iterator[Result]:
    if arguments.save:
        results.save(arguments.save, [])
    programs = find_peers(arguments.peer) | find_ours(arguments.quandary, arguments.fzn_quandary)
    if folder := arguments.beside:
        programs |= {other: [str(folder.resolve() / name)] for name, other in OTHER_BUILD.items()}
    options = {field.name: getattr(arguments, field.name) for field in fields(Setup) if field.name in arguments}
    for row in rows:
        print(f"{row.name} ...", file=sys.stderr)
        try:
            with tempfile.TemporaryDirectory(prefix="quandary-bench-") as scratch:
                result = measure(row, Setup(programs, Path(scratch), **options))
        except BenchError as error:
            print(f"error: {row.name}: {error}", file=sys.stderr)
            result = Result(row.name, machine.describe(), str(error))
        if arguments.save:
            results.save(arguments.save, [result])
        yield result


def all_lines(rows: Sequence[Row], known: Sequence[Row], measured: Mapping[str, Result]) -> list[compare.Line]:
    lines: list[compare.Line] = []
    for row in rows:
        lines += compare.row_lines(row, measured.get(row.name))
        for group, target in MEANS.items():
            members = [member for member in known if matches(member.name, group)]
            if row == members[-1] and all(member in rows for member in members):
                lines.append(compare.mean_line(group, target, lines, [member.name for member in members]))
    return lines


def publish(hardware: str, lines: Sequence[compare.Line], arguments: argparse.Namespace) -> None:
    text = f"{hardware}. Median of {Setup.runs} runs, unless a row says otherwise.\n\n{report.table(lines)}"
    print(text)
    if arguments.chart:
        arguments.chart.write_text(chart(lines), encoding="utf-8")
    if page := arguments.markdown:
        if arguments.chart:
            text = f"![Each ratio against its target]({os.path.relpath(arguments.chart, page.parent)})\n\n{text}"
        page.write_text(text.join(report.around_results(page)), encoding="utf-8")


def benchmark(arguments: argparse.Namespace) -> int:
    measured = results.merge(result for path in arguments.load or [] for result in results.load(path))
    hardware = next((result.machine for result in measured.values()), machine.describe())
    known = all_rows(avx512=hardware.endswith("with AVX-512"))
    chosen = choose([row.name for row in known], arguments.rows)
    rows = [row for row in known if row.name in chosen]
    if arguments.beside:
        rows = [beside_build(row) for row in rows if row.ours.program in OTHER_BUILD]
    if arguments.list:
        print(*(row.name for row in rows), sep="\n")
        return 0
    if arguments.markdown:
        report.around_results(arguments.markdown)  # A page without markers is refused before the long part.
    interrupted = False
    try:
        for result in [] if arguments.load else measure_rows(rows, arguments):
            measured[result.row] = result
    except KeyboardInterrupt:
        interrupted = True
    if arguments.details:
        print(report.details(measured[row.name] for row in rows if row.name in measured), end="\n\n")
    lines = all_lines(rows, known, measured)
    publish(hardware, lines, arguments)
    return INTERRUPTED if interrupted else exit_status(lines, arguments.strict)


def main(argv: Sequence[str]) -> int:
    return reporting_errors(benchmark, parse_arguments(argv))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
