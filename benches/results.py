"""What was measured, as plain data that is saved as JSON and merged by row."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from row import BenchError


@dataclass
class Timing:
    """One command on one case."""

    #: The time of each run, on the row's clock.
    seconds: list[float]
    megabytes: float
    stopped: bool = False
    score: Sequence[float] | None = None


@dataclass
class Result:
    row: str
    machine: str
    #: Why the row could not be timed.
    error: str = ""
    puzzles: int = 0
    #: More than `puzzles` if those were a sample.
    whole: int = 0
    runs: int = 0
    seed: int = 0
    cases: list[str] = field(default_factory=list)
    #: For each command's label, a timing for each case. A missing peer has no entry.
    timings: dict[str, list[Timing]] = field(default_factory=dict)


def merge(results: Iterable[Result]) -> dict[str, Result]:
    """The last result of each row."""
    merged = {result.row: result for result in results}
    if len(machines := sorted({result.machine for result in merged.values()})) > 1:
        raise BenchError(f"results of different machines cannot be merged: {'; '.join(machines)}")
    return merged


def load(path: Path) -> list[Result]:
    try:
        results = [Result(**fields) for fields in json.loads(path.read_text())]
        for result in results:
            saved: dict[str, Any] = result.timings
            result.timings = {label: [Timing(**fields) for fields in cases] for label, cases in saved.items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise BenchError(f"{path} does not hold saved results: {error}") from error
    return results


def save(path: Path, results: Iterable[Result]) -> None:
    """Adds results to a file, in place of earlier ones for the same rows."""
    merged = merge([*(load(path) if path.exists() else []), *results])
    partial = path.with_name(f"{path.name}.part")
    partial.write_text("[" + ",\n".join(json.dumps(asdict(result)) for result in merged.values()) + "]\n")
    partial.replace(path)
