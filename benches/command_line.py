"""What the benchmark's commands share: their options, choosing rows by name, running them, and their exit status."""

import argparse
import fnmatch
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import machine
import report
from compare import FAILED, MET, Line
from programs import ROOT
from row import BenchError, Setup

TARGET_MISSED, ERROR, INTERRUPTED = 1, 2, 130


def add_common_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", type=Path, default=ROOT.parent / "shared" / "data", metavar="DIR", help="the puzzle sets")
    add("--strict", action="store_true", help="exit with 1 unless every target is met")


def matches(name: str, pattern: str) -> bool:
    return fnmatch.fnmatchcase(name, pattern) or name.startswith(f"{pattern}/")


def choose(names: Sequence[str], patterns: Sequence[str]) -> set[str]:
    """The names that match a pattern, or all of them if there is none."""
    for pattern in patterns:
        if not any(matches(name, pattern) for name in names):
            raise BenchError(f"{pattern!r} matches none of {', '.join(names)}")
    return {name for name in names if not patterns or any(matches(name, pattern) for pattern in patterns)}


def exit_status(lines: Iterable[Line], strict: bool) -> int:
    verdicts = {line.verdict for line in lines} - {MET, ""}
    return ERROR if FAILED in verdicts else TARGET_MISSED if strict and verdicts else 0


def run_and_report(
    parts: Mapping[str, Callable[[Setup], Iterable[Line]]], setup_in: Callable[[Path], Setup], strict: bool
) -> int:
    """Runs each part in a scratch folder of its own, and prints the table. One that fails does not stop the rest."""
    lines, interrupted = list[Line](), False
    for name, part in parts.items():
        print(f"{name} ...", file=sys.stderr)
        try:
            with tempfile.TemporaryDirectory(prefix="quandary-bench-") as scratch:
                lines += part(setup_in(Path(scratch)))
        except (BenchError, OSError) as error:
            print(f"error: {name}: {error}", file=sys.stderr)
            lines.append(Line(name, verdict=FAILED))
        except KeyboardInterrupt:
            interrupted = True
            break
    print(f"{machine.describe()}. Times are medians of {Setup.runs} runs, unless a row says otherwise.\n")
    print(report.table(lines))
    return INTERRUPTED if interrupted else exit_status(lines, strict)


def reporting_errors(benchmark: Callable[[argparse.Namespace], int], arguments: argparse.Namespace) -> int:
    try:
        return benchmark(arguments)
    except (BenchError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return ERROR
