#!/usr/bin/env python3
"""Runs Quandary beside CP-SAT, Chuffed and Gecode on general models. docs/performance.md gives the method."""

import argparse
import json
import math
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import compare
import report
from command_line import choose, reporting_errors, run_and_report
from measure import measure
from optimisation.challenge import instances
from optimisation.contest import MATCHES, Contest, Match
from optimisation.timed import EXAMPLES, INSTANCES, each_instance, timed_rows
from programs import ROOT, build, find_command
from row import FZN_QUANDARY, QUANDARY, BenchError, Row, Setup, existing
from workloads.flatten import GECODE, configuration

Programs = Mapping[str, Sequence[str]]


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="a row, a group such as job-shop, or a pattern")
    add("--list", action="store_true", help="print the names of the chosen rows, and run nothing")
    add("--build", type=Path, metavar="DIR", help="take fzn-quandary and examples/ from here, and build nothing")
    add("--details", action="store_true", help="also print the result of each instance")
    add("--strict", action="store_true", help="exit with 1 unless every target is met")
    add = parser.add_argument_group("the Challenge's rows").add_argument
    add("--challenge", type=Path, metavar="DIR", help="a checkout of MiniZinc/mzn-challenge")
    add("--years", type=years, default=range(2017, 2021), help="such as 2019 or 2015,2021-2023 (default: 2017-2020)")
    add("--only", action="append", metavar="PATTERN", help="only instances such as 2017-mario or '*vrp*' (repeatable)")
    add("--cp-sat", type=Path, metavar="FILE", help="the .msc file of CP-SAT 9.2")
    add("--chuffed", type=Path, metavar="FILE", help="the .msc file of Chuffed")
    add("--seconds", type=float, default=10, help="the wall time of each run (default: 10)")
    add("--jobs", type=int, default=1, metavar="N", help="how many one-thread runs go at once")
    add("--work", type=Path, metavar="DIR", help="keep flattened files and outcomes here, and use those that it holds")
    add("--again", action="store_true", help="run Quandary again, even if the outcomes are those of this build")
    add = parser.add_argument_group("the other rows").add_argument
    add("--python", default=sys.executable, metavar="FILE", help="a Python that has the newest ortools")
    add("--gecode", default="fzn-gecode", metavar="COMMAND", help="Gecode's FlatZinc program")
    add("--job-shops", type=Path, metavar="DIR", help="JSPLIB's instances (default: those of --minizinc-models)")
    add("--minizinc-models", type=Path, metavar="DIR", help="a checkout of MiniZinc/minizinc-benchmarks")
    add(
        "--data", type=Path, default=ROOT.parent / "shared" / "data", metavar="DIR", help="holds minizinc/instances.tsv"
    )
    add("--runs", type=int, default=Setup.runs, metavar="N", help="timed runs of each command (default: 5)")
    add("--sample", type=int, metavar="N", help="take only N evenly spread puzzles or instances of a row")
    add("--limit", type=int, default=300, metavar="SECONDS", help="the CPU time after which a run is stopped")
    add("--seed", type=int, default=Setup.seed, help="seed of the random job shop and of the puzzles")
    arguments = parser.parse_intermixed_args(argv)
    if (
        min(arguments.jobs, arguments.runs, arguments.limit) < 1
        or arguments.sample is not None
        and arguments.sample < 1
    ):
        parser.error("--jobs, --runs, --sample and --limit must be at least 1")
    if not 0 < arguments.seconds < math.inf:
        parser.error("--seconds must be a positive number")
    return arguments


def years(text: str) -> list[int]:
    spans = [[int(year) for year in span.split("-", 1)] for span in text.split(",")]
    return sorted({year for span in spans for year in range(span[0], span[-1] + 1)})


def find_programs(arguments: argparse.Namespace) -> Programs:
    if folder := arguments.build:
        files = [folder / FZN_QUANDARY, *(folder / "examples" / name for name in EXAMPLES)]
        programs = {file.name: [str(file.resolve())] for file in files if file.is_file()}
    else:
        programs = build(*(f"--example={name}" for name in EXAMPLES))
    probe = [arguments.python, "-c", "import ortools"]
    if shutil.which(arguments.python) and subprocess.run(probe, capture_output=True, check=False).returncode == 0:
        programs["cp-sat"] = [arguments.python, str(ROOT / "benches/peers/cpsat_general.py")]
    if gecode := find_command(arguments.gecode):
        programs[GECODE] = gecode
    return programs


def is_present(solver: Path | None) -> bool:
    """Whether there is a solver's configuration, and the program that it names."""
    if solver is None:
        return False
    try:
        if shutil.which(solver.parent / json.loads(solver.read_text())["executable"]):
            return True
    except (OSError, ValueError, KeyError):
        pass
    print(f"{solver} does not name a program that can be run", file=sys.stderr)
    return False


def challenge_lines(matches: Sequence[Match], setup: Setup, arguments: argparse.Namespace) -> Iterator[compare.Line]:
    entered = instances(existing(arguments.challenge, "--challenge"), arguments.years)
    chosen = choose([instance.name for instance in entered], arguments.only or [])
    if not chosen:
        raise BenchError("--years: there are no instances")
    existing(Path(setup.programs[FZN_QUANDARY][0]) if FZN_QUANDARY in setup.programs else None, "--build")
    peers = {"cp-sat": arguments.cp_sat, "chuffed": arguments.chuffed}
    solvers = {name: file.resolve() for name, file in peers.items() if is_present(file)}
    solvers[QUANDARY] = configuration(setup, FZN_QUANDARY)
    entered = [instance for instance in entered if instance.name in chosen]
    contest = Contest(entered, solvers, arguments.work or setup.scratch, arguments.seconds, arguments.jobs)
    contest.run(matches, arguments.again)
    for fault in contest.faults():
        print(f"error: {fault}", file=sys.stderr)
    if arguments.details:
        print(contest.details(matches), end="\n\n")
    return contest.lines(matches)


def timed_lines(row: Row, setup: Setup, arguments: argparse.Namespace) -> Iterator[compare.Line]:
    if row.ours.program not in setup.programs:
        raise BenchError(f"--build has no {row.ours.program}")
    result = measure(row, setup)
    if arguments.details and len(result.cases) > 1:
        print(report.details([result]), end="\n\n")
    yield from compare.row_lines(row, result)
    if row.name == INSTANCES:
        yield from each_instance(row, result)


def benchmark(arguments: argparse.Namespace) -> int:
    models = arguments.minizinc_models
    rows = timed_rows(arguments.job_shops or models and models / "jobshop", arguments.limit)
    names = [match.name for match in MATCHES] + [row.name for row in rows]
    chosen = choose(names, arguments.rows)
    if arguments.list:
        print(*(name for name in names if name in chosen), sep="\n")
        return 0
    matches = [match for match in MATCHES if match.name in chosen]
    parts = {"challenge": partial(challenge_lines, matches, arguments=arguments)} if matches else {}
    parts |= {row.name: partial(timed_lines, row, arguments=arguments) for row in rows if row.name in chosen}
    options = {name: getattr(arguments, name) for name in ("data", "minizinc_models", "runs", "sample", "seed")}
    return run_and_report(parts, partial(Setup, find_programs(arguments), **options), arguments.strict)


if __name__ == "__main__":
    sys.exit(reporting_errors(benchmark, parse_arguments(sys.argv[1:])))
