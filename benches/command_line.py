"""What the benchmark's commands share: choosing rows by name, and their exit status."""

import argparse
import fnmatch
import sys
from collections.abc import Callable, Iterable, Sequence

from compare import FAILED, MET, Line
from row import BenchError

TARGET_MISSED, ERROR, INTERRUPTED = 1, 2, 130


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


def reporting_errors(benchmark: Callable[[argparse.Namespace], int], arguments: argparse.Namespace) -> int:
    try:
        return benchmark(arguments)
    except (BenchError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return ERROR
